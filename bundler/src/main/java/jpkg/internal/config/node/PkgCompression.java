package jpkg.internal.config.node;

import java.util.Locale;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.internal.model.Reporter;

/** pkg's names for compression. */
public final class PkgCompression {
  private PkgCompression() {}

  /** The value for jpkg's {@code --compress}. */
  public static String translate(String name, Reporter reporter) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "none" -> "none";
      case "gzip", "gz" -> "gzip";
      case "zstd", "zs" -> "zstd";
      case "brotli", "br" -> {
        reporter.report(
            Diagnostic.warning(
                "pkg-brotli", "jpkg has no Brotli, so it compresses with zstd", "Ask for Zstd."));
        yield "zstd";
      }
      default ->
          throw new JpkgException(
              Diagnostic.error(
                  "usage", "\"" + name + "\" is no compression", "Use None, GZip or Zstd."));
    };
  }
}
