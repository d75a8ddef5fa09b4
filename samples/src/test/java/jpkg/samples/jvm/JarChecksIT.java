package jpkg.samples.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jpkg.api.BuildResult;
import jpkg.api.Diagnostic;
import jpkg.api.Jpkg;
import jpkg.api.JpkgException;
import jpkg.samples.harness.Sandbox;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a build says of jars and flags that can't work. */
class JarChecksIT {
  private static final int JAVA = Runtime.version().feature();
  private static Map<String, byte[]> classes;

  @TempDir Path scratch;

  @BeforeAll
  static void compile() throws IOException {
    classes =
        Jar.compile(
            "package app; class Main { public static void main(String[] a) { new lib.Used(); } }",
            "package lib; public class Used {}",
            "package lib; class Later {} class A {} class B {} class C {} class D {} class E {}"
                + " class F {} class G {} class H {} class I {}");
  }

  @Test
  void aDryRunListsTheFilesAndWritesNothing() throws IOException {
    BuildResult plan = of(app()).targets("linux", "macos", "win").dryRun(true).build();
    assertThat(plan.executables())
        .extracting(each -> each.path().getFileName().toString())
        .containsExactly("app-linux", "app-macos", "app-win.exe");
    assertThat(plan.executables().get(0).files())
        .extracting(BuildResult.PackedFile::path)
        .containsExactly("app.jar");
    assertThat(plan.diagnostics()).isEmpty();
    assertThat(scratch.toFile().list()).containsExactly("app.jar");
  }

  @Test
  void inputsThatAreNoJars() throws IOException {
    assertFails("missing-input", of(scratch.resolve("absent.jar")));
    byte[] whole = app().bytes();
    for (byte[] bytes :
        List.of(new byte[0], "<html>".getBytes(UTF_8), Arrays.copyOf(whole, whole.length / 2))) {
      assertFails("bad-jar", of(Files.write(scratch.resolve("app.jar"), bytes)));
    }
  }

  @Test
  void mainClasses() throws IOException {
    assertFails("no-main-class", of(new Jar().classes(classes, "")));
    assertFails("no-main-class", of(Jar.with("", "Main-Class: app.Main").classes(classes, "")));
    assertFails("bad-main-class", of(app()).mainClass("Main"));
    assertFails("bad-main-class", of(app()).mainClass("lib.Used"));
  }

  @Test
  void manifests() throws IOException {
    assertThat(assertFails("bad-manifest", of(Jar.with("Class-Path: a.jar", "b.jar"))))
        .contains("line 3");
    byte[] utf16 = "Main-Class: app.Main\r\n".getBytes(StandardCharsets.UTF_16);
    assertThat(assertFails("bad-manifest", of(new Jar().add("META-INF/MANIFEST.MF", utf16))))
        .contains("UTF-8");
  }

  @Test
  void missingParts() throws IOException {
    assertFails("missing-class-path", of(app()).classPath(scratch.resolve("absent.jar")));
    assertThat(idsOf(of(app("Class-Path: absent.jar")).dryRun(true)))
        .containsExactly("missing-class-path");
    assertThat(idsOf(of(Jar.with("Main-Class: app.Main").classes(classes, "app"))))
        .contains("missing-class");
  }

  @Test
  void classesNewerThanTheRuntime() throws IOException {
    String cause =
        assertFails(
            "class-too-new",
            of(app().add("lib/Used.class", Jar.forRelease(99, classes.get("lib/Used.class")))));
    assertThat(cause).contains("lib.Used", "Java 99", "Java " + JAVA);
    byte[] later = Jar.forRelease(JAVA + 1, classes.get("lib/Later.class"));
    assertFails(
        "class-too-new",
        of(app().add("lib/new.jar", new Jar().add("lib/Later.class", later).bytes())));
    assertThat(idsOf(of(app().add("lib/Later.class", later)).dryRun(true)))
        .containsExactly("class-too-new");
  }

  @Test
  void previewFeatures() throws IOException {
    byte[] main =
        ByteBuffer.wrap(Jar.forRelease(JAVA, classes.get("app/Main.class")))
            .putShort(4, (short) -1)
            .array();
    Jpkg build = of(app().add("app/Main.class", main));
    assertFails("class-too-new", build);
    assertThat(idsOf(build.options("enable-preview").dryRun(true))).isEmpty();
  }

  @Test
  void flags() throws IOException {
    Jpkg build = of(app());
    assertFails("unknown-module", build.addModules("java.desktpo"));
    assertFails("bad-options", build.options("-XX:+NoSuchFlag"));
    assertFails("usage", build.options("expose-gc"));
    assertFails("usage", build.options("-jar"));
    assertFails("usage", build.prune(true));
    assertFails("unusable-jdk", build.runtimes(scratch.resolve("absent")));
    assertFails("unusable-jdk", build.runtimes(scratch));
    assertFails("offline", build.targets("macos-x64", "linux-arm64"));
    assertFails("output-is-input", build.output(scratch.resolve("app.jar")));
  }

