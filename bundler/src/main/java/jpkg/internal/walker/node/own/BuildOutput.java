package jpkg.internal.walker.node.own;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.internal.json.Json;
import jpkg.internal.model.node.Workspace;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.EntryPoints;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.git.GitIgnored;
import org.jspecify.annotations.Nullable;

/** The second rule: which of the ignored files a build has made. */
final class BuildOutput {
  private final Walk walk;
  private final GitIgnored ignored;
  private final AppPaths paths;

  /** Folders and files that are output as a whole. */
  private final Set<DiskEntry> whole = new LinkedHashSet<>();

  /** Folders in which a build puts files among tracked ones. */
  private final Set<DiskEntry> mixed = new HashSet<>();

  /** What the strings so far have failed to name. */
  private final Set<DiskEntry> unnamed = new HashSet<>();

  /** Those that the project names one by one, and so are no data whatever they look like. */
  private final Set<DiskEntry> declared = new HashSet<>();

  /** The strings of a package.json, and the words of its scripts. */
  private record Manifest(Set<String> strings, Set<String> scriptWords) {}

  /** Those of the own packages that have been reached, by their folders. */
  private final Map<DiskEntry, Manifest> manifests = new LinkedHashMap<>();

  private final @Nullable Workspace workspace;

  BuildOutput(Walk walk, GitIgnored ignored, AppPaths paths) {
    this.walk = walk;
    this.ignored = ignored;
    this.paths = paths;
    workspace = Workspace.at(walk.tree.folder(), walk.tree.manifests());
  }

  /** Takes note of what a package of own code says of its output. */
  void enter(NodePackage own) {
    SourceTree tree = walk.tree;
    var named = new ArrayList<>(EntryPoints.of(own, tree.manifests()));
    var manifest = new Manifest(new HashSet<>(), new HashSet<>());
    manifests.put(own.root(), manifest);
    if (own.root() == tree.folder()) {
      named.addAll(tree.entries());
    }
    tree.starts().stream()
        .filter(start -> packageOf(start.folder()) == own.root())
        .forEach(start -> manifest.strings().addAll(start.step().arguments()));
    named.forEach(entry -> declare(entry, own.root()));
    own.manifest().json().asMap().forEach((key, value) -> noteStrings(key, value, manifest));
  }

  /** Takes what a package names as its output, with the ignored folder that holds it. */
  void declare(DiskEntry named, DiskEntry home) {
    DiskEntry folder = null;
    DiskEntry highest = named;
    declared.add(named);
    for (DiskEntry above = named; !above.contains(home); above = above.folder()) {
      highest = above;
      boolean isIgnored = above.isFolder() && (isWhollyIgnored(above) || ignored.hasRuleOn(above));
      if (isIgnored && (folder == null || !Names.OUTPUT.has(folder) || Names.OUTPUT.has(above))) {
        folder = above;
      }
    }
    if (folder != null) {
      whole.add(folder);
    } else if (named.isFolder() && !named.contains(home)) {
      mixed.add(named);
    } else if (ignored.includes(named)) {
      whole.add(named);
      mixed.add(highest);
    }
  }

  /** More scripts have been read, whose strings may name a folder. */
  void reconsider() {
    unnamed.clear();
  }

  boolean isDeclared(DiskEntry file) {
    return declared.contains(file);
  }

  Set<DiskEntry> whole() {
    return whole;
  }

  /** Whether an ignored file is output, or an ignored folder may hold some. */
  boolean includes(DiskEntry entry) {
    if (wholeAround(entry) != null) {
      return !Names.CACHE.has(entry)
          && !(entry.folder().name().equals(".next") && entry.name().matches("cache|dev"));
    }
    if (entry.isFolder()) {
      return !ignored.isClosed(entry)
          || (Names.OUTPUT.has(entry) && liesAmongTracked(entry))
          || whole.stream().anyMatch(entry::contains);
    }
    return isCompiledInPlace(entry)
        || (Names.BUNDLE.has(entry)
            && !Names.areSettings(entry.folder().name(), entry.name())
            && liesAmongTracked(entry));
  }

  /** The output, as a whole, that an entry is a part of. */
  @Nullable DiskEntry wholeAround(DiskEntry entry) {
    if (entry.contains(walk.tree.folder()) || entry.parent() == null) {
      return null;
    }
    DiskEntry outer = wholeAround(entry.folder());
    if (outer == null && entry.isFolder() && !whole.contains(entry) && isOutputByName(entry)) {
      whole.add(entry);
    }
    return outer != null ? outer : whole.contains(entry) ? entry : null;
  }

  /** A served folder that happens to hold nothing but uploads is no result of a build. */
  private boolean isWhollyIgnored(DiskEntry folder) {
    return Names.SERVED.has(folder) ? ignored.isClosed(folder) : ignored.includesAllOf(folder);
  }

