package jpkg.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Option;
import jpkg.internal.model.Option.Shape;
import jpkg.internal.model.Options;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Turns options into picocli's flags, and what it parsed into their values. */
final class Flags {
  static final Option<Boolean> HELP = Option.toggle("-h --help", "Show this help.");
  static final Option<Boolean> VERSION = Option.toggle("-v --version", "Show jpkg's version.");

  private Flags() {}

  static CommandSpec add(CommandSpec spec, List<Option<?>> options) {
    options.forEach(option -> spec.addOption(flag(option)));
    return spec;
  }

  /** Adds rows of the table. Each switch gets an opposite, which can undo the configuration. */
  static CommandSpec add(CommandSpec spec, Option.Trait command) {
    for (Option<?> option : Options.with(command)) {
      spec.addOption(flag(option));
      if (option.isSwitch()) {
        spec.addOption(
            OptionSpec.builder(opposite(option))
                .hidden(true)
                .type(boolean.class)
                .arity("0")
                .build());
      }
    }
    return spec;
  }

  /** Makes a flag differ in one command. */
  static void change(CommandSpec spec, Option<?> option, UnaryOperator<OptionSpec.Builder> change) {
    OptionSpec flag = spec.findOption(option.toString());
    spec.remove(flag).addOption(change.apply(flag.toBuilder()).build());
  }

  /** The request, with those of the options that were given. */
  static BuildRequest read(ParseResult arguments, List<Option<?>> options, BuildRequest request) {
    for (Option<?> option : options) {
      List<String> words = words(arguments, option);
      request = words.isEmpty() ? request : request.withWords(option, words, request.folder());
    }
    return request;
  }

  static boolean isSet(ParseResult arguments, Option<?> option) {
    return arguments.hasMatchedOption(option.toString());
  }

  /** Of the flags with these names, the one that was given last. */
  static @Nullable OptionSpec last(ParseResult arguments, List<String> names) {
    OptionSpec last = null;
    for (OptionSpec flag : arguments.matchedOptions()) {
      last = names.contains(flag.longestName()) ? flag : last;
    }
    return last;
  }

  static List<String> words(ParseResult arguments, Option<?> option) {
    OptionSpec flag = last(arguments, List.of(option.toString(), opposite(option)));
    if (flag == null) {
      return List.of();
    }
    if (flag.type() == boolean.class) {
      return List.of(option.wordFor(!flag.longestName().startsWith("--no-")));
    }
    List<String> given = flag.originalStringValues();
    List<String> words =
        switch (option.shape()) {
          case SWITCH, SUFFIX, TEXT, PATH -> List.of(given.get(given.size() - 1));
          case LIST -> Option.splitAtCommas(given);
          case TEXTS, PATHS -> given;
        };
    // A list with nothing in it is kept as one empty value, for the option to refuse.
    return words.isEmpty() ? List.of("") : words;
  }

  private static String opposite(Option<?> option) {
    String name = option.toString();
    return name.startsWith("--no-") ? "--" + name.substring(5) : "--no-" + name.substring(2);
  }

  private static OptionSpec flag(Option<?> option) {
    var flag = OptionSpec.builder(option.names().toArray(new String[0])).description(option.help());
    if (option.shape() == Shape.SWITCH) {
      return flag.type(boolean.class).arity("0").build();
    }
    if (option.shape() == Shape.SUFFIX) {
      // Given its first choice, it leaves the next word alone: that may be the input.
      flag.preprocessor(
          (words, command, self, facts) -> {
            if (!"=".equals(facts.get("separator"))) {
              words.push(option.wordFor(true));
            }
            return false;
          });
      return flag.type(String.class).arity("0..1").paramLabel(option.label()).build();
    }
    if (!option.choices().isEmpty()) {
      flag.completionCandidates(option.choices());
    }
    // The type is what makes the shell complete file names.
    boolean path = option.shape() == Shape.PATH || option.shape() == Shape.PATHS;
    return flag.type(path ? Path.class : String.class)
        .arity("1")
        .paramLabel(option.label())
        .build();
  }

  static CommandLine parser(CommandSpec spec) {
    spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).longOptionsMaxWidth(24);
    // An input may start with @, as scoped folders do.
    spec.parser().overwrittenOptionsAllowed(true).expandAtFiles(false);
    return new CommandLine(add(spec, List.of(HELP)));
  }
}
