package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Content;

/** A base image with one layer more, in a tar that is OCI's layout and Docker's at once. */
final class ContainerImage {
  /** The number that distroless images give their user. */
  private static final int USER = 65532;

  private static final String USER_HOME = "/home/nonroot";
  private static final String SERVER_HOME = "/data";
  private static final String PROGRAMS = "/usr/local/bin";
  private static final String OCI = "application/vnd.oci.image.";

  private final Edition edition;
  private final Platform platform;
  private final OciLayout base;
  private final List<Packed> blobs = new ArrayList<>();

  private ContainerImage(Edition edition, Platform platform, OciLayout base) {
    this.edition = edition;
    this.platform = platform;
    this.base = base;
  }

  /** An image for each CPU that both a Linux target and the base have. */
  static List<Artifact> of(Edition edition, BaseImage source, Path scratch, Reporter reporter)
      throws IOException {
    var byCpu = new TreeMap<String, List<Platform>>();
    for (var platform :
        edition.platformsFor(ReleaseFormat.OCI, Platform.Os.LINUX, Platform.Os.ALPINE)) {
      byCpu.computeIfAbsent(Deb.architecture(platform), cpu -> new ArrayList<>()).add(platform);
    }
    var images = new ArrayList<Artifact>();
    for (var cpu : byCpu.entrySet()) {
      OciLayout base = source.fetch(cpu.getKey(), scratch).orElse(null);
      if (base == null) {
        String cause = "there is no image for " + cpu.getKey() + ", which the base image lacks";
        reporter.report(Finding.note(DiagnosticId.BAD_BASE_IMAGE, cause, ""));
        continue;
      }
      Set<String> present = base.fileNames();
      boolean musl = present.stream().anyMatch(name -> name.startsWith("ld-musl-"));
      Platform platform =
          cpu.getValue().stream()
              .filter(it -> (it.os() == Platform.Os.ALPINE) == musl)
              .findFirst()
              .orElse(cpu.getValue().get(0));
      images.add(
          new Artifact(
              edition.stem(platform) + ".oci.tar",
              ReleaseFormat.OCI.toString(),
              platform,
              (shelf, out) -> {
                review(platform, present, shelf, reporter);
                new ContainerImage(edition, platform, base).write(shelf, out);
              }));
    }
    if (images.isEmpty()) {
      throw source.unusable("it is not for Linux on " + String.join(" or ", byCpu.keySet()));
    }
    return images;
  }

  private static void review(Platform platform, Set<String> present, Shelf shelf, Reporter reporter)
      throws IOException {
    var missing = new TreeSet<>(shelf.needs(platform).libraries());
    if (shelf.isScript(platform)) {
      missing.addAll(List.of("sh", "tar", "gzip"));
    }
    // A desktop's libraries are loaded only by an app that opens a window or plays a sound.
    missing.removeIf(name -> present.contains(name) || name.matches("lib(X|asound).*"));
    if (!missing.isEmpty()) {
      reporter.report(
          Finding.warning(
              DiagnosticId.BAD_BASE_IMAGE,
              "the base image lacks what the "
                  + platform
                  + " build needs: "
                  + String.join(", ", missing),
              "Choose one that has them. An image with musl needs the target alpine."));
    }
  }

  private void write(Shelf shelf, OutputStream out) throws IOException {
    Path layer = shelf.newFolder().resolve("layer");
    MessageDigest unpacked = Digests.startSha256();
    Archiver.tar(
        files(shelf),
        new DigestOutputStream(Archiver.gzip(Files.newOutputStream(layer)), unpacked));

    JsonArray layers = base.layers().deepCopy();
    for (JsonElement each : layers) {
      addBlob(each, Content.of(base.fileOf(each)));
    }
    layers.add(add(OCI + "layer.v1.tar+gzip", Content.of(layer)));
    JsonObject config =
        add(OCI + "config.v1+json", json(config(digest(unpacked), shelf.isServer())));
    String manifestType = OCI + "manifest.v1+json";
    JsonObject manifest =
        add(
            manifestType,
            json(
                Texts.fields(
                    "schemaVersion",
                    2,
                    "mediaType",
                    manifestType,
                    "config",
                    config,
                    "layers",
                    layers)));
    String tag = edition.version().replace('+', '_');
    String name = edition.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String reference = name.replaceFirst("-$", "") + ":" + tag;
    JsonObject names = part(manifest, "annotations");
    names.addProperty("io.containerd.image.name", "docker.io/library/" + reference);
    names.addProperty("org.opencontainers.image.ref.name", tag);

    var index =
        Texts.fields(
            "annotations",
            Map.of("generator", ReleaseMark.COMMENT),
            "schemaVersion",
            2,
            "mediaType",
            OCI + "index.v1+json",
            "manifests",
            List.of(manifest));
    var forDocker =
        Texts.fields(
            "Config", OciLayout.pathOf(config),
            "RepoTags", List.of(reference),
            "Layers", layers.asList().stream().map(OciLayout::pathOf).toList());
    var entries = new ArrayList<Packed>();
    entries.add(Packed.file("index.json", json(index)));
    entries.add(Packed.file("oci-layout", json(Map.of("imageLayoutVersion", "1.0.0"))));
    entries.add(Packed.file("manifest.json", json(List.of(forDocker))));
    entries.addAll(List.of(Packed.folder("blobs", 0), Packed.folder("blobs/sha256", 0)));
    entries.addAll(blobs);
    Archiver.tar(entries, out);
    Files.delete(layer);
  }

