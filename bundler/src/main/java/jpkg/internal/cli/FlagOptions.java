package jpkg.internal.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Flag;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Turns flags into picocli's options, and what it parsed into a request. */
final class FlagOptions {
  private FlagOptions() {}

  static CommandSpec add(CommandSpec spec, List<Flag> flags) {
    flags.forEach(flag -> spec.addOption(option(flag)));
    return spec;
  }

  static BuildRequest read(ParseResult arguments, List<Flag> flags, BuildRequest request) {
    for (Flag flag : flags) {
      if (isSet(arguments, flag)) {
        List<String> given = arguments.matchedOption(flag.toString()).originalStringValues();
        request =
            switch (flag.shape()) {
              case SWITCH -> request.with(flag, true);
              case TEXT, PATH -> request.with(flag, given.get(given.size() - 1));
              case LIST -> request.with(flag, splitAtCommas(String.join(",", given)));
              case TEXTS, PATHS -> request.with(flag, given);
            };
      }
    }
    return request;
  }

  static boolean isSet(ParseResult arguments, Flag flag) {
    return arguments.hasMatchedOption(flag.toString());
  }

  /** A list with nothing in it is kept as one empty value, for the request to refuse. */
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
}
