package jpkg.samples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A way to package a case, each of which gives the app another place to run from. */
public enum Mode {
  /** {@code jpkg build}, as the case is. */
  PLAIN,
  /** With an addon among its files, which moves the app into its cache folder. */
  RELOCATED,
  /** By pkg's command line, with all of the case's files as assets. */
  PKG;

  private static final String PKG_CONFIG = "everything.config.json";

  /** Adds this mode's files, before plain Node runs the case, so that both see the same. */
  void prepare(Case subject) throws IOException {
    if (this == RELOCATED) {
      // It is never loaded, so any native code of this platform will do.
      Files.copy(Path.of("/bin/true"), subject.app().resolve("unused.node"));
    } else if (this == PKG) {
      Files.writeString(subject.app().resolve(PKG_CONFIG), "{\"assets\": [\"**/*\"]}");
    }
  }

  void build(Case subject, String target, Path output, Object... flags) throws IOException {
    if (this != PKG) {
      Jpkg.build(subject.buildInput(), target, output, subject.buildFlags(), flags);
      return;
    }
    Path config = subject.app().resolve(PKG_CONFIG);
    Jpkg.command(subject.entry(), "-c", config, "-t", target, "-o", output, "--public")
        .args(subject.buildFlags())
        .run()
        .succeeded();
  }
}
