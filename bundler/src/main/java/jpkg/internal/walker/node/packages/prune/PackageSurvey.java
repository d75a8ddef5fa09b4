package jpkg.internal.walker.node.packages.prune;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.scan.Script;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.SlashPaths;

/** What the code of one package gives away about the files that it needs. */
final class PackageSurvey {
  private static final long LARGEST_SCRIPT = 48 << 20;

  /** The files that its entry points are, or that its code loads or names. */
  final NavigableSet<String> used = new TreeSet<>();

  /** The names between slashes, in its strings other than specifiers. */
  final Set<String> words = new HashSet<>();

  /** The endings of clutter that those strings have. */
  final Set<String> endings = new HashSet<>();

  /** What it loads from other packages. */
  final Set<String> specifiers = new HashSet<>();

  private final NavigableMap<String, Content> files;
  private final String root;
  private final NodeApp app;
  private final Set<String> scripts = new HashSet<>();
  private final ArrayDeque<String> unread = new ArrayDeque<>();
  private boolean locatesItself;

  /** Reads the scripts among the files, which are keyed by their paths in the package. */
  PackageSurvey(NavigableMap<String, Content> files, String root, NodeApp app) {
    this.root = root;
    this.app = app;
    this.files = files;
    for (String path : files.keySet()) {
      if (!Clutter.includes(path) && isScript(path)) {
        enqueue(path);
      }
    }
    entryPoints();
    while (!unread.isEmpty()) {
      read(unread.remove());
    }
  }

  /** Code that never asks where it is can't build a path to its files. */
  boolean locatesItself() {
    return locatesItself;
  }

  boolean loadsFrom(String folder) {
    String next = used.ceiling(folder + "/");
    return next != null && next.startsWith(folder + "/");
  }

  boolean hasCode() {
    return !scripts.isEmpty();
  }

  private static boolean isScript(String path) {
    return path.endsWith(".js")
        || path.endsWith(".cjs")
        || path.endsWith(".mjs")
        || (path.endsWith(".ts") && !path.endsWith(".d.ts"));
  }

  private void entryPoints() {
    Content manifest = files.get(PackageJson.FILE_NAME);
    try {
      List<String> paths =
          manifest == null ? List.of() : PackageJson.parse(bytes(manifest), "").entryPoints();
      for (String path : paths) {
        int star = path.indexOf('*');
        if (star < 0) {
          load(SlashPaths.join("", path));
        } else if (path.lastIndexOf('/', star) > 1) {
          loadAll(SlashPaths.join("", path.substring(0, path.lastIndexOf('/', star))) + "/");
        }
      }
    } catch (Failure broken) {
      used.addAll(files.keySet());
    }
  }

  private void enqueue(String script) {
    if (scripts.add(script)) {
      unread.add(script);
    }
  }

  private void load(String path) {
    for (String ending : List.of("", ".js", ".json", "/index.js")) {
      String file = path + ending;
      if (files.containsKey(file)) {
        used.add(file);
        if (isScript(file) || file.lastIndexOf('.') <= file.lastIndexOf('/')) {
          enqueue(file);
        }
      }
    }
  }

  private void loadAll(String prefix) {
    for (String path : files.subMap(prefix, prefix + Character.MAX_VALUE).keySet()) {
      if (Clutter.ending(path) == null) {
        load(path);
      }
    }
  }

  private void read(String script) {
    Content content = files.get(script);
    if (content == null || content.size() > LARGEST_SCRIPT) {
      used.addAll(files.keySet());
      return;
    }
    Script read;
    try {
      read = app.scriptAt(SlashPaths.join(root, script), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String folder = script.substring(0, script.lastIndexOf('/') + 1);
    var loaded = new HashSet<String>();
    for (Reference reference : read.references()) {
      note(folder, reference);
      if (reference.kind() == Kind.REQUIRE || reference.kind() == Kind.IMPORT) {
        loaded.add(reference.text());
      }
    }
    locatesItself |= read.locatesItself();
    for (String string : read.strings()) {
      if (!loaded.contains(string) && !string.contains("://") && !string.contains(" ")) {
        words.addAll(List.of(SlashPaths.ofWritten(string).split("/", -1)));
        String ending = Clutter.ending(string.equals(".map") ? "js.map" : string);
        if (ending != null) {
          endings.add(ending);
        }
      }
    }
  }

  private void note(String folder, Reference reference) {
    String text = reference.text();
    if (!Resolver.isRelative(text)) {
      specifiers.add(text);
      return;
    }
    String path = SlashPaths.join(folder, text);
    if (reference.kind() != Kind.COMPUTED) {
      load(path);
    } else if (!path.isEmpty()) {
      loadAll(text.endsWith("/") ? path + "/" : path);
    }
  }

  private static byte[] bytes(Content content) {
    try {
      return content.readAll();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
