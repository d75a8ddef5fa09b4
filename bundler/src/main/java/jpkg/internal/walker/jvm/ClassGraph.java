package jpkg.internal.walker.jvm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.jvm.JvmApp;

/** An app's classes as one release of Java sees them, and how they reach each other. */
public final class ClassGraph {
  /** Beyond this, a class-data archive takes longer to make than it is worth. */
  private static final int MOST_PRELOADED = 4000;

  private final JvmApp app;
  private final List<Library> libraries;
  private final int java;
  private final Map<String, ClassFile> classes = new LinkedHashMap<>();
  private final Set<String> archivable = new HashSet<>();
  private final List<String> services = new ArrayList<>();

  public ClassGraph(JarWalk walk, int java) {
    this.app = walk.app();
    this.libraries = walk.libraries();
    this.java = java;
    // The JVM archives no class from a folder, nor from what follows one.
    boolean afterFolder = false;
    for (Library library : libraries) {
      afterFolder |= library.isFolder();
      services.addAll(library.services());
      for (ClassFile file : library.classes(java)) {
        boolean first = classes.putIfAbsent(file.name(), file) == null;
        if (first && !afterFolder && !library.isNested() && file.isInPlace()) {
          archivable.add(file.name());
        }
      }
    }
  }

  public Collection<ClassFile> classes() {
    return classes.values();
  }

  /** The interfaces and providers under {@code META-INF/services}. */
  public List<String> services() {
    return services;
  }

  /** Whether it is in the package of the class that starts the app, or below it. */
  public boolean isOwn(ClassFile file) {
    List<String> entries = app.entryClasses();
    String home = ClassFile.packageOf(entries.get(entries.size() - 1));
    return home.isEmpty() ? !file.name().contains("/") : file.name().startsWith(home + "/");
  }

  /** The classes that a start may load, the nearest first, for a class-data archive. */
  public List<String> preloaded(Predicate<String> inRuntime) {
    return reached(true).stream()
        .filter(name -> archivable.contains(name) || inRuntime.test(name))
        .limit(MOST_PRELOADED)
        .toList();
  }

  /** Warns if the main class links to a class that neither ships nor is in the runtime. */
  public Optional<Finding> checkLinks(Predicate<String> inRuntime) {
    return app.entryClasses().stream()
        .filter(classes::containsKey)
        .flatMap(name -> Objects.requireNonNull(classes.get(name)).references().stream())
        .filter(name -> !classes.containsKey(name) && !inRuntime.test(name))
        .findFirst()
        .map(
            name ->
                Finding.warning(
                        DiagnosticId.MISSING_CLASS,
                        "the main class uses " + dotted(name) + ", which is not on the class path",
                        "Name the app's dependencies with --class-path.")
                    .at(app.shipment().entry()));
  }

  /** What would keep the app from starting on this release. */
  public List<Finding> check(boolean previewEnabled) {
    var found = new ArrayList<Finding>();
    checkMainClass().ifPresent(error -> found.add(error.at(app.shipment().entry())));
    Set<String> linked = reached(false);
    for (Library library : libraries) {
      Collection<ClassFile> all = library.classes(java);
      List<ClassFile> unloadable =
          all.stream()
              .filter(
                  file ->
                      file.java() > java
                          || (file.preview() && (file.java() < java || !previewEnabled)))
              .toList();
      if (!unloadable.isEmpty()) {
        // A library may hold a few classes for later releases, and load them only there.
        boolean optional =
            unloadable.size() * 10 < all.size()
                && unloadable.stream()
                    .noneMatch(file -> linked.contains(file.name()) || isOwn(file));
        found.add(cannotLoad(unloadable.get(0), optional).at(library.path()));
      }
    }
    return found;
  }

  private Optional<Finding> checkMainClass() {
    ClassFile main = classes.get(app.entryClasses().get(0));
    if (main != null && main.isInPlace() && main.mayStart()) {
      return Optional.empty();
    }
    String why =
        main == null || !main.isInPlace() ? " is not on the class path" : " has no main method";
    return Optional.of(
        Finding.error(
            DiagnosticId.BAD_MAIN_CLASS,
            "the main class " + app.mainClass() + why,
            "Give --main-class its full name, as in com.example.Main, and --class-path its jar."));
  }

  private Finding cannotLoad(ClassFile file, boolean optional) {
    String cause =
        dotted(file.name())
            + (file.preview() ? " needs the preview features of Java " : " is compiled for Java ")
            + file.java()
            + ", and the runtime is Java "
            + java;
    String fix =
        file.java() == java
            ? "Add --options=--enable-preview."
            : "Build with a JDK " + file.java() + ", named by JAVA_HOME or --runtime.";
    return optional
        ? Finding.warning(DiagnosticId.CLASS_TOO_NEW, cause + "; nothing links to that class", fix)
        : Finding.error(DiagnosticId.CLASS_TOO_NEW, cause, fix);
  }

  /** Breadth first. Names of classes that do not ship, such as the JDK's, are among them. */
  private Set<String> reached(boolean byReflectionToo) {
    var found = new LinkedHashSet<>(app.entryClasses());
    if (byReflectionToo) {
      services.stream().filter(classes::containsKey).forEach(found::add);
    }
    for (var queue = new ArrayDeque<>(found); !queue.isEmpty(); ) {
      ClassFile file = classes.get(queue.remove());
      if (file != null) {
        file.references().stream().filter(found::add).forEach(queue::add);
        if (byReflectionToo) {
          file.namedClasses().stream()
              .filter(classes::containsKey)
              .filter(found::add)
              .forEach(queue::add);
        }
      }
    }
    return found;
  }

  private static String dotted(String name) {
    return name.replace('/', '.');
  }
}
