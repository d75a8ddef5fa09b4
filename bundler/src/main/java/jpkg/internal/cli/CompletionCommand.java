package jpkg.internal.cli;

import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg completion}. */
record CompletionCommand(Supplier<CommandLine> overview) implements Command {
  @Override
  public CommandSpec spec() {
    var spec = CommandSpec.create().name("completion");
    spec.usageMessage()
        .description(
            "Print a completion script for bash and zsh.", "Use: source <(jpkg completion)");
    return spec;
  }

  @Override
  public int run(ParseResult arguments, Console console) {
    console.out().print(AutoComplete.bash("jpkg", overview.get()));
    return 0;
  }
}
