package jpkg.internal.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.config.node.PkgCompression;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Outcome;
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
  private static final List<BuildFlag> SWITCHES =
      List.of(
          BuildFlags.DEBUG,
          BuildFlags.BUILD,
          BuildFlags.NO_BYTECODE,
          BuildFlags.PUBLIC,
          BuildFlags.FALLBACK_TO_SOURCE,
          BuildFlags.NO_NATIVE_BUILD,
          BuildFlags.NO_SIGNATURE,
          BuildFlags.SEA);

  /** What the messages of a build may advise, so these work here too. */
  private static final List<BuildFlag> OWN_FLAGS =
      List.of(
          BuildFlags.SOURCELESS,
          BuildFlags.PRUNE,
          BuildFlags.LOCALES,
          BuildFlags.UNPACK,
          BuildFlags.ICON,
          BuildFlags.ARCHIVE,
          BuildFlags.RUNTIME,
          BuildFlags.RUNTIME_SOURCE,
          BuildFlags.OFFLINE,
          BuildFlags.STRICT,
          BuildFlags.DRY_RUN);

  /** The flags with a value, and their further spellings. Those of one letter are pkg 5's. */
  private final Map<BuildFlag, List<String>> aliases = new LinkedHashMap<>();

  private final Console console;

  PkgCommand(Console console) {
    this.console = console;
    aliases.put(BuildFlags.TARGETS, List.of("--target", "--t"));
    aliases.put(BuildFlags.CONFIG, List.of("--c"));
    aliases.put(BuildFlags.OUTPUT, List.of("--o"));
    aliases.put(BuildFlags.OUT_PATH, List.of("--outdir", "--out-dir"));
    aliases.put(BuildFlags.OPTIONS, List.of());
    aliases.put(BuildFlags.COMPRESS, List.of());
    aliases.put(BuildFlags.PUBLIC_PACKAGES, List.of());
    aliases.put(BuildFlags.NO_DICT, List.of());
  }

  int run(List<String> args) {
    try {
      CommandLine parser = FlagOptions.parser(spec());
      ParseResult arguments = parser.parseArgs(args.toArray(new String[0]));
      if (FlagOptions.isSet(arguments, FlagOptions.HELP)) {
        parser.usage(console.out(), Ansi.OFF);
      } else if (FlagOptions.isSet(arguments, FlagOptions.VERSION)) {
        console.out().println(Version.current());
      } else {
        build(arguments);
      }
      return 0;
    } catch (RuntimeException | VirtualMachineError e) {
      DiagnosticPrinter.printAsPkg(DiagnosticPrinter.explain(e, console), console);
      return FAILED;
    }
  }

  /** Whether the line is valid as pkg's, and its first word names an app. */
  boolean buildsAnApp(List<String> args) throws IOException {
    try {
      return isApp(folder().resolve(args.get(0)))
          && FlagOptions.parser(spec())
                  .parseArgs(args.toArray(new String[0]))
                  .matchedPositionalValue(0, new String[0])
                  .length
              == 1;
    } catch (CommandLine.ParameterException notPkgs) {
      return false;
    }
  }

  /** A folder of outputs or a shell script often has such a name too. */
  private static boolean isApp(Path input) throws IOException {
    if (!Files.isRegularFile(input)) {
      return Files.exists(input.resolve("package.json")) || Files.exists(input.resolve("index.js"));
    }
    try (var in = Files.newInputStream(input)) {
      return !new String(in.readNBytes(256), StandardCharsets.UTF_8).matches("#!(?!.*node)(?s:.*)");
    }
  }

  private Path folder() {
    return console.folder().resolve(console.environment().getOrDefault("CHDIR", ""));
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
          spec.addOption(FlagOptions.option(flag.flag()));
          more.forEach(name -> spec.addOption(hidden(name).arity("1").type(String.class).build()));
        });
    for (BuildFlag flag : SWITCHES) {
      spec.addOption(FlagOptions.option(flag.flag()));
      spec.addOption(hidden(opposite(flag)).arity("0").type(boolean.class).build());
    }
    return FlagOptions.add(
        FlagOptions.add(spec, BuildFlag.flagsOf(OWN_FLAGS)), List.of(FlagOptions.VERSION));
  }

  private void build(ParseResult arguments) {
    console.out().println("> jpkg@" + Version.current());
    console.out().flush();
    Outcome result;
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
    Path folder = folder();
    if (!Files.isDirectory(folder)) {
      throw usage("CHDIR names " + folder + ", which is not a folder", "Mend it or unset it.");
    }
    var request =
        new BuildRequest.Draft(folder.normalize(), input(arguments), console.environment());
    request.dialect = Dialect.PKG;
    for (OptionSpec option : arguments.matchedOptions()) {
      apply(option, request, reporter);
    }
    BuildFlag.read(arguments, OWN_FLAGS, request);
    return request.build();
  }

  private void apply(OptionSpec option, BuildRequest.Draft request, Reporter reporter) {
    List<String> names = List.of(option.names());
    for (BuildFlag flag : SWITCHES) {
      if (names.contains(flag.toString()) || names.contains(opposite(flag))) {
        flag.set(request, List.of(String.valueOf(names.contains(flag.toString()))));
      }
    }
    aliases.forEach(
        (flag, more) -> {
          if (names.contains(flag.toString()) || more.containsAll(names)) {
            List<String> given = option.originalStringValues();
            set(flag, given.get(given.size() - 1), request, reporter);
          }
        });
  }

  private static void set(
      BuildFlag flag, String value, BuildRequest.Draft request, Reporter reporter) {
    if (flag.equals(BuildFlags.COMPRESS)) {
      request.compression = PkgCompression.translate(value, reporter);
    } else if (flag.flag().shape() == Flag.Shape.LIST) {
      flag.set(request, value.isBlank() ? List.of() : FlagOptions.splitAtCommas(value));
    } else {
      flag.set(request, List.of(value));
    }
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

  private static String opposite(BuildFlag flag) {
    String name = flag.toString();
    return name.startsWith("--no-") ? "--" + name.substring(5) : "--no-" + name.substring(2);
  }

  private static OptionSpec.Builder hidden(String name) {
    return OptionSpec.builder(name).hidden(true);
  }

  private static Failure usage(String cause, String fix) {
    return new Failure(DiagnosticId.USAGE, cause, fix);
  }
}
