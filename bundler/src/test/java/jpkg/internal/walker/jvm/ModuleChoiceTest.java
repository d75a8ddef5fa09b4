package jpkg.internal.walker.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Jdk;
import jpkg.internal.fetch.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleChoiceTest {
  static final class EmptyApp {
    public static void main(String[] args) {}
  }

  @TempDir Path folder;

  /** Temurin 24 and later are like this, and their jlink fails if it is asked for itself. */
  @Test
  void aJdkWithoutJmodsLeavesJlinkOut() throws IOException {
    Path lib = Files.createDirectories(folder.resolve("jdk/lib"));
    for (String name : List.of("modules", "jrt-fs.jar")) {
      Files.copy(Path.of(System.getProperty("java.home"), "lib", name), lib.resolve(name));
    }
    JdkModules jdk = JdkModules.of(new Jdk("25", Platform.host(), lib.getParent()));

    var all = new ModuleChoice(jdk, emptyApp(), List.of("ALL-MODULE-PATH"), List.of());
    assertThat(all.modules()).contains("jdk.compiler").doesNotContain("jdk.jlink", "jdk.jpackage");
    assertThat(all.diagnostics()).map(Finding::severity).containsOnly(Finding.Severity.NOTE);

    var named = new ModuleChoice(jdk, emptyApp(), List.of("jdk.jlink"), List.of());
    assertThat(named.modules()).doesNotContain("jdk.jlink");
    assertThat(named.diagnostics())
        .map(each -> each.severity() + " " + each.id())
        .containsExactly("WARNING tool-left-out");
  }

  private ClassGraph emptyApp() throws IOException {
    Path jar = folder.resolve("app.jar");
    String file = EmptyApp.class.getName().replace('.', '/') + ".class";
    try (var out = new JarOutputStream(Files.newOutputStream(jar));
        var in = ModuleChoiceTest.class.getResourceAsStream("/" + file)) {
      out.putNextEntry(new JarEntry(file));
      in.transferTo(out);
    }
    JarWalk walk = JarWalker.walk(jar, List.of(), folder, EmptyApp.class.getName(), List.of());
    return new ClassGraph(walk, Runtime.version().feature());
  }
}
