package jpkg.samples.compact;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;

/** An app that runs its argument as code. */
final class CompactApp {
  static final String HELLO = "console.log('hello')";

  private static final String FILES =
      """
      -- package.json --
      {"name": "tiny", "version": "1.0.0", "bin": "main.js", "license": "MIT",
       "description": "Small", "author": "Example <mail@example.com>"}
      -- main.js --
      eval(process.argv[2]);
      -- child.js --
      console.log(process.execPath);
      """;

  private CompactApp() {}

  static Path writeTo(Path folder) throws IOException {
    return Txtar.write(folder.resolve("app"), FILES);
  }

  static Path build(Path folder, String target, String name, Object... flags) throws IOException {
    return Jpkg.build(writeTo(folder), target, folder.resolve(name), "--compact", flags);
  }

  static List<Path> filesIn(Path cache) throws IOException {
    return Files.exists(cache)
        ? Trees.list(cache).stream().filter(Files::isRegularFile).toList()
        : List.of();
  }
}
