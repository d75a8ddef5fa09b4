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
    spec.usageMessage().description("Write all that an app's users install from.");
    // It stays known, so that its refusal can say what to use.
    Flags.change(spec, Options.OUTPUT, flag -> flag.hidden(true));
    Flags.change(
        spec,
        Options.OUT_PATH,
        flag -> flag.description("The folder to write to. Default: release, in the project."));
    describeTargets(spec);
    return spec;
  }

  static void describeTargets(CommandSpec spec) {
    Flags.change(
        spec,
        Options.TARGETS,
        flag ->
            flag.description(
                Options.TARGETS
                    .help()
                    .replaceFirst(
                        "Default: .*",
                        "Default: Linux and macOS on x64 and arm64, and Windows on x64.")));
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    return BuildCommand.run(
        arguments,
        console,
        request -> Flags.read(arguments, Options.with(Trait.RELEASE), request).asRelease());
  }
}
