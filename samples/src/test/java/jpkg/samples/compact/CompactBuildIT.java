package jpkg.samples.compact;

import static jpkg.samples.compact.CompactApp.HELLO;
import static jpkg.samples.compact.CompactApp.filesIn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.TestAuthority;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --compact} with the rest of jpkg. */
class CompactBuildIT {
  @TempDir Path scratch;

  @Test
  void takesUnder32MegabytesAndRepeats() throws IOException {
    Path app = CompactApp.writeTo(scratch);
    Path first = app.resolve("first");
    Path second = scratch.resolve("second");
    for (Path output : List.of(first, second)) {
      Result built =
          Jpkg.command("build", app, "-t", "node24-linux-x64", "-o", output, "--compact")
              .unset("JPKG_JAVA_OPTIONS")
              .run();
      assertThat(built.succeeded().out()).contains("which unpacks to 1");
    }
    assertThat(Files.size(first)).isLessThan(32_000_000);
    // So the earlier output in the app's folder has stayed out, too.
    assertThat(Files.mismatch(first, second)).isEqualTo(-1);
    assertThat(Sandbox.in(scratch).command(first, HELLO).run().out()).isEqualTo("hello\n");
  }

  @Test
  void inspectAndCheckReadIt() throws IOException {
    Path executable = CompactApp.build(scratch, "host", "tiny");
    assertThat(Jpkg.command("inspect", executable, "--list", "--licenses").run().succeeded().out())
        .contains("child.js", "musl: MIT", "zstd: BSD-3-Clause");
    assertThat(Jpkg.command("inspect", executable, "--json").run().succeeded().out())
        .contains("\"size\": " + Files.size(executable), "\"unpackedSize\": 1");
    Jpkg.command("check", executable, scratch.resolve("app"), "--", HELLO).run().succeeded();
  }

  @Tag("platforms")
  @Test
  void stripLeavesItWorking() throws IOException {
    Path executable = CompactApp.build(scratch, "host", "tiny");
    Command.of("strip", executable).run().succeeded();
    assertThat(Sandbox.in(scratch).command(executable, HELLO).run().out()).isEqualTo("hello\n");
  }

  @Tag("platforms")
  @Test
  void aDebKeepsThePlainForm() throws IOException {
    Path app = CompactApp.writeTo(scratch);
    Path out = scratch.resolve("out");
    Jpkg.command("release", app, "-t", "linux-x64", "--compact", "--formats", "deb")
        .args("--out-path", out)
        .run()
        .succeeded();
    Path deb = filesIn(out).stream().filter(it -> it.toString().endsWith(".deb")).findAny().get();
    Command.of("dpkg-deb", "--extract", deb, scratch.resolve("root")).run().succeeded();
    Sandbox sandbox = Sandbox.in(scratch);
    sandbox.command(out.resolve("tiny-1.0.0-linux-x64"), HELLO).run().succeeded();

    Path unpacked = filesIn(sandbox.home()).get(0);
    assertThat(Files.mismatch(scratch.resolve("root/usr/bin/tiny"), unpacked)).isEqualTo(-1);
    assertThat(Command.of("dpkg-deb", "--field", deb, "Depends").run().out()).contains("libstdc++");
  }

  @Test
  void startsItselfUnderThePermissionModel() throws IOException {
    Path executable =
        CompactApp.build(scratch, "host", "tiny", "--options", "permission,allow-child-process");
    String code = "require('child_process').fork(__dirname + '/child.js')";
    assertThat(Sandbox.in(scratch).command(executable, code).run().succeeded().out())
        .isEqualTo(executable + "\n");
  }

  @Tag("platforms")
  @Test
  void onWindowsItsOwnChildrenAreAsInThePlainForm() throws IOException {
    Path executable = CompactApp.build(scratch, "node24-win-x64", "tiny.exe");
    String code =
        """
        const { spawn } = require('child_process'), fs = require('fs');
        const receive = "process.once('message', (pid, server) => process.exit(server && pid === process.pid && process.execPath === process.argv0 ? 7 : 8))";
        const probe = "try { require('fs').openSync(process.argv[3], 'w') } catch { process.exit(9) }";
        const ended = (child) => new Promise((resolve) => child.on('exit', resolve));
        const server = require('net').createServer().listen(0, '127.0.0.1', async () => {
          for (const args of [[receive], [__filename, receive]]) {
            const child = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
            child.send(child.pid, server);
            console.log(await ended(child));
          }
          const screen = ['', '', '.', 'CONOUT$'].join(require('path').sep);
          console.log(await ended(spawn(process.execPath, [probe, screen], { detached: true, stdio: 'ignore' })));
          server.close();
        });
        """;
    Command start =
        Sandbox.in(scratch)
            .wine(executable, code)
            .env("JPKG_APP_CACHE", Sandbox.windowsPath(scratch.resolve("cache")));
    assertThat(start.run().succeeded().out()).isEqualTo("7\n7\n9\n");
  }

  @Tag("platforms")
  @Test
  void onWindowsBothFilesAreSignedAndStartsMayRace() throws IOException {
    Path executable;
    try (var authority = new TestAuthority(scratch.resolve("authority"))) {
      Path key = authority.keyStore("publisher", "/CN=Example", 2, "secret");
      executable = scratch.resolve("tiny é.exe");
      Jpkg.command("build", CompactApp.writeTo(scratch), "-t", "node24-win-x64", "-o", executable)
          .args("--compact", "--sign-keystore", key, "--timestamp-url", "none")
          .env("JPKG_SIGN_PASSWORD", "secret")
          .run()
          .succeeded();
    }
    String code = "console.log(process.execPath, process.argv.slice(3)); process.exitCode = 42";
    Path cache = scratch.resolve("Zoë's cache");
    var starts = new ArrayList<Running>();
    while (starts.size() < 4) {
      Command start = Sandbox.in(scratch).wine(executable, code, "", "a \"b\\", "*");
      starts.add(start.env("JPKG_APP_CACHE", Sandbox.windowsPath(cache)).start());
    }
    for (Running start : starts) {
      Result result = start.await();
      assertThat(result.out() + result.err())
          .isEqualTo(Sandbox.windowsPath(executable) + " [ '', 'a \"b\\\\', '*' ]\n");
      assertThat(result.exit()).isEqualTo(42);
    }
    List<Path> copies = filesIn(cache).stream().filter(it -> it.endsWith("tiny.exe")).toList();
    assertThat(copies).hasSize(1);
    for (Path file : List.of(executable, copies.get(0))) {
      Path root = scratch.resolve("authority").resolve("root.pem");
      Command.of("osslsigncode", "verify", "-in", file, "-CAfile", root).run().succeeded();
    }
  }
}
