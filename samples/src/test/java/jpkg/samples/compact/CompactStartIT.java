package jpkg.samples.compact;

import static jpkg.samples.compact.CompactApp.HELLO;
import static jpkg.samples.compact.CompactApp.filesIn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.Span;
import jpkg.internal.format.container.CompactFile;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a compact executable does on its user's machine. */
class CompactStartIT {
  private static Path compact;
  private static Path plain;

  @TempDir Path scratch;
  private Sandbox sandbox;
  private Path cache;

  @BeforeAll
  static void build(@TempDir Path folder) throws IOException {
    compact = CompactApp.build(folder, "host", "compact");
    plain = Jpkg.build(folder.resolve("app"), "host", folder.resolve("plain"));
  }

  @BeforeEach
  void install() throws IOException {
    sandbox = Sandbox.in(scratch);
    cache = sandbox.home().resolve(".cache/jpkg-apps");
  }

  @Test
  void unpacksThePlainFormOnce() throws IOException {
    assertGreets(compact);
    Path copy = onlyCopy();
    Object first = Files.getAttribute(copy, "unix:ino");
    assertGreets(compact);
    assertThat(Files.mismatch(copy, plain)).isEqualTo(-1);
    assertThat(Files.getAttribute(copy, "unix:ino")).isEqualTo(first);
  }

  @Test
  void theAppSeesWhatItDoesInThePlainForm() throws IOException {
    String code =
        """
        const fs = require('fs'), { fork } = require('child_process');
        const descriptors = fs.readdirSync('/proc/self/fd').length;
        const signals = fs.readFileSync('/proc/self/status', 'utf8').match(/Sig(Blk|Ign).*/g);
        console.log(process.execPath, process.argv0, process.argv, process.env, descriptors, signals);
        console.log(fs.readFileSync(0, 'utf8'), fs.statSync(__filename).mtimeMs, process.umask());
        fs.writeFileSync(__dirname + '/note', '');
        fork(__dirname + '/child.js', { env: {} }).on('exit', () => process.exit(42));
        """;
    Path place = scratch.resolve("my tool é");
    Path link = Files.createSymbolicLink(scratch.resolve("alias"), place);
    var results = new ArrayList<Result>();
    for (Path form : List.of(plain, compact)) {
      Files.copy(form, place, StandardCopyOption.REPLACE_EXISTING);
      Files.setLastModifiedTime(place, FileTime.from(Instant.parse("2025-05-05T00:00:00Z")));
      Trees.delete(sandbox.home());
      sandbox = Sandbox.in(scratch);
      results.add(sandbox.command(link, code, "", "a b", "*").stdin("input").run());
      assertThat(filesIn(sandbox.home().resolve(".local"))).anyMatch(it -> it.endsWith("note"));
    }
    assertThat(results.get(1)).isEqualTo(results.get(0));
    assertThat(results.get(1).exit()).isEqualTo(42);
    assertThat(results.get(1).out()).startsWith(place + " " + link).endsWith(place + "\n");
  }

  @Test
  void aSignalEndsTheApp() throws IOException {
    Result result = sandbox.command(compact, "process.kill(process.pid, 'SIGILL')").run();
    assertThat(List.of(result.exit(), result.err())).containsExactly(128 + 4, "");
  }

  @Test
  void twentyFirstStartsRace() throws IOException {
    var starts = new ArrayList<Running>();
    while (starts.size() < 20) {
      starts.add(sandbox.command(compact, HELLO).start());
    }
    for (Running start : starts) {
      assertThat(start.await().succeeded().out()).isEqualTo("hello\n");
    }
    onlyCopy();
  }

  @Tag("platforms")
  @ParameterizedTest
  @ValueSource(strings = {"signal=KILL", "error=ENOSPC"})
  void survivesAFaultAtEachStep(String fault) throws IOException {
    var steps = new ArrayList<>(List.of("mkdir:when=1", "mkdir:when=5", "mkdir:when=7"));
    steps.addAll(List.of("flock", "fchmod", "fallocate", "pwrite64", "pwrite64:when=3"));
    steps.addAll(List.of("fsync", "utimensat:when=2", "rename"));
    for (String step : steps) {
      Trees.delete(sandbox.home());
      sandbox = Sandbox.in(scratch);
      Path trace = scratch.resolve("trace");
      String inject = "inject=" + step.replaceFirst("(?=:|$)", ":" + fault);
      Result hit =
          alone("exec /usr/bin/strace -f -b execve -o \"$@\"", trace, "-e", inject, compact, "")
              .run();
      assertThat(Files.readString(trace)).as(step).containsAnyOf("INJECTED", "killed by SIGKILL");
      if (hit.exit() == 1) {
        assertThat(hit.err()).as(step).contains("No space left", "JPKG_APP_CACHE");
      }
      assertGreets(compact);
      assertThat(Files.mismatch(onlyCopy(), plain)).as(step).isEqualTo(-1);
    }
  }

  @Test
  void aChangedByteOrACutIsNamed() throws IOException {
    Span payload = CompactFile.in(BinaryFile.of(compact)).orElseThrow().payload();
    var random = new Random(23);
    Path damaged = scratch.resolve("damaged");
    // Each of these hits another field: the checksum, the size, the hash, the plan.
    var places = new ArrayList<>(List.of(12L, 16L, 30L, 56L, 66L, payload.size() - 1));
    random.longs(6, 200, payload.size()).forEach(places::add);
    for (long place : places) {
      for (boolean cuts : List.of(false, true)) {
        Files.copy(compact, damaged, StandardCopyOption.REPLACE_EXISTING);
        try (var file = new RandomAccessFile(damaged.toFile(), "rw")) {
          long at = payload.offset() + place;
          file.seek(at);
          int old = file.read();
          file.seek(at);
          file.write(~old);
          file.setLength(cuts ? at : file.length());
        }
        Result result = sandbox.command(damaged, HELLO).run();
        assertThat(result.err()).as("at %d", place).contains("damaged or cut short");
        assertThat(result.exit()).isEqualTo(1);
      }
    }
    assertThat(Jpkg.command("inspect", damaged).run().err()).contains("[damaged-executable]");
    assertGreets(compact);
    onlyCopy();
  }

