package jpkg.internal.walker.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.jvm.JarManifest;
import org.apache.commons.io.input.CloseShieldInputStream;

/** What a jar, a jar within a jar, or a folder of the class path holds. */
public final class Library {
  private static final int DEEPEST_NESTING = 3;
  private static final String SERVICES = "META-INF/services/";

  interface Member {
    InputStream open() throws IOException;
  }

  private final String path;
  private final int depth;
  private final List<ClassFile> classes = new ArrayList<>();
  private final List<String> services = new ArrayList<>();
  private final SortedMap<String, String> mavenFiles = new TreeMap<>();
  private final List<Library> nested = new ArrayList<>();
  private JarManifest manifest;
  private boolean isFolder;

  private Library(String path, int depth, JarManifest manifest) {
    this.path = path;
    this.depth = depth;
    this.manifest = manifest;
  }

  /** An empty one, for {@link #add}. */
  static Library folder(String path) {
    var library = new Library(path, 0, JarManifest.empty());
    library.isFolder = true;
    return library;
  }

  static Library jar(String path, Path file, JarManifest manifest) throws IOException {
    return JarFiles.read(
        file,
        jar -> {
          var library = new Library(path, 0, manifest);
          for (ZipEntry entry : Collections.list(jar.entries())) {
            library.add(entry.getName(), () -> jar.getInputStream(entry));
          }
          return library;
        });
  }

  /** Takes in a member, and opens it only if it is of a kind that matters. */
  void add(String name, Member member) throws IOException {
    if (name.endsWith(".class") && !name.endsWith("module-info.class")) {
      ClassFile.parse(name, bytes(member)).ifPresent(classes::add);
    } else if (name.contains(SERVICES) && !name.endsWith("/")) {
      services.add(name.substring(name.lastIndexOf('/') + 1).replace('.', '/'));
      text(member)
          .lines()
          .map(line -> line.replaceFirst("#.*", "").strip().replace('.', '/'))
          .forEach(services::add);
    } else if (name.startsWith("META-INF/maven/") && name.matches(".*/pom\\.(properties|xml)")) {
      mavenFiles.put(name, text(member));
    } else if (!isFolder
        && depth < DEEPEST_NESTING
        && (name.endsWith(".jar") || name.endsWith(".war"))) {
      addNested(name, member);
    }
  }

  private void addNested(String name, Member member) throws IOException {
    var library = new Library(path + "!/" + name, depth + 1, JarManifest.empty());
    try (var zip = new ZipInputStream(member.open(), ISO_8859_1)) {
      Member current = () -> CloseShieldInputStream.wrap(zip);
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        if (JarFiles.isManifest(entry)) {
          library.manifest = JarManifest.parse(bytes(current), library.path);
        }
        library.add(entry.getName(), current);
      }
      nested.add(library);
    } catch (ZipException | EOFException | Failure notAJar) {
      // Then it is a resource like any other.
    }
  }

  private static byte[] bytes(Member member) throws IOException {
    try (InputStream in = member.open()) {
      return in.readNBytes(JarFiles.LARGEST_MEMBER);
    }
  }

  private static String text(Member member) throws IOException {
    return new String(bytes(member), UTF_8);
  }

  /** Where it ships. A nested one follows its jar's path and {@code !/}. */
  String path() {
    return path;
  }

  JarManifest manifest() {
    return manifest;
  }

  boolean isFolder() {
    return isFolder;
  }

  boolean isNested() {
    return depth > 0;
  }

  /** This one, then all within it. */
  Stream<Library> withNested() {
    return Stream.concat(Stream.of(this), nested.stream().flatMap(Library::withNested));
  }

  List<ClassFile> allClasses() {
    return classes;
  }

  /** The classes that this release of Java sees. */
  Collection<ClassFile> classes(int java) {
    int newest = manifest.isMultiRelease() ? java : 0;
    var seen = new LinkedHashMap<String, ClassFile>();
    for (ClassFile file : classes) {
      if (file.release() <= newest) {
        seen.merge(
            file.name(), file, (a, b) -> b.isInPlace() && b.release() >= a.release() ? b : a);
      }
    }
    return seen.values();
  }

  /** The interfaces and providers under {@code META-INF/services}. */
  List<String> services() {
    return services;
  }

  /** The text of each {@code pom.properties} and {@code pom.xml}, by path. */
  SortedMap<String, String> mavenFiles() {
    return mavenFiles;
  }
}
