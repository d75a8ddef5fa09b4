package jpkg.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Option.Trait;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.pipeline.check.Check;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg check}. */
final class CheckCommand implements Command {
  @Override
  public CommandSpec spec() {
    var spec = CommandSpec.create().name("check");
    spec.usageMessage()
        .customSynopsis("jpkg check [OPTIONS] EXECUTABLE [FOLDER] [-- ARGS]")
        .description(
            "Run the app under plain Node, and name the files that it used and its executable lacks.");
    spec.addPositional(
        PositionalParamSpec.builder().arity("0..*").type(String[].class).hidden(true).build());
    return Flags.add(spec, Trait.CHECK);
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    List<String> line = arguments.originalArgs();
    List<String> forApp =
        line.contains("--") ? line.subList(line.indexOf("--") + 1, line.size()) : List.of();
    String[] words = arguments.matchedPositionalValue(0, new String[0]);
    int own = words.length - forApp.size();
    if (own < 1 || own > 2) {
      throw Failure.usage(
          own < 1
              ? "no executable was named"
              : "\"" + words[2] + "\" is neither the executable nor its folder",
          "Write: jpkg check EXECUTABLE [FOLDER] [-- ARGS]");
    }
    Path input = Path.of(own == 2 ? words[1] : "");
    BuildRequest request = Flags.read(arguments, Options.with(Trait.CHECK), console.request(input));
    var reporter = new Reporter((step, done, total) -> {}, console.rawErr());
    Check.run(
        console.folder().resolve(words[0]), request, forApp, console::takeOverSignals, reporter);
    reporter.stopOnError();
    DiagnosticPrinter.print(reporter.diagnostics(), console);
    console.out().println(Console.printable(words[0]) + " holds every file that the app used.");
    return 0;
  }
}
