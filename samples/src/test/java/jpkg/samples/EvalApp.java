package jpkg.samples;

import java.io.IOException;
import java.nio.file.Path;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;

/** An app that runs the code in its first argument, so that one build serves many tests. */
final class EvalApp {
  private static final String FILES =
      """
      -- package.json --
      {"name": "eval-app", "bin": "main.js"}
      -- main.js --
      const [fs, cp, { log }] = [require('fs'), require('child_process'), console];
      const [note, say] = [`${__dirname}/data/note.txt`, `${__dirname}/say.js`];
      const sh = (line, options) => `${cp.execSync(line, options)}`.trim();
      const exec = (file, args, options) => `${cp.execFileSync(file, args, options)}`.trim();
      eval(process.argv[2]);
      -- say.js --
      console.log('said', ...process.argv.slice(2));
      -- late.mjs --
      export default 'late';
      -- tool.sh (executable) --
      #!/bin/sh
      node -p '6 * 7'
      -- data/note.txt --
      a note
      -- data/empty --
      """;

  private EvalApp() {}

  /** Writes the app into {@code folder}/app, beside whatever is there. */
  static Path write(Path folder) throws IOException {
    Txtar.write(folder.resolve("app"), FILES);
    return folder.resolve("app");
  }

  static Path build(Path folder, Object... flags) throws IOException {
    Path executable = Jpkg.build(write(folder), "host", folder.resolve("packaged"), flags);
    Trees.delete(folder.resolve("app"));
    return executable;
  }
}