  @Test
  void whatWorksOnlyInPart() throws IOException {
    assertThat(idsOf(of(app("Class-Path: .")).dryRun(true)))
        .containsExactly("class-path-holds-jar");
    assertThat(idsOf(of(app()).compress(Jpkg.Compression.GZIP).dryRun(true)))
        .containsExactly("compress-unused");
    assertThat(idsOf(of(app()).targets("node24-win").dryRun(true))).containsExactly("node-unused");
    byte[] unended = "Main-Class: app.Main".getBytes(UTF_8);
    assertThat(
            idsOf(
                of(new Jar().add("META-INF/MANIFEST.MF", unended).classes(classes, ""))
                    .dryRun(true)))
        .containsExactly("manifest-mended");
    assertThat(idsOf(of(app()).options("-javaagent:agent.jar"))).contains("agent-not-shipped");
    Path more = new Jar().classes(classes, "lib").writeTo(scratch.resolve("more.jar"));
    assertThat(idsOf(of(app("Launcher-Agent-Class: app.Main")).classPath(more).dryRun(true)))
        .containsExactly("agent-not-started");
  }

  @Test
  void aStrictBuildPassesOnceItsWarningIsAccepted() throws IOException {
    Jpkg build = of(app("Class-Path: absent.jar")).dryRun(true).strict(true);
    assertFails("strict", build);
    assertThat(idsOf(build.allow("missing-class-path"))).isEmpty();
  }

  @Test
  void aJlinkThatFailsIsQuoted() throws IOException {
    assertThat(assertFails("jlink-failed", withJlink("echo 'Error: hashes differ'; exit 1")))
        .contains("hashes differ");
  }

  @Test
  void aRuntimeThatLinksALibraryOutsideItself() throws IOException {
    var machO = ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);
    machO.putInt(0xfeedfacf).putInt(16, 1).putInt(20, 96).position(32);
    machO.putInt(12).putInt(96).putInt(24).put(56, "/opt/libfreetype.dylib".getBytes(UTF_8));
    Path library = Files.write(scratch.resolve("libfont.dylib"), machO.array());
    assertThat(idsOf(withJlink("mkdir image && cp '" + library + "' image")))
        .containsExactly("jdk-not-self-contained");
  }

  @Test
  void addedModulesShip() throws IOException {
    Path app = scratch.resolve("app");
    String modules =
        "package app; class Main { public static void main(String[] a) { System.out.print(ModuleLayer.boot().modules()); } }";
    of(Jar.with("Main-Class: app.Main").classes(Jar.compile(modules), ""))
        .addModules("java.desktop")
        .build();
    assertThat(Sandbox.in(scratch).command(app).run().out())
        .contains("java.desktop")
        .doesNotContain("jdk.compiler");
  }

  /** A build with this JDK, but for a script in the place of its jlink. */
  private Jpkg withJlink(String script) throws IOException {
    Path jdk = scratch.resolve("jdk");
    Path bin = Files.createDirectories(jdk.resolve("bin"));
    for (String part : List.of("release", "jmods", "lib", "bin/java")) {
      Files.createSymbolicLink(jdk.resolve(part), Jvm.HOME.resolve(part));
    }
    Files.writeString(bin.resolve("jlink"), "#!/bin/sh\n" + script).toFile().setExecutable(true);
    String cache = scratch.resolve("cache").toString();
    return of(app())
        .runtimes(jdk)
        .environment(Map.of("JPKG_CACHE", cache, "PATH", System.getenv("PATH")));
  }

  private static Jar app(String... manifest) {
    return Jar.with("Main-Class: app.Main", String.join("\n", manifest)).classes(classes, "");
  }

  private Jpkg of(Jar jar) throws IOException {
    return of(jar.writeTo(scratch.resolve("app.jar")));
  }

  private Jpkg of(Path jar) {
    return Jpkg.of(jar).targets("host").output(scratch.resolve("app")).offline(true);
  }

  private static List<String> idsOf(Jpkg build) {
    return build.build().diagnostics().stream().map(Diagnostic::id).toList();
  }

  /** Gives the message. */
  private String assertFails(String id, Jpkg build) {
    JpkgException failure = catchThrowableOfType(JpkgException.class, build::build);
    assertThat(failure).isNotNull();
    assertThat(failure.diagnostics())
        .filteredOn(each -> each.severity() == Diagnostic.Severity.ERROR)
        .extracting(Diagnostic::id)
        .containsOnly(id);
    assertThat(scratch.resolve("app")).doesNotExist();
    return failure.getMessage();
  }
}
