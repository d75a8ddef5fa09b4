package jpkg.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Option;
import jpkg.internal.model.Option.Trait;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.pipeline.check.Check;
import jpkg.internal.pipeline.check.Task;
import jpkg.internal.pipeline.check.Terminal;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg check}. */
final class CheckCommand implements Command {
  private static final Option<List<String>> GET =
      Option.texts("--get", "PATH", "Compare a server's answers to this path. May be repeated.");

  @Override
  public CommandSpec spec() {
    var spec = CommandSpec.create().name("check");
    spec.usageMessage()
        .customSynopsis("jpkg check [OPTIONS] EXECUTABLE [FOLDER] [-- ARGS]")
        .description("Run the app under plain Node and as its executable, and compare the two.");
    spec.addPositional(
        PositionalParamSpec.builder().arity("0..*").type(String[].class).hidden(true).build());
    return Flags.add(Flags.add(spec, List.of(GET)), Trait.CHECK);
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
          "Write: jpkg check EXECUTABLE [FOLDER] [--get PATH]... [-- ARGS]");
    }
    Path input = Path.of(own == 2 ? words[1] : "");
    BuildRequest request = Flags.read(arguments, Options.with(Trait.CHECK), console.request(input));
    var reporter = new Reporter((step, done, total) -> {}, console.rawErr());
    List<String> paths = Flags.read(arguments, List.of(GET), request).list(GET);
    for (String path : paths) {
      if (!path.startsWith("/")) {
        throw Failure.usage(
            "--get takes a path of the app's own, and \"" + path + "\" is none",
            "Start it with a slash, as in --get /about.");
      }
    }
    Optional<String> compared =
        Check.run(
            console.folder().resolve(words[0]),
            request,
            new Task(forApp, paths),
            () -> terminalOf(console),
            reporter);
    reporter.stopOnError();
    DiagnosticPrinter.print(reporter.diagnostics(), console);
    String same = compared.map(what -> ", and matches plain Node in its " + what).orElse("");
    console
        .out()
        .println(Console.printable(words[0]) + " holds every file that the app used" + same + ".");
    return 0;
  }

  private static Terminal terminalOf(Console console) {
    return new Terminal(
        System.in,
        console.rawOut(),
        console.rawErr(),
        note -> DiagnosticPrinter.print(List.of(note), console),
        Signals.takeOver());
  }
}
