package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * A package for each platform, and a main one that has them as optional dependencies. npm installs
 * the one that fits, so nothing runs at install time.
 */
final class NpmPackages {
  /** A folder that the files of a library won't have. */
  private static final String LAUNCHERS = "jpkg-launch";

  private final Edition edition;
  private final String name;
  private final @Nullable NpmLibrary library;

  private NpmPackages(Edition edition, @Nullable NpmLibrary library) {
    this.library = library;
    this.edition = edition;
    this.name =
        Edition.requireName(
            edition.product().packageName(),
            "(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*",
            ReleaseFormat.NPM,
            "has only lower-case letters, digits and . _ -");
    AppVersion.requireSemantic(edition.version());
  }

  static List<Artifact> of(Edition edition, BuildRequest request, Reporter reporter) {
    var packages = new NpmPackages(edition, NpmLibrary.of(edition, request, reporter));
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
            (shelf, out) -> packages.writeMain(shelf, out)));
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
    // Windows on arm64 runs x64 programs.
    boolean servesArm =
        platform.os() == Platform.Os.WINDOWS
            && !edition
                .platforms()
                .contains(new Platform(Platform.Os.WINDOWS, Platform.Arch.ARM64));
    manifest.put("cpu", servesArm ? List.of("x64", "arm64") : List.of(platform.arch().token()));
    if (platform.os().nodeName().equals("linux")) {
      manifest.put("libc", List.of(platform.os() == Platform.Os.ALPINE ? "musl" : "glibc"));
    }
    // Yarn would otherwise keep it in a zip file, from which nothing can start.
    manifest.put("preferUnplugged", true);
    var program = Packed.program("bin/" + edition.program(platform), shelf.executable(platform));
    write(manifest, List.of(program, shelf.notices(platform)), out);
  }

  private void writeMain(Shelf shelf, OutputStream out) throws IOException {
    var files = new ArrayList<Packed>();
    files.add(Packed.text(LAUNCHERS + "/launch.cjs", Texts.template("npm-launch.js", Map.of())));
    var commands = new LinkedHashMap<String, String>();
    for (String command : edition.product().commands()) {
      String script =
          "#!/usr/bin/env node\nrequire('../launch.cjs')(" + new JsonPrimitive(command) + ");\n";
      String path = LAUNCHERS + "/bin/" + command + ".cjs";
      commands.put(command, path);
      files.add(Packed.program(path, Content.of(script.getBytes(UTF_8))));
    }
    List<Packed> manuals = Packed.under(LAUNCHERS, edition.manuals());
    files.addAll(manuals);
    files.addAll(library == null ? List.of() : library.files(shelf));
    JsonObject imported = library == null ? new JsonObject() : library.fields();
    var builds = new TreeMap<String, Object>();
    if (imported.get("optionalDependencies") instanceof JsonObject own) {
      builds.putAll(own.asMap());
    }
    edition.platforms().forEach(platform -> builds.put(nameFor(platform), edition.version()));
    var manifest = manifest(name, edition.description());
    manifest.putAll(imported.asMap());
    manifest.put("bin", commands);
    manifest.put("man", manuals.isEmpty() ? null : manuals.stream().map(Packed::name).toList());
    manifest.put("optionalDependencies", builds);
    manifest.put("jpkg", Map.of("program", edition.product().commands().get(0)));
    write(manifest, files, out);
  }

  private Map<String, @Nullable Object> manifest(String packageName, String description) {
    PackageMetadata metadata = edition.metadata();
    var fields =
        Texts.fields(
            "name", packageName,
            "version", edition.version(),
            "description", description,
            "license", metadata.license(),
            "homepage", metadata.homepage(),
            "author", metadata.maintainer(),
            "repository", metadata.repository());
    Product.Npm npm = edition.product().npm();
    fields.putAll(npm == null ? Map.of() : npm.publishing().asMap());
    return fields;
  }

  private void write(Map<String, @Nullable Object> manifest, List<Packed> files, OutputStream out)
      throws IOException {
    var entries = new LinkedHashMap<String, Packed>();
    Stream.of(
            List.of(Packed.text("package.json", Texts.json(manifest))), files, edition.documents())
        .flatMap(List::stream)
        .forEach(entry -> entries.putIfAbsent(entry.name(), entry));
    Archiver.tar(Packed.under("package", List.copyOf(entries.values())), Archiver.gzip(out));
  }
}
