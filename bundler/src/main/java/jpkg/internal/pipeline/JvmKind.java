package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Flag;
import jpkg.internal.model.Flags;
import jpkg.internal.model.JvmFlags;
import jpkg.internal.model.Reporter;

/** JVM apps: a jar, or a war that can start itself. */
public final class JvmKind implements AppKind {
  @Override
  public String title() {
    return "JVM";
  }

  @Override
  public List<Flag> flags() {
    return JvmFlags.ALL;
  }

  @Override
  public boolean accepts(Path input) {
    String name = input.toString().toLowerCase(Locale.ROOT);
    return (name.endsWith(".jar") || name.endsWith(".war")) && !Files.isDirectory(input);
  }

  @Override
  public App<?, ?> open(BuildRequest request, Reporter reporter) throws IOException {
    if (!Files.isRegularFile(request.input())) {
      throw new JpkgException(
          Diagnostic.error(
                  "missing-input",
                  "there is no such file",
                  "Build the jar first, or mend the path.")
              .at(request.input().toString()));
    }
    if (!request.text(Flags.COMPRESS).orElse("none").equals("none")) {
      reporter.report(
          Diagnostic.note(
              "compress-unused",
              "--compress has no effect: jars and their runtime are compressed already",
              ""));
    }
    // The launcher cuts files out of the backpack as they are.
    return new JvmBuild(request.with(Flags.COMPRESS, "none"), reporter);
  }
}
