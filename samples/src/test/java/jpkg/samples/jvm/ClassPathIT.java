package jpkg.samples.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Apps in every layout that {@code java} starts run packaged, once their files are gone. */
class ClassPathIT {
  private static final String MAIN =
      """
      package shop;

      class Main {
        public static void main(String[] args) throws Exception {
          System.out.println(lib.Release.name());
          java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run);
          for (String name : new String[] {"/shop.properties", "/beside.txt"}) {
            var in = Main.class.getResourceAsStream(name);
            System.out.println(in == null ? "none" : new String(in.readAllBytes()));
          }
        }
      }
      """;

  private static final String PLUGIN =
      """
      package lib;

      class Plugins {
        public static class Colour implements Runnable {
          public void run() { System.out.println(java.awt.Color.ORANGE); }
        }
      }
      """;

  private static Map<String, byte[]> classes;

  @TempDir Path scratch;

  @BeforeAll
  static void compile() throws IOException {
    classes = Jar.compile(MAIN, PLUGIN, release("base"));
  }

  @Test
  void manifestClassPath() throws IOException {
    Path jar = shop(scratch.resolve("project"));
    String expected = java("-jar", jar);
    assertThat(expected).isEqualTo("17\njava.awt.Color[r=255,g=200,b=0]\nconfigured\nbeside\n");
    Path app = Jvm.build(jar, scratch.resolve("shop"));
    assertThat(runAlone(app)).isEqualTo(expected);
    assertThat(Jvm.inspect(app, "--list"))
        .contains("bin/beside.txt")
        .doesNotContain("diary", ".env");
    assertThat(Jvm.inspect(app, "--why", "my libs/plugin.jar"))
        .containsSubsequence("shop-2.0.jar", "core.jar", "plugin.jar");
    assertThat(Jvm.inspect(app, "--licenses")).contains("Terms of the core", "Classpath");
  }

  @Test
  void outputsAreNamedArchivedAndReproducibleAsNodeAppsAre() throws IOException {
    var sums = new ArrayList<String>();
    for (String language : List.of("en", "tr")) {
      Path folder = scratch.resolve("for " + language);
      Command build = Jvm.jpkg("build", shop(folder), "--targets", "host", "--archive").in(folder);
      if (language.equals("tr")) {
        build
            .env("JPKG_CACHE", scratch.resolve("empty"))
            .env("TZ", "Asia/Tokyo")
            .env("JPKG_JAVA_OPTIONS", "-Duser.language=tr");
      }
      build.run().succeeded();
      assertThat(
              Files.readString(folder.resolve("shop-2.0"), ISO_8859_1).contains(scratch.toString()))
          .isFalse();
      sums.add(Files.readString(folder.resolve("SHA256SUMS")));
    }
    assertThat(sums.get(0)).contains("shop-2.0.tar.gz").isEqualTo(sums.get(1));
  }

  @Test
  void classPathAndMainClassFlags() throws IOException {
    Path jar =
        Jar.with("Add-Opens: java.base/java.lang")
            .classes(classes, "shop")
            .writeTo(scratch.resolve("project/app/thin.jar"));
    core().writeTo(scratch.resolve("project/private-name/core.jar"));
    plugin().writeTo(scratch.resolve("project/private-name/plugin.JAR"));
    Txtar.write(scratch.resolve("project/conf"), "-- shop.properties --\nconfigured\n");
    String more = scratch.resolve("project/private-name/*") + ":" + scratch.resolve("project/conf");
    String expected = java("-cp", jar + ":" + more, "shop.Main");
    Path app =
        Jvm.build(
            jar,
            scratch.resolve("shop"),
            "--main-class",
            "shop.Main",
            "--class-path",
            more,
            "--compress",
            "zstd");
    assertThat(runAlone(app)).contains("Color", "configured").isEqualTo(expected);
    assertThat(Files.readString(app, ISO_8859_1).contains("private-name")).isFalse();
  }

