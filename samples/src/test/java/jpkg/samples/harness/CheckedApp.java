package jpkg.samples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A small app with its executable, for {@code jpkg check}.
 *
 * @param temporary where the check makes its scratch folder
 */
public record CheckedApp(Path folder, Path executable, Path temporary) {
  public static CheckedApp build(Path scratch, String txtar, Object... flags) throws IOException {
    Path folder = Txtar.write(Files.createDirectories(scratch.resolve("app")), txtar);
    Path executable = Jpkg.build(folder, "host", scratch.resolve("packaged"), flags);
    return new CheckedApp(folder, executable, Files.createDirectories(scratch.resolve("tmp")));
  }

  /** The check, started in the app's folder. */
  public Command check(Object... args) {
    return Jpkg.command("check", executable, folder, args).in(folder).env("TMPDIR", temporary);
  }
}
