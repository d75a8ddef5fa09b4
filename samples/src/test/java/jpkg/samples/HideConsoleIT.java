package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --hide-console}, under Wine. */
@Tag("platforms")
class HideConsoleIT {
  private static final String APP =
      """
      -- package.json --
      {"name": "tray", "bin": "main.js"}
      -- main.js --
      const fs = require('fs');
      const binding = process.binding('spawn_sync');
      const { spawn } = binding;
      const hidden = [];
      binding.spawn = (options) => (hidden.push(options.windowsHide), spawn(options));
      const { execSync, execFileSync } = require('child_process');
      if (process.argv[2] !== 'child') {
        console.log('one');
        process.stdout.write('two\\n');
        process.stderr.write('three\\n');
        fs.writeSync(1, 'four\\n');
        execSync('echo five', { stdio: 'ignore' });
        execFileSync('tray', ['child'], { stdio: 'ignore', cwd: require('path').dirname(process.execPath) });
        fs.write(2, 'six\\n', (error) => fs.writeFileSync(process.argv[2], `${error} ${hidden}`));
      }
      """;

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(ints = {22, 24, 26})
  void itWritesItsFileWhateverItsStreamsAre(int major) throws IOException {
    Path app = Txtar.write(scratch.resolve("app"), APP);
    Path executable =
        Jpkg.build(app, "node" + major + "-win-x64", scratch.resolve("tray.exe"), "--hide-console");
    assertThat(Command.of("llvm-readobj", "--file-headers", executable).run().succeeded().out())
        .contains("SUBSYSTEM_WINDOWS_GUI");

    Sandbox sandbox = Sandbox.in(scratch);
    assertThat(sandbox.wine(executable, "files").run().succeeded().out())
        .isEqualTo("one\ntwo\nfour\n");
    sandbox
        .wine(Path.of("start"), "/wait", Sandbox.windowsPath(executable), "none")
        .run()
        .succeeded();
    sandbox.wineInShell("\"$@\" unwritable 1< \"$2\" 2< \"$2\"", executable).run().succeeded();
    sandbox.wineInShell("\"$@\" pipe 2>&1 | /bin/cat", executable).run().succeeded();

    // Of its two children, only cmd.exe would get a console.
    for (String streams : List.of("files", "none", "unwritable", "pipe")) {
      assertThat(sandbox.cwd().resolve(streams)).hasContent("null true,false");
    }
  }
}
