package jpkg.internal.walker.node.own;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.scan.PathAction;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.git.GitIgnored;

/** The third rule: the developer's data in build output. */
final class OutputData {
  private final Walk walk;
  private final GitIgnored ignored;
  private final BuildOutput output;
  private final AppPaths paths;
  private final Map<DiskEntry, Originals> byPackage = new HashMap<>();
  private final Map<DiskEntry, Set<List<String>>> templates = new HashMap<>();
  private final Set<DiskEntry> found = new HashSet<>();
  private final Map<DiskEntry, DiskEntry> copies = new LinkedHashMap<>();

  OutputData(Walk walk, GitIgnored ignored, BuildOutput output, AppPaths paths) {
    this.walk = walk;
    this.ignored = ignored;
    this.output = output;
    this.paths = paths;
  }

  /** For each copy that stays out, the ignored file that it was made from. */
  Map<DiskEntry, DiskEntry> copies() {
    return copies;
  }

  boolean hasFound(DiskEntry file) {
    return found.contains(file);
  }

  boolean includes(DiskEntry file) {
    SourceTree tree = walk.tree;
    DiskEntry whole = Objects.requireNonNullElse(output.wholeAround(file), file);
    DiskEntry home = Objects.requireNonNullElse(Manifests.scopeOf(whole.folder()), tree.folder());
    Originals originals =
        byPackage.computeIfAbsent(
            home, unused -> new Originals(home, tree.repositoryOf(home), ignored, output));
    // A traced copy of the checkout holds whatever the code reads, at the same path.
    DiskEntry top =
        tree.runsInCopy() && tree.entry().folder().contains(file) ? tree.entry().folder() : whole;
    String path = top.pathTo(file);
    List<DiskEntry> twins = originals.twinsOf(file);
    if (twins.stream().anyMatch(twin -> !ignored.includes(twin))) {
      return false;
    }
    List<DiskEntry> namesakes = path.isEmpty() ? List.of() : originals.namesakesOf(path);
    boolean isCompiled =
        Names.BUNDLE.has(file) && namesakes.stream().anyMatch(source -> !ignored.includes(source));
    Stream.concat(twins.stream(), isCompiled ? Stream.empty() : namesakes.stream())
        .filter(this::isPrivate)
        .findFirst()
        .ifPresent(original -> copies.put(file, original));

    if (copies.containsKey(file)
        || (!isCompiled
            && !output.isDeclared(file)
            && (isWritten(file, whole) || isNamedAsData(file, path, originals)))) {
      found.add(file);
    }
    return found.contains(file);
  }

  private boolean isNamedAsData(DiskEntry file, String path, Originals originals) {
    String[] names = path.split("/", -1);
    if (!Names.BUNDLE.has(file) && (Names.LOG.has(file) || Names.isDatabase(file))) {
      return true;
    }
    String top = names.length > 2 && Names.SERVED.has(names[0]) ? names[1] : names[0];
    // A part of the app may be called uploads or logs too.
    return names.length > 1
        && (Names.UPLOADS.has(top) || (Names.LOG_FOLDER.has(top) && !Names.BUNDLE.has(file)))
        && originals.namesakesOf(top).stream()
            .flatMap(folder -> folder.children().stream())
            .noneMatch(source -> FileKinds.isScript(source.name()) && !ignored.includes(source));
  }

  private boolean isWritten(DiskEntry file, DiskEntry whole) {
    return paths.writes().stream()
        .filter(
            write ->
                !write.isGuess() && write.action() != PathAction.MAY_STORE && write.covers(file))
        .anyMatch(write -> leavesData(write, Names.BUNDLE.has(file), whole));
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
              .anyMatch(
                  use ->
                      use.entry() == place
                          && (use.action() == PathAction.PASS
                              || use.action() == PathAction.MAY_STORE));
    }
    return !isForOutput || !isBundle;
  }

  /**
   * In most places an ignored bundle is only an earlier step of the build, or a copy of its result.
   */
  private boolean isPrivate(DiskEntry source) {
    if (!source.isFile()
        || !ignored.includes(source)
        || walk.selection.holds(source)
        || output.includes(source)) {
      return false;
    }
    String path = walk.tree.shown(source);
    boolean isCode =
        Names.BUNDLE.has(source)
            || FileKinds.isTypeScript(source.name())
            || FileKinds.isJsx(source.name());
    return !isCode
        || isOperators(source)
        || Names.areData(path)
        || Names.SERVED.has(path.split("/", -1)[0]);
  }

  /** Whether it is named like settings, or has a tracked template beside it. */
  boolean isOperators(DiskEntry file) {
    return Names.areSettings(file.folder().name(), file.name())
        || templates.computeIfAbsent(file.folder(), this::templatesIn).contains(wordsOf(file));
  }

  private Set<List<String>> templatesIn(DiskEntry folder) {
    return folder.children().stream()
        .filter(child -> !ignored.includes(child))
        .map(OutputData::wordsOf)
        .collect(Collectors.toSet());
  }

  private static List<String> wordsOf(DiskEntry file) {
    return Stream.of(file.name().split("[-_.]", -1))
        .filter(word -> !Names.TEMPLATE.has(word))
        .toList();
  }
}
