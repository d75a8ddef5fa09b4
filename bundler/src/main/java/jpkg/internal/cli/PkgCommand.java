package jpkg.internal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.api.BuildResult;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.internal.config.node.PkgCompression;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Flag;
import jpkg.internal.model.Flags;
import jpkg.internal.model.NodeFlags;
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

  /** Each has an opposite too: {@code --x} and {@code --no-x}, of which the last wins. */
  private static final List<Flag> SWITCHES =
      List.of(
          Flags.DEBUG,
          NodeFlags.BUILD,
          NodeFlags.NO_BYTECODE,
          NodeFlags.PUBLIC,
          NodeFlags.FALLBACK_TO_SOURCE,
          NodeFlags.NO_NATIVE_BUILD,
          NodeFlags.NO_SIGNATURE,
          NodeFlags.SEA);

  /** What the messages of a build may advise, so these work here too. */
  private static final List<Flag> OWN_FLAGS =
      List.of(
          NodeFlags.SOURCELESS,
          NodeFlags.PRUNE,
          NodeFlags.UNPACK,
          Flags.ICON,
          Flags.ARCHIVE,
          Flags.RUNTIME,
          Flags.RUNTIME_SOURCE,
          Flags.OFFLINE,
          Flags.DRY_RUN);

  /** The flags with a value, and their further spellings. Those of one letter are pkg 5's. */
  private final Map<Flag, List<String>> aliases = new LinkedHashMap<>();

  private final Console console;

  PkgCommand(Console console) {
    this.console = console;
    aliases.put(Flags.TARGETS, List.of("--target", "--t"));
    aliases.put(NodeFlags.CONFIG, List.of("--c"));
    aliases.put(Flags.OUTPUT, List.of("--o"));
    aliases.put(Flags.OUT_PATH, List.of("--outdir", "--out-dir"));
    aliases.put(Flags.OPTIONS, List.of());
    aliases.put(Flags.COMPRESS, List.of());
    aliases.put(NodeFlags.PUBLIC_PACKAGES, List.of());
    aliases.put(NodeFlags.NO_DICT, List.of());
  }

  int run(List<String> args) {
    try {
      CommandLine parser = Main.parser(spec());
      ParseResult arguments = parser.parseArgs(args.toArray(new String[0]));
      if (FlagOptions.isSet(arguments, Main.HELP)) {
        parser.usage(console.out(), Ansi.OFF);
      } else if (FlagOptions.isSet(arguments, Main.VERSION)) {
        console.out().println(Version.current());
      } else {
        build(arguments);
      }
      return 0;
    } catch (RuntimeException | VirtualMachineError e) {
      DiagnosticPrinter.printAsPkg(Main.explain(e, console), console);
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
    aliases.forEach(
        (flag, more) -> {
          spec.addOption(FlagOptions.option(flag));
          more.forEach(name -> spec.addOption(hidden(name).arity("1").type(String.class).build()));
        });
    for (Flag flag : SWITCHES) {
      spec.addOption(FlagOptions.option(flag));
      spec.addOption(hidden(opposite(flag)).arity("0").type(boolean.class).build());
    }
    return FlagOptions.add(FlagOptions.add(spec, OWN_FLAGS), List.of(Main.VERSION));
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
      throw usage("--target and --targets can't be used together", "List all targets in one.");
    }
    Path folder = console.folder().resolve(console.environment().getOrDefault("CHDIR", ""));
    if (!Files.isDirectory(folder)) {
      throw usage("CHDIR names " + folder + ", which is not a folder", "Mend it or unset it.");
    }
    var request =
        BuildRequest.of(folder.normalize(), input(arguments), console.environment())
            .with(Flags.PKG_STYLE, true);
    for (OptionSpec option : arguments.matchedOptions()) {
      request = apply(option, request, reporter);
    }
    return FlagOptions.read(arguments, OWN_FLAGS, request);
  }

  private BuildRequest apply(OptionSpec option, BuildRequest request, Reporter reporter) {
    List<String> names = List.of(option.names());
    for (Flag flag : SWITCHES) {
      if (names.contains(flag.toString()) || names.contains(opposite(flag))) {
        return request.with(flag, names.contains(flag.toString()));
      }
    }
    for (Map.Entry<Flag, List<String>> each : aliases.entrySet()) {
      Flag flag = each.getKey();
      if (names.contains(flag.toString()) || each.getValue().containsAll(names)) {
        List<String> given = option.originalStringValues();
        String value = given.get(given.size() - 1);
        if (flag.equals(Flags.COMPRESS)) {
          return request.with(flag, PkgCompression.translate(value, reporter));
        }
        return flag.shape() == Flag.Shape.LIST
            ? request.with(flag, value.isBlank() ? List.of() : FlagOptions.splitAtCommas(value))
            : request.with(flag, value);
      }
    }
    return request;
  }

  private static Path input(ParseResult arguments) {
    String[] inputs = arguments.matchedPositionalValue(0, new String[0]);
    if (inputs.length == 0) {
      throw usage("no input was named", "Name a script, a package.json or its folder: `jpkg .`");
    }
    if (inputs.length > 1) {
      throw usage(
          "only one input can be built, and these were named: " + String.join(", ", inputs),
          "If the first is meant as a command, `jpkg --help` lists them.");
    }
    return Path.of(inputs[0]);
  }

  private static String opposite(Flag flag) {
    String name = flag.toString();
    return name.startsWith("--no-") ? "--" + name.substring(5) : "--no-" + name.substring(2);
  }

  private static OptionSpec.Builder hidden(String name) {
    return OptionSpec.builder(name).hidden(true);
  }

  private static JpkgException usage(String cause, String fix) {
    return new JpkgException(Diagnostic.error("usage", cause, fix));
  }
}
