package jpkg.internal.walker.jvm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Component;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.jvm.JvmApp;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/** Decides which files of a JVM app ship. */
public final class JarWalker {
  private final ClassPath classPath;
  private final List<Path> outputs;
  private final Map<Path, Library> libraries = new LinkedHashMap<>();
  private final SortedMap<String, ShippedFile> files = new TreeMap<>();
  private final List<Component> components = new ArrayList<>();
  private final SortedSet<String> secrets = new TreeSet<>();
  private final List<Finding> diagnostics;

  private JarWalker(ClassPath classPath, List<Path> outputs) {
    this.classPath = classPath;
    this.outputs = outputs;
    this.diagnostics = new ArrayList<>(classPath.diagnostics());
  }

  /**
   * Walks.
   *
   * @param more further class path entries, relative to {@code folder}
   * @param mainClass takes the place of the manifest's
   * @param outputs the files that the build writes, which never ship
   */
  public static JarWalk walk(
      Path jar, List<String> more, Path folder, @Nullable String mainClass, List<Path> outputs)
      throws IOException {
    return new JarWalker(new ClassPath(jar, more, folder), outputs).walk(mainClass);
  }

  private JarWalk walk(@Nullable String givenMainClass) throws IOException {
    ClassPath.Entry main = classPath.entries().get(0);
    String mainClass =
        Optional.ofNullable(givenMainClass)
            .or(() -> main.manifest().get("Main-Class"))
            .orElseThrow(() -> noMainClass(main));
    for (ClassPath.Entry entry : classPath.entries()) {
      String path = classPath.shippedPath(entry);
      libraries.put(entry.file(), entry.isFolder() ? Library.folder(path) : addJar(entry, path));
    }
    for (ClassPath.Entry entry : classPath.entries()) {
      if (entry.isFolder()) {
        addFolder(entry, main.file().startsWith(entry.file()));
      }
    }
    var app =
        new JvmApp(
            new Shipment(
                classPath.base(),
                classPath.shippedPath(main),
                List.copyOf(files.values()),
                components),
            main.manifest(),
            mainClass.strip().replace('/', '.'),
            classPath.roots().stream().map(classPath::shippedPath).toList(),
            List.copyOf(secrets),
            diagnostics);
    return new JarWalk(app, libraries.values().stream().flatMap(Library::withNested).toList());
  }

  private Library addJar(ClassPath.Entry entry, String path) throws IOException {
    Content content = Content.of(entry.file());
    Library library = Library.jar(path, entry.file(), entry.manifest());
    Optional<String> flaw = entry.manifest().flaw();
    if (flaw.isPresent()) {
      content = JarFiles.withManifest(entry.file(), entry.manifest().mended());
      String cause = "its manifest " + flaw.get() + ", which Java can't read; it ships mended";
      diagnostics.add(Finding.note(DiagnosticId.MANIFEST_MENDED, cause, "").at(path));
    }
    boolean isMain = files.isEmpty();
    Reason reason = isMain ? new Reason(Rule.ENTRY, null, 0, "") : reason(entry);
    files.put(path, new ShippedFile(path, new ShippedFile.Data(content, false), reason, path));
    components.addAll(Coordinates.of(library, isMain));
    return library;
  }

  private void addFolder(ClassPath.Entry entry, boolean holdsTheJar) throws IOException {
    var folder =
        new ClassFolder(entry.file(), Objects.requireNonNull(libraries.get(entry.file())), outputs);
    if (holdsTheJar) {
      folder.takeNamed(
          libraries.values().stream().flatMap(each -> each.allClasses().stream()).toList());
      diagnostics.add(
          Finding.note(
              DiagnosticId.CLASS_PATH_HOLDS_JAR,
              "the jar's own folder is on the class path; only the files in it that a class names ship",
              "Move any others that the app loads to a folder that --class-path names."));
    } else {
      folder.takeAll();
    }
    secrets.addAll(folder.secrets());
    for (Map.Entry<String, Path> file : folder.files().entrySet()) {
      var data = new ShippedFile.Data(Content.of(file.getValue()), false);
      files.putIfAbsent(
          file.getKey(),
          new ShippedFile(file.getKey(), data, reason(entry), components.get(0).root()));
    }
  }

  private Reason reason(ClassPath.Entry entry) {
    return entry.from() == null
        ? new Reason(Rule.CONFIG, null, 0, "--class-path")
        : new Reason(Rule.DEPENDENCY, classPath.shippedPath(entry.from()), 0, entry.spelled());
  }

  private static Failure noMainClass(ClassPath.Entry jar) {
    return new Failure(
        Finding.error(
                DiagnosticId.NO_MAIN_CLASS,
                "its manifest has no Main-Class before its first empty line",
                "Name the class to start with --main-class.")
            .at(jar.file().toString()));
  }
}
