package jpkg.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An executable's account of itself.
 *
 * @param kind the kind of app, such as {@code node}
 * @param mount the folder of the backpack to which the other paths are relative
 */
public record Provenance(
    String jpkgVersion,
    String kind,
    String target,
    String mount,
    String entry,
    Component runtime,
    List<Component> components,
    List<File> files) {

  public static final String PATH = "meta/provenance.json";
  public static final String RUNTIME_LICENSE_PATH = "meta/runtime-license.txt";

  /** Under meta: the runtime's flags with NULs between them, where a launcher passes them on. */
  public static final String RUNTIME_OPTIONS_NAME = "runtime-options.txt";

  /** Under meta: the languages that {@code --locales} kept, with commas between them. */
  public static final String LOCALES_NAME = "locales.txt";

  /** A shipped path, with the root of the package that it belongs to, if any. */
  public record File(String path, Reason reason, @Nullable String component) {}
}
