package jpkg.internal.cli;

import java.io.IOException;
import jpkg.internal.model.Option.Trait;
import jpkg.internal.model.Options;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg release}. */
final class ReleaseCommand implements Command {
  @Override
  public CommandSpec spec() {
    var spec =
        BuildCommand.addFlags(Flags.add(CommandSpec.create().name("release"), Trait.RELEASE));
    spec.usageMessage()
        .description(
            "Write all that an app's users install from into --out-path.",
            "The default targets are Linux and macOS on x64 and arm64, and Windows on x64.");
    return spec;
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    return BuildCommand.run(
        arguments,
        console,
        request -> Flags.read(arguments, Options.with(Trait.RELEASE), request).asRelease());
  }
}
