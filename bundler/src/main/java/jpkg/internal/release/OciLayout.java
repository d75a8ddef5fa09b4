package jpkg.internal.release;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import jpkg.internal.json.Json;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;

/**
 * An image that has been read from a tar in OCI's layout.
 *
 * @param layers their descriptors, as the manifest has them
 * @param blobs the folder that holds each layer under its hash
 */
record OciLayout(JsonObject config, JsonArray layers, Path blobs) {
  private static final String BLOBS = "blobs/sha256/";
  private static final String INDEX = "index.json";
  private static final int DEEPEST_INDEX = 4;

  /** Whether a tar has this layout alone. {@code docker save} adds a list of its own. */
  static boolean isOnlyLayoutOf(Path file) throws IOException {
    try (var tar = new TarFile(file)) {
      List<String> names = tar.getEntries().stream().map(OciLayout::nameOf).toList();
      return names.contains(INDEX) && !names.contains("manifest.json");
    }
  }

  /** The image for a CPU, if the tar has one. It is unpacked into {@code folder}. */
  static Optional<OciLayout> read(Path file, String architecture, Path folder) throws IOException {
    try (var tar = new TarFile(file)) {
      for (var entry : tar.getEntries()) {
        String name = nameOf(entry);
        if (name.equals(INDEX) || name.matches(BLOBS + "[0-9a-f]{64}")) {
          Files.copy(tar.getInputStream(entry), folder.resolve(name.replace(BLOBS, "")));
        }
      }
    }
    return find(parse(folder.resolve(INDEX)), architecture, folder, 0);
  }

  private static Optional<OciLayout> find(
      JsonObject list, String architecture, Path blobs, int depth) throws IOException {
    if (list.has("config")) {
      JsonObject config = parse(blob(blobs, list.get("config")));
      return architecture.equals(Json.text(config.get("architecture")))
              && "linux".equals(Json.text(config.get("os")))
          ? Optional.of(new OciLayout(config, list.getAsJsonArray("layers"), blobs))
          : Optional.empty();
    }
    if (depth < DEEPEST_INDEX && list.get("manifests") instanceof JsonArray manifests) {
      for (JsonElement manifest : manifests) {
        // An index may list more platforms than were saved.
        Path file = blob(blobs, manifest);
        Optional<OciLayout> image =
            Files.exists(file)
                ? find(parse(file), architecture, blobs, depth + 1)
                : Optional.empty();
        if (image.isPresent()) {
          return image;
        }
      }
    }
    return Optional.empty();
  }

  static String pathOf(JsonElement descriptor) {
    return BLOBS + hashOf(descriptor);
  }

  Path fileOf(JsonElement layer) {
    return blob(blobs, layer);
  }

  /** The names of all files in its layers, without their folders. */
  Set<String> fileNames() throws IOException {
    var names = new HashSet<String>();
    for (JsonElement layer : layers) {
      String type = String.valueOf(Json.text(layer.getAsJsonObject().get("mediaType")));
      try (InputStream file = new BufferedInputStream(Files.newInputStream(fileOf(layer)));
          var tar = new TarArchiveInputStream(unpacked(file, type))) {
        for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
          names.add(entry.getName().substring(entry.getName().lastIndexOf('/') + 1));
        }
      }
    }
    return names;
  }

  private static InputStream unpacked(InputStream layer, String mediaType) throws IOException {
    if (mediaType.endsWith("zstd")) {
      return new ZstdCompressorInputStream(layer);
    }
    return mediaType.endsWith("gzip") ? new GZIPInputStream(layer) : layer;
  }

  private static Path blob(Path blobs, JsonElement descriptor) {
    return blobs.resolve(hashOf(descriptor));
  }

  private static String hashOf(JsonElement descriptor) {
    String digest = String.valueOf(Json.text(descriptor.getAsJsonObject().get("digest")));
    return digest.replaceAll("^sha256:|[^0-9a-f]", "");
  }

  private static String nameOf(TarArchiveEntry entry) {
    return entry.getName().replaceFirst("^\\./", "");
  }

  private static JsonObject parse(Path file) throws IOException {
    return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
  }
}
