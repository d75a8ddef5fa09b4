package jpkg.internal.release;

import static jpkg.internal.release.ImageJson.list;
import static jpkg.internal.release.ImageJson.part;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.Platform;
import jpkg.internal.json.Json;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;

/** What a release makes of a base image for one CPU: one layer more, and how to run the app. */
final class ContainerImage {
  private static final String SERVER_HOME = "/data";
  private static final String PROGRAMS = "/usr/local/bin";

  private final Edition edition;
  private final Platform platform;
  private final ImageFiles base;
  private final ImageUser user;
  private final Reporter reporter;

  /** Of the platforms, which have one CPU, it takes the one with the base's C library. */
  private ContainerImage(
      Edition edition, List<Platform> platforms, ImageFiles base, Reporter reporter)
      throws IOException {
    this.edition = edition;
    this.base = base;
    this.reporter = reporter;
    user = ImageUser.in(base);
    boolean musl = base.names().stream().anyMatch(name -> name.startsWith("ld-musl-"));
    platform =
        platforms.stream()
            .filter(it -> (it.os() == Platform.Os.ALPINE) == musl)
            .findFirst()
            .orElse(platforms.get(0));
  }

  /** One for each CPU that both a Linux target and the base have. */
  static List<ContainerImage> forEachCpu(
      Edition edition, BaseImage source, Path scratch, Reporter reporter) throws IOException {
    var byCpu = new TreeMap<String, List<Platform>>();
    for (var platform :
        edition.platformsFor(ReleaseFormat.OCI, Platform.Os.LINUX, Platform.Os.ALPINE)) {
      byCpu.computeIfAbsent(Deb.architecture(platform), cpu -> new ArrayList<>()).add(platform);
    }
    Map<String, ImageFiles> bases = source.fetch(byCpu.keySet(), scratch);
    var images = new ArrayList<ContainerImage>();
    for (var cpu : byCpu.entrySet()) {
      ImageFiles base = bases.get(cpu.getKey());
      if (base == null) {
        String cause = "there is no image for " + cpu.getKey() + ", which the base image lacks";
        reporter.report(Finding.note(DiagnosticId.BAD_BASE_IMAGE, cause, ""));
      } else {
        images.add(new ContainerImage(edition, cpu.getValue(), base, reporter));
      }
    }
    return images;
  }

  /** All of its layers are compressed. Those that are new are written into {@code folder}. */
  Image build(Shelf shelf, Path folder) throws IOException {
    warnOfMissingLibraries(shelf);
    var layers = new ArrayList<Layer>();
    for (Layer layer : base.image().layers()) {
      layers.add(layer.compressed(folder));
    }
    Path own = folder.resolve(platform + ".tar.gz");
    MessageDigest unpacked = Digests.startSha256();
    Archiver.tar(
        files(shelf), new DigestOutputStream(Archiver.gzip(Files.newOutputStream(own)), unpacked));
    layers.add(Layer.of(own));
    return new Image(config(Digests.ofBlob(unpacked), shelf.isServer()), layers);
  }

  private void warnOfMissingLibraries(Shelf shelf) throws IOException {
    Set<String> present = base.names();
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

  private List<Packed> files(Shelf shelf) throws IOException {
    var documents = new ArrayList<>(edition.documents());
    documents.add(shelf.notices(platform));
    var files = new ArrayList<Packed>();
    files.addAll(
        Packed.under(
            PROGRAMS.substring(1),
            edition.linkedCommands(platform, shelf.plainExecutable(platform))));
    files.addAll(Packed.under("usr/share/doc/" + edition.name(), documents));
    files.addAll(user.files());
    if (shelf.isServer()) {
      // A new volume takes its owner from here.
      files.add(Packed.folder(SERVER_HOME.substring(1), ImageUser.ID));
    }
    return files;
  }

  private JsonObject config(String layerId, boolean server) {
    JsonObject image = base.image().config().deepCopy();
    String time = Instant.ofEpochMilli(Packed.TIME_MILLIS).toString();
    image.addProperty("created", time);
    list(part(image, "rootfs"), "diff_ids").add(layerId);
    if (!list(image, "history").isEmpty() || base.image().layers().isEmpty()) {
      var step = new JsonObject();
      step.addProperty("created", time);
      step.addProperty("created_by", "jpkg release");
      list(image, "history").add(step);
    }

    JsonObject run = part(image, "config");
    List.of("Entrypoint", "Cmd", "Healthcheck").forEach(run::remove);
    list(run, "Entrypoint").add(PROGRAMS + "/" + edition.program(platform));
    run.addProperty("User", ImageUser.ID + ":" + ImageUser.ID);
    run.addProperty("WorkingDir", server ? SERVER_HOME : user.home());
    setVariable(run, "HOME", user.home());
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
    list(run, "Env")
        .asList()
        .removeIf(pair -> String.valueOf(Json.text(pair)).startsWith(name + "="));
    list(run, "Env").add(name + "=" + value);
  }
}
