package jpkg.samples.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell launcher, on machines and caches in every state. */
class JvmLauncherIT {
  private static final String BAKED = "it's \"$(touch x)\" `id` \\ *,DC=more";

  @TempDir static Path shared;
  private static Path jar;
  private static Path app;

  /** A machine on which the app has started before. */
  private static Sandbox warm;

  @TempDir Path scratch;

  @BeforeAll
  static void buildAndStart() throws IOException {
    jar = Probe.jar().writeTo(shared.resolve("probe's$(name).jar"));
    app = Jvm.build(jar, shared.resolve("my probe"), "--options", "-Dbaked=" + BAKED + ",-Xss2m");
    warm = Sandbox.in(shared.resolve("user's$HOME"));
    assertStarts(warm.command(app));
  }

  @Test
  void argumentsAndOptionsArriveUnchanged() throws IOException {
    var arguments = new ArrayList<>(Probe.HARD_ARGUMENTS);
    arguments.addAll(List.of("line\nbreak", "Zoë"));
    assertThat(warm.command(app, "args", arguments).run().succeeded().out())
        .isEqualTo(Probe.echoOf(arguments));
    assertThat(warm.command(app, "property", "baked").run().out()).isEqualTo(BAKED);
    assertThat(warm.cwd().resolve("x")).doesNotExist();
  }

  @Test
  void aFirstStartLeavesTheStreamsAndExitCodeToTheApp() throws IOException {
    Result result =
        Sandbox.in(scratch).command(Path.of("/bin/bash"), app, "streams").stdin("input").run();
    assertThat(List.of(result.out(), result.err(), result.exit()))
        .containsExactly("input", "to stderr", 42);
  }

  @Test
  void theEnvironmentIsUntouched() throws IOException {
    var variables = Map.of("name", "mine", "version", "mine", "GZIP", "--nonsense", "PATH", "");
    String environment = warm.command(app, "env").env(variables).run().succeeded().out();
    assertThat(environment)
        .contains("name=mine", "version=mine", "GZIP=--nonsense", "PATH=,")
        .doesNotContain("jpkg_", "LC_ALL");
  }

  @Test
  void theJvmTakesTheLaunchersPlaceAndItsSignals() throws Exception {
    Running running = warm.command(app, "wait").start();
    Jvm.await("the app", () -> !running.out().isEmpty());
    running.process().destroy();
    Result result = running.await();
    assertThat(result.out()).isEqualTo(running.process().pid() + " hook");
    assertThat(result.exit()).isEqualTo(128 + 15);
  }

  @Test
  void whatReflectionHidesWorks() throws IOException {
    assertThat(warm.command(app, "hidden").run().succeeded().out())
        .contains("1.234,50 Montag", "SunEC")
        .isEqualTo(warm.command(Jvm.JAVA, "-jar", jar, "hidden").run().succeeded().out());
  }

  @Test
  void anArchiveThatTheJvmRejectsIsNotHeardOf() throws IOException {
    Result result =
        warm.command(app, "args", "ok").env("JAVA_TOOL_OPTIONS", "-XX:-UseCompressedOops").run();
    assertThat(result.out()).isEqualTo("[ok]");
    assertThat(result.err().lines()).singleElement().asString().startsWith("Picked up");
  }

  @Test
  void twelveFirstStartsAtOnce() throws IOException {
    Sandbox sandbox = Sandbox.in(scratch);
    var starts = new ArrayList<Running>();
    for (int i = 0; i < 12; i++) {
      starts.add(sandbox.command(app, "args", i).timeout(Duration.ofMinutes(5)).start());
    }
    for (int i = 0; i < 12; i++) {
      Result result = starts.get(i).await().succeeded();
      assertThat(result.out() + result.err()).isEqualTo("[" + i + "]");
    }
    assertUsesItsArchive(sandbox);
    assertThat(versionIn(sandbox).toFile().list()).containsExactlyInAnyOrder("files", "used");
  }

  @Test
  void killsDuringTheFirstStarts() throws Exception {
    Sandbox sandbox = Sandbox.in(scratch);
    killOnceThereIs("/runtime/lib/modules", sandbox);
    assertThat(versionIn(sandbox).resolve("files")).doesNotExist();
    killOnceThereIs("/archiving", sandbox);
    assertUsesItsArchive(sandbox);
    assertThat(versionIn(sandbox).toFile().list()).containsExactlyInAnyOrder("files", "used");
  }

  @Test
  void aHalfDeletedCacheIsMended() throws IOException {
    Path files = versionIn(warm).resolve("files");
    List<Path> all = Trees.list(files).stream().filter(Files::isRegularFile).toList();
    for (int i = 0; i < all.size(); i += 2) {
      Files.delete(all.get(i));
    }
    Trees.delete(files.resolve("app"));
    Files.write(files.resolve("runtime/lib/modules"), new byte[0]);
    assertUsesItsArchive(warm);
    assertThat(all).allMatch(Files::exists);
  }

  @Test
  void aFileThatIsCutShortIsMended() throws IOException {
    for (String name : List.of("runtime/lib/modules", "app/" + jar.getFileName())) {
      Path file = versionIn(warm).resolve("files").resolve(name);
      long size = Files.size(file);
      try (var channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.truncate(size / 2);
      }
      assertStarts(warm.command(app).env("BLOCK_SIZE", "human-readable"));
      assertThat(file).hasSize(size);
    }
  }

