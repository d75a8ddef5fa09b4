package jpkg.internal.release;

import static jpkg.internal.release.ImageJson.list;
import static jpkg.internal.release.ImageJson.text;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.ImageStore;
import jpkg.internal.json.Json;
import org.apache.commons.compress.archivers.tar.TarFile;

/** The images in a tar, in OCI's layout or in that of {@code docker save}. */
final class SavedImage implements ImageStore {
  private final Path folder;
  private final Map<String, Path> byName = new HashMap<>();
  private final Map<String, Path> byDigest = new HashMap<>();

  /** It is unpacked into {@code folder}, under names that the tar has no say in. */
  SavedImage(Path file, Path folder) throws IOException {
    this.folder = folder;
    if (!Files.isRegularFile(file)) {
      throw new IOException("there is no such file");
    }
    var links = new HashMap<String, String>();
    try (var tar = new TarFile(file)) {
      for (var entry : tar.getEntries()) {
        String name = Tars.normalize(entry.getName());
        if (entry.isSymbolicLink()) {
          // So `docker save` writes a layer that the image uses twice.
          links.put(name, Tars.normalize(name + "/../" + entry.getLinkName()));
        } else if (!entry.isDirectory()) {
          Path copy = Files.createTempFile(folder, "member", "");
          Files.copy(tar.getInputStream(entry), copy, StandardCopyOption.REPLACE_EXISTING);
          byName.put(name, copy);
          byDigest.put(Digests.ofBlob(copy), copy);
        }
      }
    }
    links.forEach((link, target) -> byName.computeIfAbsent(link, unused -> byName.get(target)));
  }

  @Override
  public Path root() throws IOException {
    Path index = byName.get("index.json");
    return index != null ? index : indexOfDockersList();
  }

  @Override
  public boolean has(String digest) {
    return byName.containsKey("blobs/" + digest.replace(':', '/')) || byDigest.containsKey(digest);
  }

  @Override
  public Path manifest(String digest) throws IOException {
    return blob(digest);
  }

  @Override
  public Path blob(String digest) throws IOException {
    Path file = byDigest.get(digest);
    if (file == null) {
      throw new IOException("no file in it has the digest " + digest);
    }
    return file;
  }

  /** Says in OCI's terms what Docker's list says, so that one reader serves both. */
  private Path indexOfDockersList() throws IOException {
    var manifests = new ArrayList<Object>();
    if (ImageJson.read(member("manifest.json")) instanceof JsonArray images) {
      for (JsonElement image : images) {
        var layers = new ArrayList<Object>();
        for (JsonElement layer : list(image, "Layers")) {
          layers.add(describe(member(String.valueOf(Json.text(layer)))));
        }
        var config = describe(member(text(image, "Config")));
        manifests.add(describe(write(Map.of("config", config, "layers", layers))));
      }
    }
    return write(Map.of("manifests", manifests));
  }

  private Map<String, String> describe(Path file) throws IOException {
    String digest = Digests.ofBlob(file);
    byDigest.put(digest, file);
    return Map.of("digest", digest);
  }

  private Path write(Object document) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "oci", ".json"), Texts.json(document));
  }

  private Path member(String name) throws IOException {
    Path file = byName.get(Tars.normalize(name));
    if (file == null) {
      throw new IOException("it has no " + name);
    }
    return file;
  }
}
