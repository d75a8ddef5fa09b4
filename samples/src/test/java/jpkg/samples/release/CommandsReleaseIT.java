package jpkg.samples.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One signed release of a package with two commands, installed in every way. */
@Tag("platforms")
class CommandsReleaseIT {
  private static final String APP =
      """
      -- package.json --
      {"name": "@acme/kit", "version": "0.0.0", "license": "MIT", "author": "Acme <kit@example.com>",
       "description": "Says \\"hi\\" #{abort} $(false)\\nand grüezi",
       "bin": {"tool": "tool.js", "other": "generated/other.mjs", "legacy": "legacy.sh"}}
      -- .gitignore --
      generated
      -- LICENSE --
      Copyright 2000 Acme. The terms of the kit.
      -- tool.js --
      require('./run.js')('tool');
      -- generated/other.mjs --
      import run from '../run.js';
      run('other');
      -- legacy.sh --
      #!/bin/sh
      echo legacy
      -- run.js --
      const { execSync, execFileSync, fork } = require('node:child_process');
      const { Worker } = require('node:worker_threads');
      const stdio = 'inherit';
      module.exports = (name) => {
        const [action, ...rest] = process.argv.slice(2);
        if (action === 'exit') process.exit(7);
        if (action === 'wait') {
          process.on('SIGINT', () => process.exit(3));
          setTimeout(() => {}, 60_000);
        }
        if (action === 'again') {
          execFileSync(process.execPath, ['direct'], { stdio, env: { SystemRoot: process.env.SystemRoot } });
          execSync(`"${process.execPath}" shell`, { stdio });
          if (rest[0]) execSync(`${rest[0]} sibling`, { stdio });
          return fork(process.argv[1], ['fork']).on('exit', () => new Worker(__dirname + '/worker.js'));
        }
        console.log(name, require('./package.json').version, ...process.argv.slice(2));
      };
      -- worker.js --
      require('node:child_process').execFileSync(process.execPath, ['worker'], { stdio: 'inherit' });
      """;
  private static final String AGAIN =
      "other 1.2.3 direct\nother 1.2.3 shell\n%sother 1.2.3 fork\nother 1.2.3 worker\n";

  @TempDir static Path shared;
  private static Path out;
  private static Publisher publisher;
  private static Result release;

  @TempDir Path scratch;

  @BeforeAll
  static void release() throws IOException {
    Path app = Txtar.write(shared.resolve("app"), APP);
    out = shared.resolve("out");
    publisher = new Publisher(out, shared);
    Publisher.certificate(shared, "code", "codeSigning");
    Command.of("openssl", "pkcs12", "-export", "-in", "code.pem", "-inkey", "code.key")
        .args("-out", "app/signing.bin", "-passout", "pass:open sesame")
        .in(shared)
        .run()
        .succeeded();
    release =
        Jpkg.command("release", app, "--out-path", out, "--targets", "node22-linux,node22-win")
            .args("--app-version", "v1.2.3", "--formats", "installer,homebrew,scoop,npm,deb")
            .args(
                "--download-url",
                publisher.url("/files/"),
                "--timestamp-url",
                publisher.url("/time"))
            .args("--sign-keystore", app.resolve("signing.bin"))
            .env("JPKG_SIGN_PASSWORD", "open sesame")
            .run()
            .succeeded();
  }

  @AfterAll
  static void stop() {
    publisher.close();
  }

  @Test
  void checksumsCoverEveryFileAndAShellScriptIsNamedAsLeftOut() throws IOException {
    assertThat(Command.of("sha256sum", "--check", "SHA256SUMS").in(out).run().succeeded().out())
        .hasLineCount(out.toFile().list().length - 2);
    assertThat(out.resolve("kit-1.2.3-win-x64.cdx.json"))
        .content()
        .contains("pkg:npm/%40acme/kit@1.2.3");
    assertThat(release.out()).contains("LICENSE").doesNotContain("signing.bin");
    assertThat(release.err().lines().filter(line -> line.startsWith("warning")))
        .singleElement()
        .asString()
        .contains("legacy");
  }

  @Test
  void installShInstallsBothCommandsAndChildrenStayTheirParents() throws IOException {
    Command.of("shellcheck", out.resolve("install.sh")).run().succeeded();
    Sandbox user = Sandbox.in(scratch);
    Path bin = user.home().resolve(".local/bin");
    Command install =
        user.command(Path.of("/bin/sh"), out.resolve("install.sh")).env("PATH", "/usr/bin:/bin");

    assertRefusesAChangedArchive(install, bin);
    assertThat(install.run().succeeded().out()).contains(bin + " is not on your PATH");
    assertThat(install.env("PATH", bin + ":/usr/bin:/bin").run().succeeded().out())
        .doesNotContain("PATH");

    assertThat(user.command(bin.resolve("tool"), "a b").run().out()).isEqualTo("tool 1.2.3 a b\n");
    assertThat(
            user.command(bin.resolve("other"), "again", "tool")
                .env("PATH", bin)
                .run()
                .succeeded()
                .out())
        .isEqualTo(AGAIN.formatted("tool 1.2.3 sibling\n"));
  }

