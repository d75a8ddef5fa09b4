package jpkg.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Outcome;
import jpkg.internal.model.Reporter;
import jpkg.internal.pipeline.Pipeline;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg build}. */
final class BuildCommand implements Command {
  static final Flag JSON = Flag.toggle("--json", "Print the result as JSON.");
  static final Flag QUIET = Flag.toggle("-q --quiet", "Print only warnings and errors.");

  @Override
  public CommandSpec spec() {
    var spec = spec("build", List.of());
    spec.usageMessage().description("Turn an app into one executable for each target.");
    return spec;
  }

  /** A command that takes its own flags, and then a build's. */
  static CommandSpec spec(String name, List<Flag> own) {
    var spec = FlagOptions.add(CommandSpec.create().name(name), own);
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .arity("0..1")
            .type(Path.class)
            .paramLabel("INPUT")
            .description(
                "A folder, a package.json, a script or a jar. Default: the current folder.")
            .build());
    return FlagOptions.add(
        FlagOptions.add(spec, BuildFlag.flagsOf(BuildFlags.ALL)), List.of(JSON, QUIET));
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    return run(arguments, console, Pipeline.standard()::run);
  }

  /** Reads a build's flags, has the work done, and reports on it. */
  static int run(
      ParseResult arguments, Console console, BiFunction<BuildRequest, Reporter, Outcome> work)
      throws IOException {
    boolean json = FlagOptions.isSet(arguments, JSON);
    boolean quiet = FlagOptions.isSet(arguments, QUIET);
    Outcome result;
    try (var bar = new ProgressBar(console.err(), console.isTerminal(), "")) {
      Path input = arguments.matchedPositionalValue(0, Path.of(""));
      var request = new BuildRequest.Draft(console.folder(), input, console.environment());
      BuildFlag.read(arguments, BuildFlags.ALL, request);
      result =
          work.apply(
              request.build(),
              new Reporter(quiet ? (step, done, total) -> {} : bar, console.rawErr()));
    } catch (Failure failure) {
      if (json) {
        JsonReport.failure(failure.diagnostics(), console.out());
      }
      throw failure;
    }

    DiagnosticPrinter.print(
        result.diagnostics().stream()
            .filter(diagnostic -> !quiet || diagnostic.severity() != Finding.Severity.NOTE)
            .toList(),
        console);
    if (json) {
      JsonReport.success(result, console.out());
    } else if (!quiet) {
      Summary.lines(result, console).forEach(console.out()::println);
    }
    return 0;
  }
}
