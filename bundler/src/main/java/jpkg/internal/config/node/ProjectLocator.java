package jpkg.internal.config.node;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jpkg.internal.config.node.start.StartFinder;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** Works out a {@link Project} from the input. */
public final class ProjectLocator {
  private final ProjectOptions options;
  private final List<Finding> diagnostics = new ArrayList<>();
  private final @Nullable Path script;
  private final Path folder;
  private final @Nullable Path host;
  private final Path manifestFile;
  private final @Nullable PackageJson manifest;

  /**
   * Reads the project at a folder, a package.json or a script.
   *
   * @throws Failure if it is missing, or its package.json or config is faulty
   */
  public static OpenProject open(Path input, ProjectOptions options) {
    return new ProjectLocator(input, options).project();
  }

  private ProjectLocator(Path input, ProjectOptions options) {
    this.options = options;
    Path real = existing(input, "Name the app's folder, its package.json or its entry script.");
    if (Files.notExists(real.resolve(PackageJson.FILE_NAME))
        && Files.isRegularFile(real.resolve("index.js"))) {
      real = real.resolve("index.js");
    }
    real = options.dialect().knowsServers() ? builtServerIn(real) : real;
    boolean isFolder = Files.isDirectory(real);
    boolean isManifest = !isFolder && input.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    script = isFolder || isManifest ? null : real;
    if (isManifest) {
      folder = existing(input.toAbsolutePath().resolveSibling(""), "");
      manifestFile = folder.resolve(input.getFileName());
    } else {
      folder = isFolder ? real : packageFolderOf(real);
      manifestFile = folder.resolve(PackageJson.FILE_NAME);
    }
    host = Installation.hostOf(folder, input);
    boolean present = Files.exists(manifestFile, LinkOption.NOFOLLOW_LINKS);
    manifest = present ? PackageJson.read(manifestFile, shown(manifestFile)) : null;
    if (manifest != null) {
      ManifestTypes.check(manifest, shown(manifestFile));
    }
  }

  /** A framework's output folder stands for its server, whatever package.json was copied there. */
  private static Path builtServerIn(Path folder) {
    for (String name : List.of("server.js", "index.mjs", "server/index.mjs")) {
      Path server = folder.resolve(name);
      Path builder = Files.isRegularFile(server) ? StartFinder.projectThatBuilt(server) : null;
      if (builder != null && !builder.equals(folder)) {
        return server;
      }
    }
    return folder;
  }

  private static Path existing(Path path, String fix) {
    try {
      return path.toRealPath();
    } catch (AccessDeniedException e) {
      throw new Failure(PackageJson.unreadable(path.toString()));
    } catch (IOException e) {
      String cause =
          Files.isSymbolicLink(path)
              ? "this symbolic link loops, or leads nowhere"
              : "there is no such file or folder";
      throw new Failure(Finding.error(DiagnosticId.MISSING_INPUT, cause, fix).at(path.toString()));
    }
  }

  private Path packageFolderOf(Path script) {
    Path builder = options.dialect().knowsServers() ? StartFinder.projectThatBuilt(script) : null;
    if (builder != null) {
      return builder;
    }
    Path installed = Installation.packageOf(script);
    if (installed != null) {
      return installed;
    }
    Path nearest = folderWithManifest(script.getParent());
    if (nearest == null) {
      return script.resolveSibling("");
    }
    // A package.json in dist/ that only sets "type" is a part of the package that leads into it.
    Path outer = folderWithManifest(nearest.getParent());
    if (outer != null && onlySetsType(nearest)) {
      String top = outer.relativize(nearest).getName(0) + "/";
      for (String path : PackageJson.readIfSound(outer).entryPoints()) {
        if (path.startsWith(top) || path.startsWith("./" + top)) {
          return outer;
        }
      }
    }
    return nearest;
  }

  private static boolean onlySetsType(Path folder) {
    JsonObject json = PackageJson.readIfSound(folder).json();
    return json.size() == 1 && json.has("type");
  }

  private static @Nullable Path folderWithManifest(@Nullable Path start) {
    for (Path above = start;
        above != null && !above.endsWith(Resolver.NODE_MODULES);
        above = above.getParent()) {
      if (Files.isRegularFile(above.resolve(PackageJson.FILE_NAME))) {
        return above;
      }
    }
    return null;
  }

