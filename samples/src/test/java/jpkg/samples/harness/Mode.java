package jpkg.samples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A way to package a case, each of which gives the app another place to run from. */
public enum Mode {
  /** {@code jpkg build}, as the case is. */
  PLAIN,
  /** With an addon among its files, which moves the app into its cache folder. */
  RELOCATED,
  /** By pkg's command line, with all of the case's files as assets. */
  PKG;

  private static final String CONFIG = "mode.config.json";

  /** Adds this mode's files, before plain Node runs the case, so that both see the same. */
  void prepare(Case subject) throws IOException {
    if (this == RELOCATED) {
      // It is never loaded, so any native code of this platform will do.
      Files.copy(Path.of("/bin/true"), subject.app().resolve("unused.node"));
    }
    if (this != PLAIN) {
      String assets = this == PKG ? "**/*" : "unused.node";
      Files.writeString(subject.app().resolve(CONFIG), "{\"assets\": [\"" + assets + "\"]}");
    }
  }

  void build(Case subject, String target, Path output, Object... flags) throws IOException {
    List<Object> all = new ArrayList<>(subject.buildFlags());
    if (this != PLAIN) {
      all.addAll(List.of("--config", subject.app().resolve(CONFIG)));
    }
    if (this == PKG) {
      Jpkg.command(subject.entry(), "-t", target, "-o", output, "--public", all, flags)
          .run()
          .succeeded();
    } else {
      Jpkg.build(subject.buildInput(), target, output, all, flags);
    }
  }
}