  @Test
  void withNoUsableHomeItPassesOverFoldersThatOthersCanWrite() throws IOException {
    Path open =
        Files.createDirectories(
            scratch.resolve("tmp/jpkg-apps-" + Files.getAttribute(scratch, "unix:uid")));
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
    Command command =
        warm.command(app, "property", "java.home")
            .env("HOME", "/dev/null")
            .env("TMPDIR", open.getParent())
            .unset("PATH");
    String home = command.run().succeeded().out();
    assertThat(home).startsWith(open + ".");
    assertThat(open).isEmptyDirectory();
    assertThat(command.run().out()).isEqualTo(home);
  }

  @Test
  void aNamedCacheMayHaveAccentsWithNoLocaleAndLosesOnlyUnusedVersions() throws IOException {
    Path folder = scratch.resolve("mon caché").resolve(versionIn(warm).getParent().getFileName());
    Path unused = usedDaysAgo(folder.resolve("a".repeat(20)), 40);
    Path recent = usedDaysAgo(folder.resolve("b".repeat(20)), 20);
    Path running = usedDaysAgo(folder.resolve("c".repeat(20)), 40);
    for (Path version : List.of(unused, running)) {
      Path bin = Files.createDirectories(version.resolve("files/runtime/bin"));
      Command.of("cp", "/bin/sleep", bin.resolve("java")).run().succeeded();
    }
    Running server = Command.of(running.resolve("files/runtime/bin/java"), 120).start();
    try {
      assertStarts(warm.command(app).in(scratch).env("JPKG_APP_CACHE", "mon caché").unset("LANG"));
    } finally {
      server.process().destroy();
      server.await();
    }
    assertThat(running).exists();
    assertThat(folder.resolve(versionIn(warm).getFileName()).resolve("files")).isDirectory();
    assertThat(unused).doesNotExist();
    assertThat(recent).exists();
  }

  @Test
  @Tag("platforms")
  void aMachineWithOnlyBusybox() throws IOException {
    Path bin = Files.createDirectory(scratch.resolve("bin"));
    Command.of("busybox", "--install", "-s", bin).run().succeeded();
    String blind =
        Files.readString(app, ISO_8859_1).replaceFirst("=/usr/bin:/bin", "=/no/such/path");
    Path copy = Files.writeString(scratch.resolve("copy"), blind, ISO_8859_1);
    assertStarts(Sandbox.in(scratch).command(bin.resolve("sh"), copy).env("PATH", bin));
  }

  @Test
  void damageStopsAStartAndAnInspection() throws IOException {
    byte[] bytes = Files.readAllBytes(app);
    String text = new String(bytes, ISO_8859_1);
    Path changedJar = changed(bytes, text.lastIndexOf("probe/Main.class"));
    Path cut = Files.write(scratch.resolve("cut"), Arrays.copyOf(bytes, bytes.length / 2));
    for (Path damaged : List.of(changedJar, cut)) {
      Result result = Sandbox.in(scratch).command(Path.of("/bin/sh"), damaged).run();
      assertThat(result.err()).contains("damaged or cut short").doesNotContain("JPKG_APP_CACHE");
      assertThat(result.exit()).isOne();
      assertThat(versionIn(Sandbox.in(scratch)).toFile().list()).containsExactly("used");
    }
    for (Path damaged : List.of(changedJar, cut, changed(bytes, text.indexOf("-Xss2m")))) {
      Result result = Jvm.jpkg("inspect", damaged).run();
      assertThat(result.err()).contains("damaged");
      assertThat(result.exit()).isOne();
    }
  }

  private Path changed(byte[] bytes, int offset) throws IOException {
    byte[] copy = bytes.clone();
    copy[offset]++;
    return Files.write(scratch.resolve("changed-" + offset), copy);
  }

  private static Path usedDaysAgo(Path version, int days) throws IOException {
    Path mark = Files.createFile(Files.createDirectories(version).resolve("used"));
    Files.setLastModifiedTime(mark, FileTime.from(Instant.now().minus(days, ChronoUnit.DAYS)));
    return version;
  }

  private static void killOnceThereIs(String ending, Sandbox sandbox) throws Exception {
    Running running = sandbox.command(app, "wait").start();
    Jvm.await(ending, () -> holds(sandbox.home().toFile(), ending));
    List<ProcessHandle> children = running.process().descendants().toList();
    running.process().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    assertThat(running.await().out()).isEmpty();
  }

  /** Unlike a walk, it bears files that vanish. */
  private static boolean holds(File folder, String ending) {
    File[] files = folder.listFiles();
    return folder.getPath().endsWith(ending)
        || (files != null && Arrays.stream(files).anyMatch(file -> holds(file, ending)));
  }

  private static void assertStarts(Command command) throws IOException {
    Result result = command.args("args", "ok").run().succeeded();
    assertThat(result.out() + result.err()).isEqualTo("[ok]");
  }

  private static void assertUsesItsArchive(Sandbox sandbox) throws IOException {
    Result result = sandbox.command(app, "args").env("JAVA_TOOL_OPTIONS", "-Xlog:class+load").run();
    assertThat(result.succeeded().out()).contains("probe.Main source: shared objects file");
  }

  private static Path versionIn(Sandbox sandbox) {
    File[] apps = sandbox.home().resolve(".cache/jpkg-apps").toFile().listFiles();
    assertThat(apps).hasSize(1);
    assertThat(apps[0].listFiles()).hasSize(1);
    return apps[0].listFiles()[0].toPath();
  }
}
