package jpkg.internal.config.node;

import java.util.Locale;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Compression;

/** pkg's names for compression. */
public final class PkgCompression {
  private PkgCompression() {}

  public static Compression translate(String name, Reporter reporter) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "none" -> Compression.NONE;
      case "gzip", "gz" -> Compression.GZIP;
      case "zstd", "zs" -> Compression.ZSTD;
      case "brotli", "br" -> {
        reporter.report(
            Finding.warning(
                DiagnosticId.PKG_BROTLI,
                "jpkg has no Brotli, so it compresses with zstd",
                "Ask for Zstd."));
        yield Compression.ZSTD;
      }
      default ->
          throw Failure.usage("\"" + name + "\" is no compression", "Use None, GZip or Zstd.");
    };
  }
}
