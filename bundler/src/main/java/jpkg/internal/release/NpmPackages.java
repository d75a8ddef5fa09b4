package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * A package for each platform, and a main one that has them as optional dependencies. npm installs
 * the one that fits, so nothing runs at install time.
 */
final class NpmPackages {
  private final Edition edition;
  private final String name;

  private NpmPackages(Edition edition) {
    this.edition = edition;
    this.name =
        Edition.requireName(
            edition.product().packageName(),
            "(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*",
            ReleaseFormat.NPM,
            "has only lower-case letters, digits and . _ -");
    AppVersion.requireSemantic(edition.version());
  }

  static List<Artifact> of(Edition edition) {
    var packages = new NpmPackages(edition);
    var artifacts = new ArrayList<Artifact>();
    for (Platform platform : edition.platforms()) {
      artifacts.add(
          new Artifact(
              packages.fileName(packages.nameFor(platform)),
              ReleaseFormat.NPM.toString(),
              platform,
              (shelf, out) -> packages.writeFor(platform, shelf, out)));
    }
    artifacts.add(
        new Artifact(
            packages.fileName(packages.name),
            ReleaseFormat.NPM.toString(),
            null,
            (shelf, out) -> packages.writeMain(out)));
    return artifacts;
  }

  private String nameFor(Platform platform) {
    String libc = platform.os() == Platform.Os.ALPINE ? "-musl" : "";
    return name + "-" + platform.os().nodeName() + "-" + platform.arch().token() + libc;
  }

  /** As {@code npm pack} would call it. */
  private String fileName(String packageName) {
    return packageName.replace("@", "").replace('/', '-') + "-" + edition.version() + ".tgz";
  }

  private void writeFor(Platform platform, Shelf shelf, OutputStream out) throws IOException {
    var manifest = manifest(nameFor(platform), "The " + platform + " executable of " + name);
    manifest.put("os", List.of(platform.os().nodeName()));
    manifest.put("cpu", List.of(platform.arch().token()));
    if (platform.os().nodeName().equals("linux")) {
      manifest.put("libc", List.of(platform.os() == Platform.Os.ALPINE ? "musl" : "glibc"));
    }
    // Yarn would otherwise keep it in a zip file, from which nothing can start.
    manifest.put("preferUnplugged", true);
    var program = Packed.program("bin/" + edition.program(platform), shelf.executable(platform));
    write(manifest, List.of(program, shelf.notices(platform)), out);
  }

  private void writeMain(OutputStream out) throws IOException {
    var files = new ArrayList<Packed>();
    files.add(Packed.text("launch.js", Texts.template("npm-launch.js", Map.of())));
    var commands = new LinkedHashMap<String, String>();
    for (String command : edition.product().commands()) {
      String script =
          "#!/usr/bin/env node\nrequire('../launch.js')(" + new JsonPrimitive(command) + ");\n";
      commands.put(command, "bin/" + command + ".js");
      files.add(Packed.program("bin/" + command + ".js", Content.of(script.getBytes(UTF_8))));
    }
    var builds = new TreeMap<String, String>();
    edition.platforms().forEach(platform -> builds.put(nameFor(platform), edition.version()));
    var manifest = manifest(name, edition.description());
    manifest.put("type", "commonjs");
    manifest.put("bin", commands);
    manifest.put("optionalDependencies", builds);
    manifest.put("jpkg", Map.of("program", edition.product().commands().get(0)));
    write(manifest, files, out);
  }

  private Map<String, @Nullable Object> manifest(String packageName, String description) {
    PackageMetadata metadata = edition.metadata();
    return Texts.fields(
        "name", packageName,
        "version", edition.version(),
        "description", description,
        "license", metadata.license(),
        "homepage", metadata.homepage(),
        "author", metadata.maintainer(),
        "repository", metadata.repository());
  }

  private void write(Map<String, @Nullable Object> manifest, List<Packed> files, OutputStream out)
      throws IOException {
    var entries = new ArrayList<>(List.of(Packed.text("package.json", Texts.json(manifest))));
    entries.addAll(files);
    entries.addAll(edition.documents());
    Archiver.tar(Packed.under("package", entries), Archiver.gzip(out));
  }
}
