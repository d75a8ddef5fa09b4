package jpkg.internal.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Turns flags into picocli's options, and what it parsed into their values. */
final class FlagOptions {
  static final Flag HELP = Flag.toggle("-h --help", "Show this help.");
  static final Flag VERSION = Flag.toggle("-v --version", "Show jpkg's version.");

  private FlagOptions() {}

  static CommandSpec add(CommandSpec spec, List<Flag> flags) {
    flags.forEach(flag -> spec.addOption(option(flag)));
    return spec;
  }

  /** What a flag was given; nothing if it is not set. */
  static List<String> values(ParseResult arguments, Flag flag) {
    if (!isSet(arguments, flag)) {
      return List.of();
    }
    List<String> given = arguments.matchedOption(flag.toString()).originalStringValues();
    return flag.checked(
        switch (flag.shape()) {
          case SWITCH -> List.of("true");
          case SUFFIX, TEXT, PATH -> List.of(given.get(given.size() - 1));
          case LIST -> splitAtCommas(String.join(",", given));
          case TEXTS, PATHS -> given;
        });
  }

  static boolean isSet(ParseResult arguments, Flag flag) {
    return arguments.hasMatchedOption(flag.toString());
  }

  /** A list with nothing in it is kept as one empty value, for the flag to refuse. */
  static List<String> splitAtCommas(String list) {
    List<String> items =
        Arrays.stream(list.split(",")).map(String::strip).filter(item -> !item.isEmpty()).toList();
    return items.isEmpty() ? List.of("") : items;
  }

  static OptionSpec option(Flag flag) {
    var option = OptionSpec.builder(flag.names().toArray(new String[0])).description(flag.help());
    if (flag.shape() == Flag.Shape.SWITCH) {
      return option.type(boolean.class).arity("0").build();
    }
    if (flag.shape() == Flag.Shape.SUFFIX) {
      // Given its first choice, it leaves the next word alone: that may be the input.
      option.preprocessor(
          (words, command, self, facts) -> {
            if (!"=".equals(facts.get("separator"))) {
              words.push(flag.choices().get(0));
            }
            return false;
          });
      return option.type(String.class).arity("0..1").paramLabel(flag.label()).build();
    }
    if (!flag.choices().isEmpty()) {
      option.completionCandidates(flag.choices());
    }
    // The type is what makes the shell complete file names.
    boolean path = flag.shape() == Flag.Shape.PATH || flag.shape() == Flag.Shape.PATHS;
    return option
        .type(path ? Path.class : String.class)
        .arity("1")
        .paramLabel(flag.label())
        .build();
  }

  static CommandLine parser(CommandSpec spec) {
    spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).longOptionsMaxWidth(24);
    // An input may start with @, as scoped folders do.
    spec.parser().overwrittenOptionsAllowed(true).expandAtFiles(false);
    return new CommandLine(add(spec, List.of(HELP)));
  }
}
