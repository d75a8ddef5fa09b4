package jpkg.internal.cli;

import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** A subcommand. Specs are built by hand, since picocli's annotations cost 240 ms to read. */
interface Command {
  /** Its name, description, options and parameters. {@link Main} adds {@code --help}. */
  CommandSpec spec();

  /** Returns the exit code. {@link Main} reports what it throws. */
  int run(ParseResult arguments, Console console) throws IOException;
}