  private boolean isOutputByName(DiskEntry folder) {
    // node-gyp's folder is no bundle, and its addons ship by a rule of their own.
    return !unnamed.contains(folder)
        && (Names.OUTPUT.has(folder) || Names.LIBRARY.has(folder))
        && isWhollyIgnored(folder)
        && folder.child("config.gypi") == null
        && folder.child("CMakeCache.txt") == null
        && (isNamedBy(Manifest::strings, folder) || (!paths.fills(folder) && isNamed(folder)));
  }

  /**
   * Whether it is in a partly tracked folder for output, and below none that is ignored by name.
   */
  private boolean liesAmongTracked(DiskEntry entry) {
    DiskEntry folder = entry.folder();
    if (mixed.contains(folder) || folder.contains(walk.tree.folder())) {
      return mixed.contains(folder);
    } else if (isWhollyIgnored(folder)) {
      return (!ignored.isClosed(folder) || Names.OUTPUT.has(folder)) && liesAmongTracked(folder);
    } else if (Names.SERVED.has(folder) || (Names.OUTPUT.has(folder) && isNamed(folder))) {
      mixed.add(folder);
      return true;
    }
    return liesAmongTracked(folder);
  }

  /** With no folder for its output, a compiler writes beside each source. */
  private boolean isCompiledInPlace(DiskEntry file) {
    String stem = file.name().replaceFirst("\\.([cm]?)js(\\.map)?$", ".$1");
    return !stem.equals(file.name())
        && Stream.of("ts", "tsx", "coffee")
            .map(ending -> file.folder().child(stem + ending))
            .anyMatch(source -> source != null && !ignored.includes(source));
  }

  private boolean isNamed(DiskEntry folder) {
    boolean named =
        !unnamed.contains(folder)
            && (isNamedBy(Manifest::strings, folder)
                || isNamedBy(Manifest::scriptWords, folder)
                || walk.sources.own().entrySet().stream()
                    .anyMatch(
                        script ->
                            isNamedIn(script.getValue().strings(), script.getKey(), folder)
                                && !Names.CHECKER.has(script.getKey())));
    if (!named) {
      unnamed.add(folder);
    }
    return named;
  }

  private boolean isNamedBy(Function<Manifest, Set<String>> part, DiskEntry folder) {
    return manifests.entrySet().stream()
        .anyMatch(
            manifest -> isNamedIn(part.apply(manifest.getValue()), manifest.getKey(), folder));
  }

  /** A name means a folder of the same package, unless the strings lead to another package too. */
  private boolean isNamedIn(Set<String> strings, DiskEntry source, DiskEntry folder) {
    if (!hasNameOf(strings, folder)) {
      return false;
    }
    DiskEntry from = packageOf(source);
    DiskEntry to = packageOf(folder.folder());
    Pattern way =
        Pattern.compile(
            "(.*[/\\\\])?%s([/\\\\]|.*[/\\\\]%s\\b.*)?"
                .formatted(
                    Pattern.quote(to.contains(from) ? ".." : to.name()),
                    Pattern.quote(folder.name())));
    return manifests.containsKey(from)
        && (from == to || strings.stream().anyMatch(way.asMatchPredicate()));
  }

  /** The nearest one that has been reached, or that is a member of the project's workspace. */
  private DiskEntry packageOf(DiskEntry entry) {
    for (DiskEntry above = entry; above != null; above = above.parent()) {
      if (manifests.containsKey(above)
          || (workspace != null && Manifests.fileIn(above) != null && workspace.covers(above))) {
        return above;
      }
    }
    return walk.tree.folder();
  }

  /** A path names a folder only if the name before that one fits too. */
  private static boolean hasNameOf(Set<String> strings, DiskEntry folder) {
    for (String string : strings) {
      if (string.contains(folder.name())) {
        List<String> names = List.of(SlashPaths.ofWritten(string).split("/", -1));
        int at = names.indexOf(folder.name());
        if (at == 0
            || (at > 0
                && List.of("", ".", "..", folder.folder().name()).contains(names.get(at - 1)))) {
          return true;
        }
      }
    }
    return false;
  }

  private static void noteStrings(String key, JsonElement value, Manifest into) {
    if (value instanceof JsonObject object && key.equals("scripts")) {
      for (JsonElement line : object.asMap().values()) {
        // What is removed need be no output, and "build" by itself is a script or a tool's command.
        Stream.of(
                Objects.toString(Json.text(line), "")
                    .replaceAll("\\b(rm|rimraf|del(-cli)?) [^&;|]*", "")
                    .split("[\\s=:'\"]+", -1))
            .filter(word -> !word.equals("build"))
            .forEach(into.scriptWords()::add);
      }
    } else if (value instanceof JsonObject object) {
      object.asMap().forEach((inner, each) -> noteStrings(inner, each, into));
    } else if (value instanceof JsonArray array && !key.equals("keywords")) {
      array.forEach(element -> noteStrings(key, element, into));
    } else if (value.isJsonPrimitive() && !key.equals("name")) {
      into.strings().add(value.getAsString());
    }
  }
}
