package jpkg.internal.model;

import java.util.ArrayList;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/** An app's version: which are valid, and how {@code --app-version} replaces one. */
public final class AppVersion {
  private AppVersion() {}

  /** A tag's {@code v} is no part of the version. */
  public static String ofTag(String tag) {
    return tag.strip().replaceFirst("^[vV](?=\\d)", "");
  }

  /** Whether npm takes it. */
  public static boolean isSemantic(String version) {
    String number = "(0|[1-9]\\d*)";
    String label = "(" + number + "|\\d*[A-Za-z-][\\dA-Za-z-]*)";
    return version.length() <= 256
        && version.matches(
            (number + "(\\." + number + "){2}")
                + ("(-" + label + "(\\." + label + ")*)?")
                + "(\\+[\\dA-Za-z-]+(\\.[\\dA-Za-z-]+)*)?");
  }

  /** Refuses what is no version of an npm package. */
  public static void requireSemantic(String version) {
    require(isSemantic(version), version, "Write it as 1.2.3 or 1.2.3-rc.1");
  }

  /** Refuses what can't stand in the name of a file or a package. Maven's versions can. */
  public static void requirePlain(String version) {
    require(
        version.matches("\\d([\\w.+-]{0,100}\\p{Alnum})?"),
        version,
        "Start it with a digit, and use only letters, digits and . + - _");
  }

  /** The shipment, with the version of the app's own component replaced. */
  public static Shipment replace(Shipment shipment, String version) {
    var components = new ArrayList<>(shipment.components());
    if (!components.isEmpty() && components.get(0).own()) {
      Component own = components.get(0);
      components.set(
          0, new Component(own.root(), own.ecosystem(), own.name(), version, own.license(), true));
    }
    return new Shipment(shipment.root(), shipment.entry(), shipment.files(), components);
  }

  private static void require(boolean valid, String version, String form) {
    if (!valid) {
      throw new Failure(
          DiagnosticId.BAD_VERSION,
          "\"" + version + "\" is not a version",
          form + ", in the project or after --app-version.");
    }
  }
}
