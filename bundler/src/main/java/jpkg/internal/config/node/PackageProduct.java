package jpkg.internal.config.node;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.Repositories;
import jpkg.internal.model.node.Project;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** Reads what a release says of a Node app from its package.json. */
public final class PackageProduct {
  /** Names that say nothing without their scope. */
  private static final String GENERIC =
      "cli|app|core|main|bin|cmd|command|tools?|server|client|api|sdk|agent|daemon|service|node";

  private static final List<String> PUBLISHING = List.of("private", "publishConfig");
  private static final List<String> DEPENDENCIES =
      List.of("dependencies", "optionalDependencies", "peerDependencies");
  private static final List<String> LIBRARY =
      List.of(
          "type",
          "main",
          "module",
          "browser",
          "exports",
          "imports",
          "types",
          "typings",
          "typesVersions",
          "sideEffects",
          "engines",
          "peerDependenciesMeta");

  private PackageProduct() {}

  public static Product of(Project project, List<String> commands, BuildRequest request) {
    var manifest =
        Objects.requireNonNullElse(project.manifest(), new PackageJson(new JsonObject()));
    String version = request.get(Options.APP_VERSION);
    String declared = manifest.version();
    if (version == null && declared != null) {
      version = AppVersion.ofTag(declared);
      AppVersion.requireSemantic(version);
    }
    String scope = Objects.toString(manifest.name(), "").strip().replaceFirst("[^/]*$", "");
    String asked = request.get(Options.NAME, project.name());
    String packageName = asked.startsWith("@") ? asked : scope + asked;
    boolean isGeneric = !scope.isEmpty() && project.name().matches(GENERIC);
    var metadata =
        new PackageMetadata(
            manifest.text("description"),
            manifest.license(),
            manifest.text("homepage"),
            author(manifest),
            repository(project));
    // Under another name, it takes no library's place.
    boolean isLibrary = packageName.equals(manifest.name()) && isLibrary(project, manifest);
    var npm =
        new Product.Npm(
            fieldsOf(manifest, PUBLISHING),
            isLibrary ? library(project, manifest) : null,
            manuals(project.folder(), manifest));
    return new Product(
        request.nameOr(isGeneric ? commands.get(0) : project.name()),
        packageName,
        version,
        metadata,
        commands,
        project.folder(),
        npm);
  }

  /** A member of a workspace often leaves that to the root. */
  private static @Nullable String repository(Project project) {
    return Stream.concat(
            Stream.ofNullable(project.manifest()),
            Stream.ofNullable(
                    project.host() == null ? Repositories.topAbove(project.folder()) : null)
                .map(PackageJson::readIfSound))
        .map(
            manifest ->
                manifest.table("repository").getOrDefault("url", manifest.text("repository")))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static boolean isLibrary(Project project, PackageJson manifest) {
    Collection<Path> programs = DeclaredCommands.binsOf(project).values();
    String main = manifest.text("main");
    // npm init writes this one, whether or not there is such a file.
    boolean hasMain =
        main != null
            && programs.stream()
                .noneMatch(
                    program ->
                        SlashPaths.relative(project.folder(), program)
                            .matches(Pattern.quote(main.replaceFirst("^\\./", "")) + "(\\.js)?"))
            && (!main.equals("index.js") || Files.exists(project.folder().resolve(main)));
    return !programs.isEmpty()
        && (hasMain || Stream.of("exports", "types", "typings").anyMatch(manifest.json()::has));
  }

  private static Product.Library library(Project project, PackageJson manifest) {
    JsonObject fields = fieldsOf(manifest, LIBRARY);
    // pnpm and Yarn let these differ in what is published.
    if (manifest.json().get("publishConfig") instanceof JsonObject published) {
      fields.asMap().putAll(fieldsOf(new PackageJson(published), LIBRARY).asMap());
    }
    var unpublished = new ArrayList<String>();
    for (String key : DEPENDENCIES) {
      var ranges = new JsonObject();
      manifest
          .table(key)
          .forEach(
              (name, range) -> {
                PackageJson installed = installed(project.folder(), name);
                if (range.matches("(file|link|portal):.*")
                    || new JsonPrimitive(true).equals(installed.json().get("private"))) {
                  unpublished.add(name);
                }
                // Only a workspace understands these, so they give way to the installed version.
                ranges.addProperty(
                    name,
                    range.matches("(workspace|catalog):.*")
                        ? Objects.toString(installed.version(), range)
                        : range);
              });
      if (!ranges.isEmpty()) {
        fields.add(key, ranges);
      }
    }
    return new Product.Library(
        fields,
        project.config().filesOf(manifest, project.folder(), PackageJson.FILE_NAME),
        unpublished);
  }

  private static PackageJson installed(Path folder, String name) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .map(above -> PackageJson.readIfSound(above.resolve(Resolver.NODE_MODULES).resolve(name)))
        .filter(found -> !found.json().isEmpty())
        .findFirst()
        .orElse(new PackageJson(new JsonObject()));
  }

  private static JsonObject fieldsOf(PackageJson manifest, List<String> keys) {
    var fields = new JsonObject();
    keys.stream()
        .filter(manifest.json()::has)
        .forEach(key -> fields.add(key, manifest.json().get(key)));
    return fields;
  }

  /** The files of {@code man}, or else the folder of {@code directories.man}. */
  private static List<Path> manuals(Path folder, PackageJson manifest) {
    var named = new ArrayList<>(manifest.strings("man"));
    if (named.isEmpty()) {
      Stream.of(manifest.text("man"), manifest.table("directories").get("man"))
          .filter(Objects::nonNull)
          .limit(1)
          .forEach(named::add);
    }
    return named.stream()
        .filter(path -> path.indexOf(0) < 0)
        .map(path -> folder.resolve("./" + SlashPaths.ofWritten(path)).normalize())
        .filter(path -> path.startsWith(folder))
        .toList();
  }

  /** npm takes an object, or {@code Name <mail> (url)}. */
  private static String author(PackageJson manifest) {
    Map<String, String> person = manifest.table("author");
    String mail = person.containsKey("email") ? " <" + person.get("email") + ">" : "";
    return Objects.requireNonNullElse(
            manifest.text("author"), person.getOrDefault("name", "") + mail)
        .replaceFirst("\\s*\\((https?:|www\\.)[^()]*\\)\\s*$", "")
        .replaceFirst("\\s*<", " <");
  }
}
