package jpkg.internal.walker.node.own;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jpkg.internal.model.node.Server;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.PathAction;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Leftovers;
import jpkg.internal.walker.node.common.Walk;
import org.jspecify.annotations.Nullable;

/** The third rule: the developer's data in build output. */
final class OutputData {
  private static final String SQLITE = "SQLite format 3";

  /** Up to this size, as in {@code []}, equal bytes under another name are chance. */
  private static final int TRIVIAL_SIZE = 8;

  private final Walk walk;
  private final GitIgnored ignored;
  private final BuildOutput output;
  private final AppPaths paths;
  private final Set<DiskEntry> surveyed = new HashSet<>();

  /** The files outside all output, by size. */
  private final Map<Long, List<DiskEntry>> sources = new HashMap<>();

  /** The scripts among them, by their names without endings. */
  private final Map<String, List<DiskEntry>> scripts = new HashMap<>();

  private final Set<DiskEntry> found = new HashSet<>();
  private final Map<DiskEntry, DiskEntry> originals = new LinkedHashMap<>();

  OutputData(Walk walk, GitIgnored ignored, BuildOutput output, AppPaths paths) {
    this.walk = walk;
    this.ignored = ignored;
    this.output = output;
    this.paths = paths;
  }

  /** For each copy that stays out, the ignored file that it was made from. */
  Map<DiskEntry, DiskEntry> originals() {
    return originals;
  }

  boolean hasFound(DiskEntry file) {
    return found.contains(file);
  }

  boolean includes(DiskEntry file) {
    DiskEntry whole = Objects.requireNonNullElse(output.wholeAround(file), file);
    DiskEntry home =
        Objects.requireNonNullElse(Manifests.scopeOf(whole.folder()), walk.tree.folder());
    if (surveyed.add(home)) {
      survey(home);
    }
    DiskEntry original = originalOf(file);
    if ((original == null && !isDataByItself(file, whole)) || isSeed(file)) {
      return false;
    }
    found.add(file);
    if (original != null) {
      originals.put(file, original);
    }
    return true;
  }

  private boolean isDataByItself(DiskEntry file, DiskEntry whole) {
    boolean isBundle = Names.BUNDLE.has(file);
    String top = whole.pathTo(file).split("/", -1)[0];
    if (!isBundle && (Names.LOG.has(file) || Names.LOG_FOLDER.has(top) || isDatabase(file))) {
      return true;
    }
    boolean isWritten =
        paths.writes().stream()
            .anyMatch(
                write ->
                    !write.isGuess() && write.covers(file) && leavesData(write, isBundle, whole));
    return (isWritten || Names.UPLOADS.has(top)) && !isCompiled(file);
  }

  /** A folder that a build fills too keeps its bundles, and making a folder puts nothing in it. */
  private boolean leavesData(AppPaths.Use write, boolean isBundle, DiskEntry whole) {
    DiskEntry place = write.entry();
    if (place.isFile() || !Objects.toString(write.prefix(), "").isEmpty()) {
      return write.action() == PathAction.WRITE || !isBundle;
    }
    boolean isForOutput = place.contains(whole) || Names.OUTPUT.has(place);
    if (write.action() == PathAction.MAKE) {
      return !isForOutput
          && paths.uses().stream()
              .anyMatch(use -> use.entry() == place && use.action() == PathAction.PASS);
    }
    return !isForOutput || !isBundle;
  }

  private static boolean isDatabase(DiskEntry file) {
    return Names.DATABASE.has(file)
        || (file.size() % 512 == 0
            && new String(file.head(SQLITE.length()), ISO_8859_1).equals(SQLITE));
  }

  /** A route may be called uploads too. */
  private boolean isCompiled(DiskEntry file) {
    return Names.BUNDLE.has(file)
        && scripts.getOrDefault(stemOf(file), List.of()).stream()
            .anyMatch(
                source ->
                    source.folder().name().equals(file.folder().name())
                        && !ignored.includes(source));
  }