  private List<Packed> files(Shelf shelf) throws IOException {
    var documents = new ArrayList<>(edition.documents());
    documents.add(shelf.notices(platform));
    var files = new ArrayList<Packed>();
    files.addAll(
        Packed.under(
            PROGRAMS.substring(1), edition.linkedCommands(platform, shelf.executable(platform))));
    files.addAll(Packed.under("usr/share/doc/" + edition.name(), documents));
    files.add(Packed.folder(USER_HOME.substring(1), USER));
    if (shelf.isServer()) {
      // A new volume takes its owner from here.
      files.add(Packed.folder(SERVER_HOME.substring(1), USER));
    }
    return files;
  }

  private JsonObject config(String layerId, boolean server) {
    JsonObject image = base.config().deepCopy();
    String time = Instant.ofEpochMilli(Packed.TIME_MILLIS).toString();
    image.addProperty("created", time);
    list(part(image, "rootfs"), "diff_ids").add(layerId);
    if (!list(image, "history").isEmpty() || base.layers().isEmpty()) {
      var step = new JsonObject();
      step.addProperty("created", time);
      step.addProperty("created_by", "jpkg release");
      list(image, "history").add(step);
    }

    JsonObject run = part(image, "config");
    List.of("Entrypoint", "Cmd", "Healthcheck").forEach(run::remove);
    list(run, "Entrypoint").add(PROGRAMS + "/" + edition.program(platform));
    run.addProperty("User", USER + ":" + USER);
    run.addProperty("WorkingDir", server ? SERVER_HOME : USER_HOME);
    setVariable(run, "HOME", USER_HOME);
    if (server) {
      part(part(run, "Volumes"), SERVER_HOME);
      setVariable(run, "JPKG_APP_HOME", SERVER_HOME);
    }
    JsonObject labels = part(run, "Labels");
    String prefix = "org.opencontainers.image.";
    labels.keySet().removeIf(label -> label.startsWith(prefix));
    labels.addProperty(prefix + "title", edition.name());
    labels.addProperty(prefix + "version", edition.version());
    labels.addProperty(prefix + "description", edition.metadata().description());
    labels.addProperty(prefix + "licenses", edition.metadata().license());
    labels.addProperty(prefix + "url", edition.metadata().homepage());
    return image;
  }

  private static void setVariable(JsonObject run, String name, String value) {
    list(run, "Env").asList().removeIf(pair -> pair.getAsString().startsWith(name + "="));
    list(run, "Env").add(name + "=" + value);
  }

  /** Stores a blob, and gives its descriptor. */
  private JsonObject add(String mediaType, Content content) throws IOException {
    MessageDigest hash = Digests.startSha256();
    content.writeTo(
        Channels.newChannel(new DigestOutputStream(OutputStream.nullOutputStream(), hash)));
    var descriptor = new JsonObject();
    descriptor.addProperty("mediaType", mediaType);
    descriptor.addProperty("digest", digest(hash));
    descriptor.addProperty("size", content.size());
    addBlob(descriptor, content);
    return descriptor;
  }

  /** An image may use a layer twice. */
  private void addBlob(JsonElement descriptor, Content content) {
    String path = OciLayout.pathOf(descriptor);
    if (blobs.stream().noneMatch(blob -> blob.name().equals(path))) {
      blobs.add(Packed.file(path, content));
    }
  }

  private static String digest(MessageDigest hash) {
    return "sha256:" + HexFormat.of().formatHex(hash.digest());
  }

  private static Content json(Object value) {
    return Content.of(Texts.json(value).getBytes(UTF_8));
  }

  /** The object in a field, which is made if it is missing. */
  private static JsonObject part(JsonObject parent, String field) {
    if (!(parent.get(field) instanceof JsonObject)) {
      parent.add(field, new JsonObject());
    }
    return parent.getAsJsonObject(field);
  }

  private static JsonArray list(JsonObject parent, String field) {
    if (!(parent.get(field) instanceof JsonArray)) {
      parent.add(field, new JsonArray());
    }
    return parent.getAsJsonArray(field);
  }
}
