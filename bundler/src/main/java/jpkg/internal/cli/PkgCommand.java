package jpkg.internal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jpkg.internal.config.node.PkgCompression;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildResult;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Option;
import jpkg.internal.model.Option.Trait;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.Version;
import jpkg.internal.pipeline.Pipeline;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg <input>}: pkg's flags, its messages on standard output, and its exit code. */
final class PkgCommand {
  private static final int FAILED = 2;

  /**
   * pkg's own flags with a value, and their further spellings. Those of one letter are pkg 5's.
   * Unlike jpkg's flags, they don't add up when they are repeated.
   */
  private static final Map<Option<?>, List<String>> ALIASES =
      Map.of(
          Options.TARGETS, List.of("--target", "--t"),
          Options.CONFIG, List.of("--c"),
          Options.OUTPUT, List.of("--o"),
          Options.OUT_PATH, List.of("--outdir", "--out-dir"),
          Options.RUNTIME_FLAGS, List.of(),
          Options.COMPRESS, List.of(),
          Options.PUBLIC_PACKAGES, List.of(),
          Options.NO_DICT, List.of());

  private final Console console;

  PkgCommand(Console console) {
    this.console = console;
  }

  int run(List<String> args) {
    try {
      CommandLine parser = Flags.parser(spec());
      ParseResult arguments = parser.parseArgs(args.toArray(new String[0]));
      if (Flags.isSet(arguments, Flags.HELP)) {
        parser.usage(console.out(), Ansi.OFF);
      } else if (Flags.isSet(arguments, Flags.VERSION)) {
        console.out().println(Version.current());
      } else {
        build(arguments);
      }
      return 0;
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      DiagnosticPrinter.printAsPkg(DiagnosticPrinter.explain(e, console), console);
      return FAILED;
    }
  }

  private CommandSpec spec() {
    var spec = CommandSpec.create().name("jpkg");
    spec.usageMessage()
        .customSynopsis("jpkg [OPTIONS] INPUT")
        .description("pkg's command line. INPUT is a script, a package.json or its folder.");
    spec.addPositional(
        PositionalParamSpec.builder().arity("0..*").type(String[].class).hidden(true).build());
    ALIASES.values().stream()
        .flatMap(List::stream)
        .forEach(
            name ->
                spec.addOption(
                    OptionSpec.builder(name).hidden(true).arity("1").type(String.class).build()));
    return Flags.add(Flags.add(spec, Trait.PKG), List.of(Flags.VERSION));
  }

  private void build(ParseResult arguments) {
    console.out().println("> jpkg@" + Version.current());
    console.out().flush();
    BuildResult result;
    try (var bar = new ProgressBar(console.out(), console.isInteractive(), "> ")) {
      var reporter = new Reporter(bar, console.rawOut());
      result = Pipeline.standard().run(request(arguments, reporter), reporter);
    }
    DiagnosticPrinter.printAsPkg(result.diagnostics(), console);
    for (String line : Summary.lines(result, console)) {
      console.out().println(line.startsWith(" ") ? line : "> " + line);
    }
  }

  private BuildRequest request(ParseResult arguments, Reporter reporter) {
    if (arguments.hasMatchedOption("--target") && arguments.hasMatchedOption("--targets")) {
      throw Failure.usage(
          "--target and --targets can't be used together", "List all targets in one.");
    }
    Path folder = console.folder().resolve(console.environment().getOrDefault("CHDIR", ""));
    if (!Files.isDirectory(folder)) {
      throw Failure.usage(
          "CHDIR names " + folder + ", which is not a folder", "Mend it or unset it.");
    }
    var request =
        BuildRequest.of(folder.normalize(), input(arguments), Dialect.PKG, console.environment());
    for (Option<?> option : Options.with(Trait.PKG)) {
      request =
          ALIASES.containsKey(option)
              ? readAsPkg(arguments, option, request, reporter)
              : Flags.read(arguments, List.of(option), request);
    }
    return request;
  }

  private static BuildRequest readAsPkg(
      ParseResult arguments, Option<?> option, BuildRequest request, Reporter reporter) {
    var names = new ArrayList<>(option.names());
    names.addAll(ALIASES.getOrDefault(option, List.of()));
    OptionSpec flag = Flags.last(arguments, names);
    if (flag == null) {
      return request;
    }
    String value = flag.originalStringValues().get(flag.originalStringValues().size() - 1);
    if (option.equals(Options.COMPRESS)) {
      return request.with(Options.COMPRESS, PkgCompression.translate(value, reporter));
    }
    List<String> words =
        option.shape() == Option.Shape.LIST ? Option.splitAtCommas(List.of(value)) : List.of(value);
    return request.withWords(option, words, request.folder());
  }

  private static Path input(ParseResult arguments) {
    String[] inputs = arguments.matchedPositionalValue(0, new String[0]);
    if (inputs.length == 0) {
      throw Failure.usage(
          "no input was named", "Name a script, a package.json or its folder: `jpkg .`");
    }
    if (inputs.length > 1) {
      throw Failure.usage(
          "only one input can be built, and these were named: " + String.join(", ", inputs),
          "If the first is meant as a command, `jpkg --help` lists them.");
    }
    return Path.of(inputs[0]);
  }
}