  private OpenProject project() {
    Path entry = script != null ? script : declaredEntry();
    PkgConfig config = config();
    diagnostics.addAll(config.unknownKeys());
    Path hooksModule = options.hooksModule();
    if (hooksModule != null) {
      Path real = existing(hooksModule, "Name a JavaScript module that exports hooks.");
      config.hooks().yieldTo(ConfigSource.file(real, shown(real), options).hooks());
    }
    var project =
        new Project(
            folder,
            StartCommand.of(Step.of(folder, entry, null)),
            manifest,
            options.dialect(),
            name(entry, config),
            config,
            host,
            standsAlone(config),
            Map.of());
    return new OpenProject(project, script != null, config, List.copyOf(diagnostics));
  }

  private Path declaredEntry() {
    String declared = manifest == null ? null : manifest.text("bin");
    if (manifest != null && (declared == null || declared.isBlank())) {
      Map<String, String> commands = manifest.table("bin");
      String name = manifest.name();
      declared = commands.isEmpty() ? manifest.text("main") : commands.values().iterator().next();
      declared = name == null ? declared : commands.getOrDefault(unscoped(name), declared);
    }
    if (declared == null || declared.isBlank()) {
      return folder.resolve("index.js");
    }
    try {
      return folder.resolve("./" + SlashPaths.ofWritten(declared.strip())).normalize();
    } catch (InvalidPathException e) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.MISSING_ENTRY,
                  "its entry is no valid path",
                  "Mend \"bin\" or \"main\". A name with accents needs a UTF-8 locale.")
              .at(shown(manifestFile)));
    }
  }

  private PkgConfig config() {
    Path file = options.configFile();
    boolean readsField = script == null || !options.dialect().scriptStandsAlone();
    boolean hasField = manifest != null && manifest.json().has("pkg");
    if (file != null && script == null && options.dialect().scriptStandsAlone()) {
      throw new Failure(
          DiagnosticId.CONFIG_WITH_PACKAGE,
          "--config can't go with a package.json as the input",
          "Give the entry script as the input, or drop --config.");
    }
    if (file != null) {
      Path real = existing(file, "Check the path after --config.");
      return ConfigSource.file(real, shown(real), options);
    }
    file = script == null ? null : ConfigSource.discover(script.resolveSibling(""));
    file = file == null && readsField ? ConfigSource.discover(folder) : file;
    if (file != null) {
      if (hasField && readsField) {
        warn(
            DiagnosticId.HIDDEN_CONFIG,
            "its \"pkg\" field is not read, since " + shown(file) + " exists",
            "Keep one of the two.");
      }
      return ConfigSource.file(file, shown(file), options);
    }
    if (hasField && !readsField) {
      diagnostics.add(
          Finding.note(
                  DiagnosticId.UNREAD_CONFIG,
                  "as in pkg, its \"pkg\" field is not read when the input is a script",
                  "Add --config package.json to use it.")
              .at(shown(manifestFile)));
    }
    PackageJson source =
        manifest != null && readsField ? manifest : new PackageJson(new JsonObject());
    return ConfigSource.field(manifestFile, shown(manifestFile), source, options);
  }

  /** A config is what brings a script's package back in. */
  private boolean standsAlone(PkgConfig config) {
    return script != null
        && host == null
        && options.dialect().scriptStandsAlone()
        && options.configFile() == null
        && config.file().equals(manifestFile);
  }

  private void warn(DiagnosticId id, String cause, String fix) {
    diagnostics.add(Finding.warning(id, cause, fix).at(shown(manifestFile)));
  }

  private String name(Path entry, PkgConfig config) {
    boolean usesPackage = script == null || !options.dialect().scriptStandsAlone();
    String name = usesPackage && manifest != null ? manifest.name() : null;
    PackageJson wrapper = config.wrapper();
    name = name == null && wrapper != null ? wrapper.name() : name;
    // What follows the last slash is also what keeps a name such as ../x in its folder.
    String unscoped = name == null ? "" : unscoped(SlashPaths.ofWritten(name.strip()));
    if (!unscoped.replace(".", "").isEmpty()
        && unscoped.chars().noneMatch(Character::isISOControl)) {
      return unscoped;
    }
    String file = String.valueOf(entry.getFileName());
    return file.lastIndexOf('.') > 0 ? file.substring(0, file.lastIndexOf('.')) : file;
  }

  private static String unscoped(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  private String shown(Path file) {
    boolean related = file.getRoot().equals(folder.getRoot());
    return SlashPaths.of(related ? folder.relativize(file) : file);
  }
}
