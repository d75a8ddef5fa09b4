package jpkg.internal.cli;

import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jpkg.internal.config.node.NewSettings;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.Product;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.pipeline.Init;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg init}. */
final class InitCommand implements Command {
  private static final List<Option<?>> SETTINGS =
      List.of(Options.NAME, Options.TARGETS, Options.FORMATS, Options.BASE_IMAGE);

  @Override
  public CommandSpec spec() {
    var spec = Flags.add(CommandSpec.create().name("init"), SETTINGS);
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .arity("0..1")
            .type(Path.class)
            .paramLabel("FOLDER")
            .description("The app's. Default: the current folder.")
            .build());
    spec.usageMessage()
        .description("Write a release's settings, and a GitHub workflow that publishes it.");
    ReleaseCommand.describeTargets(spec);
    return spec;
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    var given = new LinkedHashMap<Option<?>, List<String>>();
    SETTINGS.forEach(option -> given.put(option, Flags.words(arguments, option)));
    given.values().removeIf(List::isEmpty);
    BuildRequest request = console.request(arguments.matchedPositionalValue(0, Path.of("")));
    var reporter = new Reporter((step, done, total) -> {}, console.rawErr());
    Init init = Init.run(request, given, reporter);
    DiagnosticPrinter.print(reporter.diagnostics(), console);
    Stream.of(written(init, given.keySet(), console), secrets(init), toDo(init))
        .flatMap(List::stream)
        .map(Console::printable)
        .forEach(console.out()::println);
    return 0;
  }

  private static List<String> written(Init init, Set<Option<?>> given, Console console) {
    var lines = new ArrayList<String>();
    NewSettings settings = init.settings();
    String file = console.shorten(settings.file());
    if (!settings.added().isEmpty()) {
      lines.add(
          (settings.text() != null ? "Added to " + file : "Add to " + file + ", which is a script")
              + ": "
              + settings.added());
    }
    given.stream()
        .filter(option -> !settings.adds(option))
        .forEach(option -> lines.add("Kept what " + file + " says, in place of " + option + "."));
    String workflow = console.shorten(init.workflow());
    lines.add(
        switch (init.state()) {
          case WRITTEN -> "Wrote " + workflow;
          case KEPT -> "Kept " + workflow + ", which follows the configuration.";
          case ANOTHERS ->
              "Kept "
                  + workflow
                  + ", which doesn't release this app. Rename it, and run jpkg init again.";
        });
    return lines;
  }

  private static List<String> secrets(Init init) {
    var lines = new ArrayList<String>();
    if (init.formats().contains(ReleaseFormat.NPM) && !isPrivate(init)) {
      lines.add(
          "  NPM_TOKEN: may publish "
              + init.product().packageName()
              + " and "
              + init.product().packageName()
              + "-*");
    }
    if (init.formats().contains(ReleaseFormat.HOMEBREW)
        || init.formats().contains(ReleaseFormat.SCOOP)) {
      lines.add(
          "  TAP_TOKEN: may write to your repositories homebrew-tap and scoop-bucket, as far as you use them");
    }
    lines.add(
        0, lines.isEmpty() ? "No secret must be set." : "Set these secrets in the repository:");
    lines.add(
        "To sign for Windows, set SIGN_KEYSTORE (a .pfx file in base64) and JPKG_SIGN_PASSWORD.");
    lines.add(
        "To sign for macOS, set MACOS_KEYSTORE (a .p12 file in base64) and JPKG_MACOS_PASSWORD.");
    lines.add(
        "To notarize too, set NOTARY_KEY (the text of a .p8 file), NOTARY_KEY_ID and NOTARY_ISSUER.");
    return lines;
  }

  private static boolean isPrivate(Init init) {
    Product.Npm npm = init.product().npm();
    return npm != null && new JsonPrimitive(true).equals(npm.publishing().get("private"));
  }

  private static List<String> toDo(Init init) {
    var lines = new ArrayList<>(List.of("Next:"));
    Finding obstacle = init.obstacle();
    if (obstacle != null) {
      lines.add("  A release would stop, since " + obstacle.cause() + ". " + obstacle.fix());
    }
    if (init.formats().contains(ReleaseFormat.NPM) && isPrivate(init)) {
      lines.add(
          "  The app is \"private\", so its npm packages won't be published. Remove that field if they should be.");
    }
    if (!init.hasJpkg()) {
      lines.add(
          "  Add jpkg to \"devDependencies\", as docs/install.md says. The workflow runs that one.");
    }
    if (init.product().metadata().gitHubProject() == null && init.formats().isEmpty()) {
      lines.add(
          "  For install scripts, set \"repository\" in package.json, and add \"installer\" to \"formats\".");
    }
    lines.add("  Try it with `jpkg release`, which publishes nothing. Keep its folder out of git.");
    if (init.state() != Init.State.ANOTHERS) {
      lines.add("  Commit, and push a tag such as v1.2.3.");
    }
    return lines;
  }
}