  private boolean isSeed(DiskEntry file) {
    return twinOf(file, source -> !ignored.includes(source)) != null;
  }

  /** The ignored file that stays out, and of which this is a copy or a compiled form. */
  private @Nullable DiskEntry originalOf(DiskEntry file) {
    Server server = walk.tree.project().start().server();
    if (server != null && server.movesIntoCopy() && file.path().startsWith(server.checkout())) {
      // Tracing copies whatever the code reads, and the original may have changed since.
      DiskEntry traced =
          walk.tree.folder().find(SlashPaths.relative(server.checkout(), file.path()));
      if (traced != null
          && sources.getOrDefault(traced.size(), List.of()).contains(traced)
          && staysOut(traced)) {
        return traced;
      }
    }
    List<DiskEntry> namesakes =
        Names.BUNDLE.has(file) ? scripts.getOrDefault(stemOf(file), List.of()) : List.of();
    if (!namesakes.isEmpty()
        && namesakes.stream()
            .allMatch(
                source ->
                    staysOut(source)
                        && isOperators(source)
                        && FileKinds.isTypeScript(source.name()))) {
      return namesakes.get(0);
    }
    return twinOf(file, source -> staysOut(source) && mayBeOriginal(source));
  }

  private @Nullable DiskEntry twinOf(DiskEntry file, Predicate<DiskEntry> counts) {
    return sources.getOrDefault(file.size(), List.of()).stream()
        .filter(source -> file.size() > TRIVIAL_SIZE || source.name().equals(file.name()))
        .filter(source -> counts.test(source) && haveEqualBytes(source, file))
        .findFirst()
        .orElse(null);
  }

  /** Elsewhere, an equal bundle is an earlier step of the build or a copy of its result. */
  private boolean mayBeOriginal(DiskEntry source) {
    String path = walk.tree.shown(source);
    return !Names.BUNDLE.has(source)
        || isOperators(source)
        || Names.areData(path)
        || Names.SERVED.has(path.split("/", -1)[0]);
  }

  private boolean staysOut(DiskEntry source) {
    return ignored.includes(source) && !walk.selection.holds(source) && !output.includes(source);
  }

  /** Whether it is named like settings, or has a tracked template beside it. */
  boolean isOperators(DiskEntry file) {
    return Names.areSettings(file.folder().name(), file.name())
        || file.folder().children().stream()
            .anyMatch(
                other ->
                    other != file
                        && wordsOf(other).equals(wordsOf(file))
                        && !ignored.includes(other));
  }

  private static List<String> wordsOf(DiskEntry file) {
    return Stream.of(file.name().split("[-_.]", -1))
        .filter(word -> !Names.TEMPLATE.has(word))
        .toList();
  }

  private void survey(DiskEntry folder) {
    for (DiskEntry child : folder.children()) {
      if (child.isFile()) {
        sources.computeIfAbsent(child.size(), size -> new ArrayList<>()).add(child);
        if (FileKinds.isScript(child.name()) || FileKinds.isJsx(child.name())) {
          scripts.computeIfAbsent(stemOf(child), stem -> new ArrayList<>()).add(child);
        }
      } else if (child.isFolder() && !isOfTools(child)) {
        survey(child);
      }
    }
  }

  private boolean isOfTools(DiskEntry folder) {
    boolean isIntermediate =
        folder.name().startsWith(".") || Names.OUTPUT.has(folder) || Names.SCRATCH.has(folder);
    return folder.name().equals(Resolver.NODE_MODULES)
        || Leftovers.isVersionControl(folder.name())
        || output.whole().contains(folder)
        || (isIntermediate && ignored.includesAllOf(folder));
  }

  private static String stemOf(DiskEntry file) {
    return file.name().replaceFirst("\\.\\w+(\\.map)?$", "");
  }

  private boolean haveEqualBytes(DiskEntry source, DiskEntry file) {
    try {
      return Files.mismatch(source.path(), file.path()) < 0;
    } catch (IOException unreadable) {
      return false;
    }
  }
}
