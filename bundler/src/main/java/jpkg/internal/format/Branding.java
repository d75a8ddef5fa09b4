package jpkg.internal.format;

import org.jspecify.annotations.Nullable;

/**
 * How an executable presents itself. Each format takes the parts that it has a place for.
 *
 * @param name the identifier in a macOS signature
 * @param icon replaces the base's on Windows
 * @param version replaces the base's on Windows
 * @param hidesConsole whether Windows is to start it without one
 */
public record Branding(
    String name, @Nullable Icon icon, @Nullable VersionInfo version, boolean hidesConsole) {
  public static Branding of(String name) {
    return new Branding(name, null, null, false);
  }

  public Branding hidingConsole(boolean hides) {
    return new Branding(name, icon, version, hides);
  }
}
