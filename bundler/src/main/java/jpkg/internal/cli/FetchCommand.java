package jpkg.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.internal.config.node.NodeTargets;
import jpkg.internal.fetch.FetchException;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.RequestedTarget;
import jpkg.internal.fetch.RuntimePlan;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.fetch.SourceRecipe;
import jpkg.internal.fetch.Target;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Flag;
import jpkg.internal.model.Flag.Shape;
import jpkg.internal.model.Flags;
import jpkg.internal.model.Reporter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg fetch}. */
final class FetchCommand implements Command {
  private static final Flag BUILD =
      Flag.toggle("--build", "Compile Node from its verified source. This takes an hour or more.");
  private static final Flag PATCH =
      Flag.of("--patch", Shape.PATHS, "FILE", "A patch for --build to apply. May be repeated.");
  private static final Flag CONFIGURE =
      Flag.of("--configure", Shape.TEXTS, "FLAG", "A flag for Node's configure. May be repeated.");
  private static final List<Flag> FLAGS =
      List.of(
          Flags.TARGETS,
          Flags.DRY_RUN,
          Flags.RUNTIME_SOURCE,
          Flags.OFFLINE,
          BUILD,
          PATCH,
          CONFIGURE);

  @Override
  public CommandSpec spec() {
    var spec = CommandSpec.create().name("fetch");
    spec.usageMessage().description("Put each target's Node into the cache, ahead of a build.");
    return FlagOptions.add(spec, FLAGS);
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    BuildRequest request =
        FlagOptions.read(
            arguments,
            FLAGS,
            BuildRequest.of(console.folder(), Path.of(""), console.environment()));
    if (request.isOn(BUILD) && !request.has(Flags.TARGETS)) {
      request = request.with(Flags.TARGETS, List.of("host"));
    }
    var lines = new ArrayList<String>();
    List<Diagnostic> diagnostics;
    try (var bar = new ProgressBar(console.err(), console.isTerminal(), "")) {
      var reporter = new Reporter(bar, console.rawErr());
      FetchListener listener = Fetching.listener(reporter);
      var runtimes = new Runtimes(settings(request), listener);
      for (RequestedTarget each : NodeTargets.of(request, request.folder(), listener)) {
        try {
          lines.add(fetch(each.target(), runtimes, request.isOn(Flags.DRY_RUN)));
        } catch (FetchException e) {
          reporter.report(Diagnostic.error(e.id(), String.valueOf(e.getMessage()), e.fix()));
        }
      }
      diagnostics = reporter.diagnostics();
    }
    lines.forEach(console.out()::println);
    DiagnosticPrinter.print(diagnostics, console);
    return diagnostics.stream().anyMatch(d -> d.severity() == Diagnostic.Severity.ERROR) ? 1 : 0;
  }

  private static FetchSettings settings(BuildRequest request) {
    FetchSettings settings = Fetching.settings(request);
    if (request.isOn(BUILD)) {
      return settings.withSourceBuild(
          new SourceRecipe(request.paths(PATCH), request.list(CONFIGURE)));
    }
    if (request.has(PATCH) || request.has(CONFIGURE)) {
      throw new JpkgException(
          Diagnostic.error("usage", "--patch and --configure need --build", "Add --build."));
    }
    return settings;
  }

  private static String fetch(Target target, Runtimes runtimes, boolean dryRun) {
    RuntimePlan plan = runtimes.plan(target);
    String outcome =
        switch (plan.action()) {
          case EXISTS -> "exists at ";
          case FETCH -> dryRun ? "would be fetched from " : "fetched to ";
          case BUILD -> dryRun ? "would be built from " : "built at ";
        };
    return target + " " + outcome + (dryRun ? plan.where() : runtimes.resolve(target).binary());
  }
}
