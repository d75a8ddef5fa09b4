package jpkg.samples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;

/** The servers of {@code samples/homes}, and ways to look at what they did. */
final class HomeApp {
  private HomeApp() {}

  static Path write(String name, Path folder) throws IOException {
    return Txtar.write(folder, Files.readString(Apps.SAMPLES.resolve("homes/" + name + ".txtar")));
  }

  /** The folders that lib/exercise.js works in. */
  static void writeTrees(Path checkout, int count, boolean withLinks) throws IOException {
    String tree =
        "-- a.txt --\nA\n-- b.js --\n// B\n-- d/c.txt --\nC\n-- d/e/f.json --\n1\n-- g/h.txt --\nH\n";
    String links = withLinks ? "-- to-a -> a.txt --\n-- to-g -> g --\n" : "";
    for (int i = 0; i < count; i++) {
      Txtar.write(checkout.resolve("trees/" + i), tree + links);
    }
  }

  /** With a program that makes it an app with native code. */
  static Path writeWithProgram(Path folder) throws IOException {
    Files.copy(Path.of("/bin/cat"), write("server", folder).resolve("cat"));
    return folder;
  }

  /** With better-sqlite3 installed. */
  static Path writeWithAddon(String name, Path folder) throws IOException {
    Apps.install("apps/knex-sqlite/app", folder);
    Files.delete(folder.resolve("main.js"));
    Files.delete(folder.resolve("package-lock.json"));
    return write(name, folder);
  }

  /** Writes what an earlier release stored. */
  static Path writeStored(String name, Path folder) throws IOException {
    return write("stored/" + name, folder);
  }

  static String printed(Command command) throws IOException {
    return command.run().succeeded().out().strip().replace("\r", "");
  }

  /** The files below a folder, but for jpkg's notes. */
  static List<String> filesIn(Path folder) throws IOException {
    return Trees.list(folder).stream()
        .filter(Files::isRegularFile)
        .map(file -> folder.relativize(file).toString())
        .filter(file -> !file.startsWith(".jpkg/"))
        .toList();
  }

  /**
   * The words that run a command with one folder read-only, as root too. They need a mount
   * namespace, and so the tag {@code platforms}.
   */
  static List<String> withReadOnly(Path folder) {
    String enter = "/bin/mount --bind -o ro \"$0\" \"$0\"; cd \"$0\"; exec \"$@\"";
    return List.of("-rm", "/bin/sh", "-ec", enter, folder.toString());
  }
}
