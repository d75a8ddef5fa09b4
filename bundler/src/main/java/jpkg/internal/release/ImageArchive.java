package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.release.ImageJson.part;
import static jpkg.internal.release.ImageJson.text;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jpkg.internal.fetch.Digests;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.vfs.Content;
import org.apache.commons.io.file.PathUtils;

/** The images of all CPUs under one index, in a tar that is OCI's layout and Docker's at once. */
final class ImageArchive {
  private static final String OCI = "application/vnd.oci.image.";
  private static final String INDEX = OCI + "index.v1+json";
  private static final String MANIFEST = OCI + "manifest.v1+json";

  private final String tag;
  private final String reference;
  private final List<JsonObject> manifests = new ArrayList<>();
  private final List<Object> dockersList = new ArrayList<>();

  /** By path, since images may share a layer. */
  private final Map<String, Content> blobs = new LinkedHashMap<>();

  private ImageArchive(Edition edition) {
    tag = edition.version().replace('+', '_');
    String name = edition.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    reference = name.replaceAll("^-|-$", "") + ":" + tag;
  }

  static Artifact of(Edition edition, List<ContainerImage> images) {
    return new Artifact(
        edition.name() + "-" + edition.version() + ".oci.tar",
        ReleaseFormat.OCI.toString(),
        null,
        (shelf, out) -> {
          Path folder = shelf.newFolder();
          var archive = new ImageArchive(edition);
          for (ContainerImage image : images) {
            archive.add(image.build(shelf, folder));
          }
          archive.write(out);
          PathUtils.deleteDirectory(folder);
        });
  }

  private void add(Image image) throws IOException {
    var layers = new ArrayList<JsonObject>();
    for (Layer layer : image.layers()) {
      layers.add(store(OCI + "layer.v1.tar+" + layer.compression(), Content.of(layer.file())));
    }
    JsonObject config = store(OCI + "config.v1+json", json(image.config()));
    var fields =
        Texts.fields("schemaVersion", 2, "mediaType", MANIFEST, "config", config, "layers", layers);
    JsonObject manifest = store(MANIFEST, json(fields));
    for (String field : List.of("architecture", "os", "variant")) {
      if (!text(image.config(), field).isEmpty()) {
        part(manifest, "platform").addProperty(field, text(image.config(), field));
      }
    }
    // Docker's list knows no index, so there a tag can stand for only one CPU.
    String suffix = manifests.isEmpty() ? "" : "-" + text(image.config(), "architecture");
    manifests.add(manifest);
    dockersList.add(
        Texts.fields(
            "Config", pathOf(config),
            "RepoTags", List.of(reference + suffix),
            "Layers", layers.stream().map(ImageArchive::pathOf).toList()));
  }

  /** Tools take each entry of index.json for an image of its own, so the index lies one below. */
  private void write(OutputStream out) throws IOException {
    JsonObject index = store(INDEX, json(indexOf(manifests)));
    JsonObject names = part(index, "annotations");
    names.addProperty("io.containerd.image.name", "docker.io/library/" + reference);
    names.addProperty("org.opencontainers.image.ref.name", tag);
    var top = Texts.fields("annotations", Map.of("generator", ReleaseMark.COMMENT));
    top.putAll(indexOf(List.of(index)));

    var entries = new ArrayList<Packed>();
    entries.add(Packed.file("index.json", json(top)));
    entries.add(Packed.file("oci-layout", json(Map.of("imageLayoutVersion", "1.0.0"))));
    entries.add(Packed.file("manifest.json", json(dockersList)));
    entries.addAll(List.of(Packed.folder("blobs", 0), Packed.folder("blobs/sha256", 0)));
    blobs.forEach((path, content) -> entries.add(Packed.file(path, content)));
    Archiver.tar(entries, out);
  }

  private static Map<String, ?> indexOf(List<JsonObject> manifests) {
    return Texts.fields("schemaVersion", 2, "mediaType", INDEX, "manifests", manifests);
  }

  /** Stores a blob, and gives its descriptor. */
  private JsonObject store(String mediaType, Content content) throws IOException {
    var hash = Digests.startSha256();
    content.writeTo(
        Channels.newChannel(new DigestOutputStream(OutputStream.nullOutputStream(), hash)));
    var descriptor = new JsonObject();
    descriptor.addProperty("mediaType", mediaType);
    descriptor.addProperty("digest", Digests.ofBlob(hash));
    descriptor.addProperty("size", content.size());
    blobs.put(pathOf(descriptor), content);
    return descriptor;
  }

  private static String pathOf(JsonObject descriptor) {
    return "blobs/" + text(descriptor, "digest").replace(':', '/');
  }

  private static Content json(Object value) {
    return Content.of(Texts.json(value).getBytes(UTF_8));
  }
}