  @Test
  void aCopyThatHasChangedIsUnpackedAgain() throws IOException {
    assertGreets(compact);
    try (var file = new RandomAccessFile(onlyCopy().toFile(), "rw")) {
      file.write(new byte[4096]);
    }
    assertGreets(compact);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5})
  void aFolderThatOthersCanWriteToIsPassedOver(int levelsUp) throws IOException {
    assertGreets(compact);
    Path copy = onlyCopy();
    FileTime stamp = Files.getLastModifiedTime(copy);
    try (var file = new RandomAccessFile(copy.toFile(), "rw")) {
      file.writeBytes("#!/bin/sh\necho planted\nexit\n");
    }
    Files.setLastModifiedTime(copy, stamp);
    Path open = copy.resolve("../".repeat(levelsUp)).normalize();
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));

    Path temporary = Files.createDirectory(scratch.resolve("tmp"));
    assertThat(sandbox.command(compact, HELLO).env("TMPDIR", temporary).run().out())
        .isEqualTo("hello\n");
    assertThat(filesIn(temporary)).hasSize(1);
  }

  @Tag("platforms")
  @Test
  void saysWhyNoFolderServes() throws IOException {
    String mounts =
        "/bin/mount -t tmpfs -o size=1m,mode=700 full \"$1\" && /bin/mount -t tmpfs -o noexec none \"$HOME\"";
    Path full = Files.createDirectory(scratch.resolve("full"));
    Result result =
        alone(mounts + " && exec \"$2\"", full, compact).env("JPKG_APP_CACHE", full).run();
    assertThat(result.err())
        .contains(full + ": No space left", cache + ": programs may not run", "MB are free");
    assertThat(result.exit()).isEqualTo(1);
  }

  @Test
  void keepsTheTwoOtherBuildsThatRanLastAndWhatTheAppWrote() throws IOException {
    assertGreets(compact);
    Path own = onlyCopy();
    FileTime stamp = Files.getLastModifiedTime(own);
    Files.delete(own);
    Path app = cache.resolve("tiny");
    Path program = app.relativize(own).subpath(1, 4);
    var copies = new ArrayList<Path>();
    for (int days = 1; days <= 5; days++) {
      Path version = app.resolve(String.valueOf(days).repeat(20));
      Path copy = version.resolve(days == 5 ? Path.of("files/another-command") : program);
      Files.createDirectories(copy.getParent());
      copies.add(Files.setLastModifiedTime(Files.createFile(copy), stamp));
      Files.setLastModifiedTime(version, daysAgo(days));
    }
    Path data = Files.writeString(copies.get(3).resolveSibling("data"), "the user's");
    assertGreets(compact);
    assertThat(filesIn(cache))
        .containsExactlyInAnyOrder(own, copies.get(0), copies.get(1), copies.get(4), data);

    Files.delete(own);
    for (String digit : List.of("1", "4", "5")) {
      Files.setLastModifiedTime(app.resolve(digit.repeat(20)), daysAgo(31));
    }
    assertGreets(compact);
    assertThat(filesIn(cache)).containsExactlyInAnyOrder(own, copies.get(1), data);
  }

  @Test
  void anotherAppIgnoresTheStubsVariable() throws IOException {
    Command start = sandbox.command(plain, "console.log(process.execPath)");
    assertThat(start.env("JPKG_COMPACT", "0".repeat(20) + compact).run().out())
        .isEqualTo(plain + "\n");
  }

  @Test
  void childrenStartAfterAnUpgradeAndACleaning() throws IOException {
    Path installed = Files.copy(compact, scratch.resolve("installed"));
    String code =
        """
        const fs = require('fs');
        fs.rmSync(process.env.HOME + '/.cache', { recursive: true });
        fs.rmSync(process.execPath);
        require('child_process').fork(__dirname + '/child.js');
        """;
    assertThat(sandbox.command(installed, code).run().succeeded().out())
        .isEqualTo(installed + "\n");
  }

  /** Runs a shell's line where the last of the caches, /tmp/jpkg-apps-0, is of no use. */
  private Command alone(String line, Object... args) {
    String closed =
        "/bin/mkdir -p -m 700 /tmp/jpkg-apps-0 && /bin/mount -t tmpfs -o ro none /tmp/jpkg-apps-0 && ";
    return sandbox.command(
        Path.of("/usr/bin/unshare"),
        "--map-root-user",
        "--mount",
        "/bin/sh",
        "-c",
        closed + line,
        "sh",
        args);
  }

  private void assertGreets(Path executable) throws IOException {
    Result result = sandbox.command(executable, HELLO).run().succeeded();
    assertThat(result.out() + result.err()).isEqualTo("hello\n");
  }

  private Path onlyCopy() throws IOException {
    List<Path> files = filesIn(cache);
    assertThat(files).hasSize(1);
    return files.get(0);
  }

  private static FileTime daysAgo(int days) {
    return FileTime.from(Instant.now().minus(Duration.ofDays(days)));
  }
}
