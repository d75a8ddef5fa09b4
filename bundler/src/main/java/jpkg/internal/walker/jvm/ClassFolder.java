package jpkg.internal.walker.jvm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jpkg.internal.format.container.Containers;
import jpkg.internal.format.container.ReleaseMark;

/** Picks the files that ship from a folder of the class path. */
final class ClassFolder {
  private static final Set<String> VERSION_CONTROL = Set.of(".git", ".hg", ".svn");

  private final Path folder;
  private final Library library;
  private final List<Path> outputs;
  private final SortedMap<String, Path> files = new TreeMap<>();
  private final List<String> secrets = new ArrayList<>();

  ClassFolder(Path folder, Library library, List<Path> outputs) {
    this.folder = folder;
    this.library = library;
    this.outputs = outputs;
  }

  /** By their shipped paths. */
  SortedMap<String, Path> files() {
    return files;
  }

  List<String> secrets() {
    return secrets;
  }

  void takeAll() throws IOException {
    takeAll(folder, new HashSet<>());
  }

  private void takeAll(Path level, Set<Path> above) throws IOException {
    Path real = level.toRealPath();
    if (!above.add(real)) {
      return;
    }
    for (String name : names(level)) {
      Path file = level.resolve(name);
      if (Files.isDirectory(file) && !VERSION_CONTROL.contains(name)) {
        takeAll(file, above);
      } else {
        take(file, name.matches("\\.env(\\..*)?") && !name.matches(".*(example|sample|template)"));
      }
    }
    above.remove(real);
  }

  /**
   * Takes only what these classes name, and what the classes so found name. This is for the folder
   * that the jar lies in, which many manifests name as {@code .}, and which may be anyone's home.
   */
  void takeNamed(List<ClassFile> start) throws IOException {
    SortedSet<String> top = names(folder);
    var seen = new HashSet<String>();
    var classes = new ArrayList<>(start);
    for (int i = 0; i < classes.size(); i++) {
      int known = library.allClasses().size();
      for (String name : filesNamedBy(classes.get(i), top)) {
        if (top.contains(name.split("/", 2)[0])
            && seen.add(name)
            && name.matches("([\\p{L}\\p{N} $_.+@-]+/?)++")
            && !name.contains("..")) {
          take(
              folder.resolve(name),
              name.matches("(?i)(.*/)?\\..*|.*\\.(pem|key|p12|pfx|jks|keystore)"));
        }
      }
      classes.addAll(library.allClasses().subList(known, library.allClasses().size()));
    }
  }

  private static List<String> filesNamedBy(ClassFile file, SortedSet<String> top) {
    var names = new ArrayList<String>();
    file.references().forEach(name -> names.add(name + ".class"));
    for (String text : file.strings()) {
      names.add(text.startsWith("/") ? text.substring(1) : text);
      names.add(text.replace('.', '/') + ".class");
      // A resource bundle, in each of its languages.
      names.add(text.replace('.', '/') + ".properties");
      top.subSet(text + "_", text + "`").stream()
          .filter(name -> name.endsWith(".properties"))
          .forEach(names::add);
    }
    return names;
  }

  private void take(Path file, boolean secret) throws IOException {
    if (!Files.isRegularFile(file) || isOutput(file)) {
      return;
    }
    Path relative = folder.relativize(file);
    String shipped = ClassPath.join(library.path(), relative);
    if (secret) {
      secrets.add(shipped);
    } else {
      files.put(shipped, file);
      library.add(ClassPath.join("", relative), () -> Files.newInputStream(file));
    }
  }

  private boolean isOutput(Path file) throws IOException {
    return outputs.contains(file)
        || file.toString().endsWith(".jpkg-tmp")
        || (Files.size(file) > 1 << 20 && Containers.isPackagedApp(file))
        || ((Files.size(file) > 1 << 20 || Files.exists(file.resolveSibling(ReleaseMark.INDEX)))
            && (file.endsWith("SHA256SUMS") || ReleaseMark.isReleaseFile(file)));
  }

  private static SortedSet<String> names(Path level) throws IOException {
    try (Stream<Path> all = Files.list(level)) {
      return all.map(file -> String.valueOf(file.getFileName()))
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }
}
