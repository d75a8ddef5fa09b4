package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Compression;

/** JVM apps: a jar, or a war that can start itself. */
public final class JvmKind implements AppKind {
  @Override
  public String title() {
    return "JVM";
  }

  @Override
  public List<Option<?>> foreignOptions() {
    return Options.with(Option.Trait.NODE_ONLY);
  }

  @Override
  public boolean accepts(Path input) {
    String name = input.toString().toLowerCase(Locale.ROOT);
    return (name.endsWith(".jar") || name.endsWith(".war")) && !Files.isDirectory(input);
  }

  @Override
  public App<?, ?> open(BuildRequest request, Reporter reporter) throws IOException {
    if (!Files.isRegularFile(request.input())) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.MISSING_INPUT,
                  "there is no such file",
                  "Build the jar first, or mend the path.")
              .at(request.input().toString()));
    }
    if (request.get(Options.COMPRESS, Compression.NONE) != Compression.NONE) {
      reporter.report(
          Finding.note(
              DiagnosticId.COMPRESS_UNUSED,
              "--compress has no effect: jars and their runtime are compressed already",
              ""));
    }
    // The launcher cuts files out of the backpack as they are.
    return new JvmBuild(request.with(Options.COMPRESS, Compression.NONE), reporter);
  }
}
