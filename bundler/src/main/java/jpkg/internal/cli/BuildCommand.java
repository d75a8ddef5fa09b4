package jpkg.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildResult;
import jpkg.internal.model.Option;
import jpkg.internal.model.Option.Trait;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.pipeline.Pipeline;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg build}. */
final class BuildCommand implements Command {
  static final Option<Boolean> JSON = Option.toggle("--json", "Print the result as JSON.");
  static final Option<Boolean> QUIET =
      Option.toggle("-q --quiet", "Print only warnings and errors.");

  @Override
  public CommandSpec spec() {
    var spec = addFlags(CommandSpec.create().name("build"));
    spec.usageMessage().description("Turn an app into one executable for each target.");
    return spec;
  }

  /** Gives a command the input and the flags of a build. */
  static CommandSpec addFlags(CommandSpec spec) {
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .arity("0..1")
            .type(Path.class)
            .paramLabel("INPUT")
            .description(
                "A folder, a package.json, a script or a jar. Default: the current folder.")
            .build());
    return Flags.add(Flags.add(spec, Trait.BUILD), List.of(JSON, QUIET));
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    return run(arguments, console, request -> request);
  }

  /** Reads a build's flags, lets the caller add to them, builds, and reports. */
  static int run(ParseResult arguments, Console console, UnaryOperator<BuildRequest> more)
      throws IOException {
    boolean json = Flags.isSet(arguments, JSON);
    boolean quiet = Flags.isSet(arguments, QUIET);
    BuildResult result;
    Path input = arguments.matchedPositionalValue(0, Path.of(""));
    BuildRequest request;
    try (var bar = new ProgressBar(console.err(), console.isTerminal(), "")) {
      request =
          more.apply(Flags.read(arguments, Options.with(Trait.BUILD), console.request(input)));
      result =
          Pipeline.standard()
              .run(
                  request, new Reporter(quiet ? (step, done, total) -> {} : bar, console.rawErr()));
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
      if (request.forRelease() && !result.dryRun()) {
        NextSteps.lines(result, console).forEach(console.out()::println);
      }
    }
    return 0;
  }
}