  @Test
  void springBootsNestedJars() throws IOException {
    Jar boot =
        Jar.with(
            "Main-Class: org.springframework.boot.loader.launch.JarLauncher",
            "Start-Class: shop.Main");
    try (var loader = new ZipFile(Jvm.SPRING_LOADER.toFile())) {
      for (ZipEntry entry : Collections.list(loader.entries())) {
        if (entry.getName().matches("org/.*|META-INF/services/.*")) {
          boot.add(entry.getName(), loader.getInputStream(entry).readAllBytes());
        }
      }
    }
    Path jar =
        boot.text("BOOT-INF/classes/", "")
            .add("BOOT-INF/classes/shop/Main.class", classes.get("shop/Main.class"))
            .add("BOOT-INF/lib/core-1.2.jar", core().bytes())
            .add("BOOT-INF/lib/plugin-3.1.jar", plugin().bytes())
            .add(
                "BOOT-INF/lib/spring-boot-loader-3.5.16.jar", Files.readAllBytes(Jvm.SPRING_LOADER))
            .add("BOOT-INF/lib/spring-boot-lookalike-1.0.jar", Jar.with().bytes())
            .writeTo(scratch.resolve("project/boot.jar"));
    String expected = java("-jar", jar);
    Path app = Jvm.build(jar, scratch.resolve("shop"));
    assertThat(runAlone(app)).contains("17\n", "Color").isEqualTo(expected);
    assertThat(Jvm.inspect(app, "--sbom"))
        .contains("pkg:maven/org.example/core@1.2", "pkg:generic/plugin@3.1")
        .contains(
            "pkg:maven/org.springframework.boot/spring-boot-loader@3.5.16",
            "pkg:generic/spring-boot-lookalike@1.0");
    assertThat(Jvm.inspect(app, "--licenses")).contains("Terms of the core");
  }

  @Test
  void aManifestThatJavaCannotReadIsMended() throws IOException {
    core().writeTo(scratch.resolve("project/bibliothèque.jar"));
    Path jar =
        new Jar()
            .text(
                "META-INF/MANIFEST.MF",
                "\uFEFFmain-class:shop.Main \r\nClass-Path: biblio\r\n thèque.jar")
            .classes(classes, "shop")
            .writeTo(scratch.resolve("project/Shop.JAR"));
    assertThat(runAlone(Jvm.build(jar, scratch.resolve("shop")))).isEqualTo("17\nnone\nnone\n");
  }

  @Test
  void theSample() throws IOException {
    String source = Files.readString(Jpkg.ROOT.resolve("samples/jvm/Receipt.java"));
    Path jar =
        Jar.with("Main-Class: Receipt")
            .classes(Jar.compile(source), "")
            .writeTo(scratch.resolve("project/receipt.jar"));
    assertThat(runAlone(Jvm.build(jar, scratch.resolve("receipt")), "en-GB", 1200, 34.5))
        .isEqualTo("£1,234.50\n");
  }

  private static Path shop(Path project) throws IOException {
    Txtar.write(
        project, "-- conf/.env --\nsecret\n-- conf/empty --\n-- bin/diary.txt --\nprivate\n");
    Files.writeString(project.resolve("conf/shop.properties"), "configured");
    Files.writeString(project.resolve("bin/beside.txt"), "beside");
    core("Class-Path: plugin.jar optional.jar").writeTo(project.resolve("my libs/core.jar"));
    plugin().writeTo(project.resolve("my libs/plugin.jar"));
    return Jar.with(
            "Main-Class: shop.Main", "Class-Path: ../my%20libs/core.jar ../conf/ . diary.txt")
        .classes(classes, "shop")
        .writeTo(project.resolve("bin/shop-2.0.jar"));
  }

  private static Jar core(String... manifest) throws IOException {
    byte[] for17 = Jar.compile(release("17")).get("lib/Release.class");
    return Jar.with("Multi-Release: true", String.join("\n", manifest))
        .classes(classes, "lib/Release")
        .add("META-INF/versions/17/lib/Release.class", for17)
        .add("META-INF/versions/99/lib/Release.class", Jar.forRelease(99, for17))
        .pom("org.example", "core", "1.2")
        .text("META-INF/LICENSE", "Terms of the core");
  }

  private static Jar plugin() {
    return new Jar()
        .classes(classes, "lib/Plugins")
        .text("META-INF/services/java.lang.Runnable", "# Colours\r\nlib.Plugins$Colour\r\n");
  }

  private static String release(String name) {
    return "package lib; public class Release { public static String name() { return \""
        + name
        + "\"; } }";
  }

  private String java(Object... args) throws IOException {
    return Sandbox.in(scratch).command(Jvm.JAVA, args).run().succeeded().out();
  }

  private String runAlone(Path app, Object... args) throws IOException {
    Trees.delete(scratch.resolve("project"));
    Result result = Sandbox.in(scratch).command(app, args).run().succeeded();
    assertThat(result.err()).isEmpty();
    return result.out();
  }
}
