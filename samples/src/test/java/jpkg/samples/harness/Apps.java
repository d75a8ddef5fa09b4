package jpkg.samples.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Working copies of the apps under {@code samples}. */
public final class Apps {
  public static final Path SAMPLES = Jpkg.ROOT.resolve("samples");

  private Apps() {}

  /**
   * Copies an app, such as {@code hello} or {@code apps/sharp/app}, with the packages that its lock
   * file names. npm runs once for each lock file.
   *
   * @return {@code into}
   */
  public static Path install(String sample, Path into) throws IOException {
    Path source = SAMPLES.resolve(sample);
    Path modules = Path.of("node_modules");
    for (Path path : Trees.list(source)) {
      Path relative = source.relativize(path);
      if (Files.isRegularFile(path) && !relative.startsWith(modules)) {
        Files.createDirectories(into.resolve(relative).getParent());
        Files.copy(path, into.resolve(relative));
      }
    }
    Path lock = source.resolve("package-lock.json");
    if (Files.exists(lock)) {
      String name = "npm-" + UUID.nameUUIDFromBytes(Files.readAllBytes(lock));
      Path installed =
          TestCache.folder(name, (files, scratch) -> npmCi(source, files)).resolve(modules);
      if (Files.exists(installed)) {
        Trees.copy(installed, into.resolve(modules));
      }
    }
    return into;
  }

  private static void npmCi(Path source, Path folder) throws IOException {
    for (String file : new String[] {"package.json", "package-lock.json"}) {
      Files.copy(source.resolve(file), folder.resolve(file));
    }
    // npm leaves out optional packages whose "engines" the Node that runs it doesn't meet.
    Path node = StockNode.binary("host");
    Command.of("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        .in(folder)
        .env("PATH", node.getParent() + File.pathSeparator + System.getenv("PATH"))
        .run()
        .succeeded();
  }
}
