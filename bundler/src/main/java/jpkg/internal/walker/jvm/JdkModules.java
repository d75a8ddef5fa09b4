package jpkg.internal.walker.jvm;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Jdk;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

/** The modules of a JDK, of any release and platform, and the packages in each. */
public final class JdkModules {
  private final SortedSet<String> names = new TreeSet<>();
  private final Map<String, String> byPackage = new HashMap<>();
  private List<String> unlinkable = List.of();

  private JdkModules() {}

  public static JdkModules of(Jdk jdk) throws IOException {
    var modules = new JdkModules();
    Optional<Path> jmods = jdk.jmods();
    if (jmods.isPresent()) {
      for (Path file : list(jmods.get())) {
        if (file.toString().endsWith(".jmod")) {
          modules.add(descriptorIn(file));
        }
      }
      return modules;
    }
    modules.unlinkable = List.of("jdk.jlink", "jdk.jpackage");
    var settings = Map.of("java.home", jdk.home().toString());
    try (FileSystem image = FileSystems.newFileSystem(URI.create("jrt:/"), settings)) {
      for (Path module : list(image.getPath("/modules"))) {
        modules.add(Files.readAllBytes(module.resolve("module-info.class")));
      }
    }
    return modules;
  }

  SortedSet<String> names() {
    return names;
  }

  /** A JDK without jmods refuses to put jlink, and what needs it, in another image. */
  List<String> unlinkable() {
    return unlinkable;
  }

  /** The module whose package this class, spelled with slashes, would be in. */
  Optional<String> moduleOf(String className) {
    return Optional.ofNullable(byPackage.get(ClassFile.packageOf(className)));
  }

  public boolean holds(String className) {
    return moduleOf(className).isPresent();
  }

  private static byte[] descriptorIn(Path jmod) throws IOException {
    try (var zip = new ZipFile(jmod.toFile())) {
      ZipEntry entry = zip.getEntry("classes/module-info.class");
      if (entry == null) {
        throw new ZipException("it describes no module");
      }
      return zip.getInputStream(entry).readAllBytes();
    } catch (ZipException e) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.UNUSABLE_JDK,
                  "it is damaged: " + e.getMessage(),
                  "Install the JDK again.")
              .at(jmod.toString()));
    }
  }

  private void add(byte[] descriptor) {
    var visitor =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public ModuleVisitor visitModule(String module, int access, String version) {
            names.add(module);
            return new ModuleVisitor(Opcodes.ASM9) {
              @Override
              public void visitPackage(String name) {
                byPackage.put(name, module);
              }

              @Override
              public void visitExport(String name, int flags, String... readers) {
                visitPackage(name);
              }
            };
          }
        };
    ClassFile.reader(descriptor).accept(visitor, 0);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.sorted().toList();
    }
  }
}
