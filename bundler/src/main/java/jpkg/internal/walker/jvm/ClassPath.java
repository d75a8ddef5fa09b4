package jpkg.internal.walker.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.jvm.JarManifest;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** The jars and folders that Java would search, in its order, and the place where each ships. */
final class ClassPath {
  /**
   * A jar or a folder.
   *
   * @param from the entry whose manifest names it
   * @param spelled as the manifest has it
   * @param group the entries that find each other by relative paths, and so keep their layout
   */
  record Entry(Path file, JarManifest manifest, @Nullable Entry from, String spelled, int group) {
    boolean isFolder() {
      return Files.isDirectory(file);
    }
  }

  private final Map<Path, Entry> entries = new LinkedHashMap<>();
  private final List<Entry> roots = new ArrayList<>();

  /** For each group, the folder that holds all of it. */
  private final List<Path> bases = new ArrayList<>();

  private final List<Finding> diagnostics = new ArrayList<>();

  /** Each of {@code more} is a jar, a folder, or a folder's jars as {@code lib/*}. */
  ClassPath(Path jar, List<String> more, Path folder) throws IOException {
    addRoot(jar, null, "");
    for (String spelled : more) {
      for (Path file : expand(spelled, folder)) {
        addRoot(file, null, "");
      }
    }
  }

  /** The main jar comes first. */
  List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  /** The entries that the JVM must be told of. It finds the others through their manifests. */
  List<Entry> roots() {
    return roots;
  }

  List<Finding> diagnostics() {
    return diagnostics;
  }

  Path base() {
    return bases.get(0);
  }

  /** What lies outside the main jar's tree gets a place that says nothing of this machine. */
  String shippedPath(Entry entry) {
    Path own = bases.get(entry.group());
    return own.startsWith(base())
        ? join("", base().relativize(entry.file()))
        : join("class-path/" + entry.group(), own.relativize(entry.file()));
  }

  static String join(String folder, Path relative) {
    String tail = SlashPaths.of(relative);
    return folder.isEmpty() || tail.isEmpty() ? folder + tail : folder + "/" + tail;
  }

  private static List<Path> expand(String spelled, Path folder) throws IOException {
    boolean wildcard = spelled.matches("(.*[/\\\\])?\\*");
    Path file = folder.resolve(wildcard ? spelled.substring(0, spelled.length() - 1) : spelled);
    if (!Files.exists(file)) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.MISSING_CLASS_PATH, "there is no such file", "Mend --class-path.")
              .at(file.toString()));
    }
    if (!wildcard) {
      return List.of(file);
    }
    try (Stream<Path> all = Files.list(file)) {
      return all.filter(each -> each.toString().matches("(?s).*\\.(jar|JAR)"))
          .sorted(Comparator.comparing(Path::toString))
          .toList();
    }
  }

  /** Java follows links in what it is told of, and none in what a manifest names. */
  private void addRoot(Path given, @Nullable Entry from, String spelled) throws IOException {
    Path file = given.toRealPath();
    if (!entries.containsKey(file)) {
      bases.add(Files.isDirectory(file) ? file : parent(file));
      Entry root = entry(file, from, spelled, roots.size());
      roots.add(root);
      add(root);
    }
  }

  private void add(Entry entry) throws IOException {
    entries.put(entry.file(), entry);
    while (!entry.file().startsWith(bases.get(entry.group()))) {
      bases.set(entry.group(), parent(bases.get(entry.group())));
    }
    for (String spelled : entry.manifest().words("Class-Path")) {
      Path named = pathOf(spelled);
      Path file = named == null ? null : entry.file().resolveSibling(named).normalize();
      if (named == null || file == null || !Files.exists(file)) {
        reportAbsent(entry, spelled);
        continue;
      }
      // Maven lists poms here, and people list settings. Java can load from neither.
      boolean isLoadable = Files.isDirectory(file) || JarFiles.isMeantAsJar(file);
      if (isLoadable && named.getRoot() != null) {
        addRoot(file, entry, spelled);
      } else if (isLoadable && !entries.containsKey(file)) {
        add(entry(file, entry, spelled, entry.group()));
      }
    }
  }

  private static Entry entry(Path file, @Nullable Entry from, String spelled, int group)
      throws IOException {
    var manifest = Files.isDirectory(file) ? JarManifest.empty() : JarFiles.manifest(file);
    return new Entry(file, manifest, from, spelled, group);
  }

  /** A manifest names its class path by URLs. */
  private static @Nullable Path pathOf(String url) {
    try {
      return url.startsWith("file:/")
          ? Path.of(URI.create(url))
          : Path.of(URLDecoder.decode(url.replaceFirst("^file:", "").replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }

  /** Java passes over it. Libraries name optional jars in this way, so only the app's is news. */
  private void reportAbsent(Entry entry, String spelled) {
    if (entry.equals(roots.get(0))) {
      diagnostics.add(
          Finding.warning(
                  DiagnosticId.MISSING_CLASS_PATH,
                  "its Class-Path names " + spelled + ", which is not there",
                  "Put it beside the jar. Class-Path takes no wildcard, and a space is %20.")
              .at(entry.file().toString()));
    }
  }

  private static Path parent(Path file) {
    return Objects.requireNonNull(file.getParent());
  }
}
