package jpkg.internal.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.inspect.FileList;
import jpkg.internal.inspect.Notices;
import jpkg.internal.inspect.Overview;
import jpkg.internal.inspect.PackagedApp;
import jpkg.internal.inspect.ReasonChain;
import jpkg.internal.inspect.Sbom;
import jpkg.internal.inspect.View;
import jpkg.internal.model.Option;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg inspect}. */
final class InspectCommand implements Command {
  private static final Option<Boolean> LIST =
      Option.toggle("--list", "List every file, with its size.");
  private static final Option<String> WHY =
      Option.text(
          "--why", "PATH", "Show the chain from the entry to a file, a folder or a package.");
  private static final Option<Boolean> SBOM =
      Option.toggle("--sbom", "Print a CycloneDX bill of materials.");
  private static final Option<Boolean> LICENSES =
      Option.toggle("--licenses", "Print the notices that must ship with it, the runtime's too.");

  @Override
  public CommandSpec spec() {
    var spec = CommandSpec.create().name("inspect");
    spec.usageMessage().description("Verify an executable that jpkg built, and say what it holds.");
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .arity("1")
            .required(true)
            .type(Path.class)
            .paramLabel("EXECUTABLE")
            .description("For any target. It is read, never run.")
            .build());
    return Flags.add(spec, List.of(LIST, WHY, SBOM, LICENSES, BuildCommand.JSON));
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    boolean json = Flags.isSet(arguments, BuildCommand.JSON);
    boolean sbom = Flags.isSet(arguments, SBOM);
    for (var flag : List.of(LIST, WHY, LICENSES)) {
      if (sbom && Flags.isSet(arguments, flag)) {
        throw Failure.usage(
            SBOM + " prints a document of its own, and can't be used with " + flag,
            "Run them one after the other.");
      }
    }
    var file = console.folder().resolve(arguments.matchedPositionalValue(0, Path.of("")));
    try (var app = PackagedApp.open(file)) {
      if (sbom) {
        print(Sbom.of(app), console);
      } else {
        show(views(app, arguments, json), json, console);
      }
      return 0;
    } catch (Failure failure) {
      if (json) {
        JsonReport.failure(failure.diagnostics(), console.out());
      }
      throw failure;
    }
  }

  /** People get the overview only when they ask for nothing else. */
  private static List<View> views(PackagedApp app, ParseResult arguments, boolean json)
      throws IOException {
    var views = new ArrayList<View>();
    if (Flags.isSet(arguments, LIST)) {
      views.add(new FileList(app));
    }
    if (Flags.isSet(arguments, WHY)) {
      views.add(new ReasonChain(app, arguments.matchedOptionValue(WHY.toString(), "")));
    }
    if (Flags.isSet(arguments, LICENSES)) {
      views.add(new Notices(app));
    }
    if (json || views.isEmpty()) {
      views.add(0, new Overview(app));
    }
    return views;
  }

  private static void show(List<View> views, boolean json, Console console) {
    views.forEach(view -> DiagnosticPrinter.print(view.warnings(), console));
    if (json) {
      var report = new JsonObject();
      report.addProperty("ok", true);
      views.forEach(view -> view.addTo(report));
      print(report, console);
      return;
    }
    for (int i = 0; i < views.size(); i++) {
      if (i > 0) {
        console.out().println();
      }
      views.get(i).lines().forEach(line -> console.out().println(Console.printable(line)));
    }
  }

  private static void print(JsonObject json, Console console) {
    var gson =
        new GsonBuilder().setPrettyPrinting().serializeNulls().disableHtmlEscaping().create();
    gson.toJson(json, console.out());
    console.out().println();
  }
}