  @Test
  void installPs1InstallsForLinuxAndASignedWindowsBuild() throws IOException {
    Sandbox user = Sandbox.in(scratch);
    Path bin = scratch.resolve("my [bin]");
    Path powerShell =
        Path.of(
            Objects.requireNonNull(
                System.getenv("JPKG_POWERSHELL"), "set JPKG_POWERSHELL to pwsh"));
    Command install =
        user.command(powerShell, "-NoProfile", "-File", out.resolve("install.ps1"))
            .env(Map.of("POWERSHELL_TELEMETRY_OPTOUT", "1", "POWERSHELL_UPDATECHECK", "Off"))
            .env("PATH", "/usr/bin:/bin")
            .env("INSTALL_DIR", bin);

    assertRefusesAChangedArchive(install, bin);
    assertThat(install.run().succeeded().out()).contains("is not on your PATH");
    assertThat(user.command(bin.resolve("other")).run().out()).isEqualTo("other 1.2.3\n");

    bin = scratch.resolve("windows");
    install.env("OS", "Windows_NT").env("INSTALL_DIR", bin).run().succeeded();
    Path program = bin.resolve("tool.exe");
    assertThat(Files.mismatch(program, out.resolve("kit-1.2.3-win-x64.exe"))).isEqualTo(-1);
    Command verify =
        Command.of("osslsigncode", "verify", "-CAfile", "code.pem", "-TSA-CAfile", "time.pem");
    assertThat(verify.args("-in", program).in(shared).run().succeeded().out())
        .contains("Timestamp Server Signature verification: ok");
    assertThat(Jpkg.command("inspect", program).run().succeeded().out())
        .contains("1.2.3", "win-x64");
    assertThat(user.wine(program).run().out()).isEqualTo("tool 1.2.3\n");
    assertThat(
            user.wine(Path.of("cmd"), "/c", Sandbox.windowsPath(bin.resolve("other.cmd")), "again")
                .run()
                .succeeded()
                .out())
        .isEqualTo(AGAIN.formatted(""));
  }

  private static void assertRefusesAChangedArchive(Command install, Path bin) throws IOException {
    publisher.tampers = true;
    Result refused = install.run();
    publisher.tampers = false;
    assertThat(refused.exit()).isEqualTo(1);
    assertThat(refused.err()).contains("checksum");
    assertThat(bin).isEmptyDirectory();
  }

  @Test
  void dpkgInstallsBothCommands() throws IOException {
    Path deb = out.resolve("kit_1.2.3_amd64.deb");
    var root = DebianRoot.in(scratch.resolve("root"));
    root.dpkg("--install", deb);

    for (String command : List.of("tool", "other")) {
      assertThat(Sandbox.in(scratch).command(root.resolve("usr/bin/" + command)).run().out())
          .isEqualTo(command + " 1.2.3\n");
    }
    assertThat(root.dpkg("--status", "kit").out())
        .containsPattern(
            "Depends: libc6 \\(>= 2.28\\), libgcc-s1, libstdc\\+\\+6 \\(>= [\\d.]+\\)\n")
        .contains("$(false)\n and grüezi\n");
  }

  @Test
  void npmInstallsCommandsThatKeepExitCodesAndSignals() throws Exception {
    Sandbox user = Sandbox.in(scratch);
    Command.of(
            "npm",
            "install",
            "@acme/kit",
            "--prefix",
            user.cwd(),
            "--registry",
            publisher.url("/npm/"))
        .args(
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
            "--no-update-notifier",
            "--noproxy=127.0.0.1")
        .args("--cache", scratch.resolve("cache"), "--userconfig", scratch.resolve("npmrc"))
        .run()
        .succeeded();
    assertThat(user.cwd().resolve("node_modules/@acme").toFile().list())
        .containsExactlyInAnyOrder("kit", "kit-linux-x64");

    Path bin = user.cwd().resolve("node_modules/.bin");
    Path other = bin.resolve("other");
    String path = bin + ":" + StockNode.binary("node22-linux").getParent();
    Path asOnWindows = Files.writeString(scratch.resolve("no-execve.js"), "delete process.execve;");
    for (List<Object> launcher :
        List.of(List.<Object>of(other), List.<Object>of("node", "-r", asOnWindows, other))) {
      Function<String, Command> start =
          line ->
              user.command(Path.of("/usr/bin/env"), launcher, line.split(" ", -1))
                  .env("PATH", path);
      assertThat(start.apply("again tool").run().succeeded().out())
          .isEqualTo(AGAIN.formatted("tool 1.2.3 sibling\n"));
      assertThat(start.apply("exit").run().exit()).isEqualTo(7);
      assertThat(exitAfter("INT", start.apply("wait"))).isEqualTo(3);
      assertThat(exitAfter("TERM", start.apply("wait"))).isEqualTo(128 + 15);
    }
  }

  private static int exitAfter(String signal, Command command) throws Exception {
    Running running = command.start();
    while (running.out().isEmpty() && running.process().isAlive()) {
      Thread.sleep(20);
    }
    Command.of("/bin/sh", "-c", "kill -" + signal + " " + running.process().pid())
        .run()
        .succeeded();
    return running.await().exit();
  }

  @Test
  void rubyReadsTheFormulasDescriptionAsText() throws IOException {
    Path formula = out.resolve("kit.rb");
    Command.of("ruby", "-c", formula).run().succeeded();
    String standIn =
        """
        class Formula
          def self.desc(text) = print(text)
          def self.test = nil
          def self.method_missing(*) = block_given? && yield
        end
        load ARGV[0]
        """;
    assertThat(Command.of("ruby", "-e", standIn, formula).run().succeeded().out())
        .isEqualTo("Says \"hi\" #{abort} $(false)\nand grüezi");
  }
}
