package jpkg.internal.release;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;

/**
 * One tar of an image's files.
 *
 * @param compression as media types spell it, or empty
 */
record Layer(Path file, String compression) {
  /** It goes by the first bytes, since {@code docker save} states no type. */
  static Layer of(Path file) throws IOException {
    try (var in = Files.newInputStream(file)) {
      String magic = HexFormat.of().formatHex(in.readNBytes(4));
      return new Layer(
          file, magic.startsWith("1f8b") ? "gzip" : magic.equals("28b52ffd") ? "zstd" : "");
    }
  }

  InputStream openTar() throws IOException {
    var in = new BufferedInputStream(Files.newInputStream(file), 64 << 10);
    return switch (compression) {
      case "gzip" -> new GZIPInputStream(in);
      case "zstd" -> new ZstdCompressorInputStream(in);
      default -> in;
    };
  }

  /** One that is compressed already keeps its digest, so that registries can share it. */
  Layer compressed(Path folder) throws IOException {
    if (!compression.isEmpty()) {
      return this;
    }
    Path packed = Files.createTempFile(folder, "layer", ".gz");
    try (var out = Archiver.gzip(Files.newOutputStream(packed))) {
      Files.copy(file, out);
    }
    return new Layer(packed, "gzip");
  }
}
