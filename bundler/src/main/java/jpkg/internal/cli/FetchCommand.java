package jpkg.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.config.node.NodeTargets;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.RequestedTarget;
import jpkg.internal.fetch.RuntimePlan;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.fetch.SourceRecipe;
import jpkg.internal.fetch.Target;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Option;
import jpkg.internal.model.Option.Trait;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg fetch}. */
final class FetchCommand implements Command {
  private static final Option<Boolean> BUILD =
      Option.toggle(
          "--build", "Compile Node from its verified source. This takes an hour or more.");
  private static final Option<List<Path>> PATCH =
      Option.paths("--patch", "FILE", "A patch for --build to apply. May be repeated.");
  private static final Option<List<String>> CONFIGURE =
      Option.texts("--configure", "FLAG", "A flag for Node's configure. May be repeated.");
  private static final List<Option<?>> OWN = List.of(BUILD, PATCH, CONFIGURE);

  @Override
  public CommandSpec spec() {
    var spec = CommandSpec.create().name("fetch");
    spec.usageMessage().description("Put each target's Node into the cache, ahead of a build.");
    return Flags.add(Flags.add(spec, Trait.FETCH), OWN);
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    BuildRequest request = Flags.read(arguments, OWN, console.request(Path.of("")));
    if (request.isOn(BUILD)) {
      request = request.with(Options.TARGETS, List.of("host"));
    }
    request = Flags.read(arguments, Options.with(Trait.FETCH), request);
    var lines = new ArrayList<String>();
    List<Finding> diagnostics;
    try (var bar = new ProgressBar(console.err(), console.isTerminal(), "")) {
      var reporter = new Reporter(bar, console.rawErr());
      FetchListener listener = Fetching.listener(reporter);
      var runtimes = new Runtimes(settings(request), listener);
      for (RequestedTarget each :
          runtimes.settle(NodeTargets.of(request, request.folder(), listener))) {
        runtimes.review(each.target());
        try {
          lines.add(fetch(each.target(), runtimes, request.isOn(Options.DRY_RUN)));
        } catch (Failure e) {
          reporter.report(e.diagnostics());
        }
      }
      diagnostics = reporter.diagnostics();
    }
    lines.forEach(console.out()::println);
    DiagnosticPrinter.print(diagnostics, console);
    return diagnostics.stream().anyMatch(d -> d.severity() == Finding.Severity.ERROR) ? 1 : 0;
  }

  private static FetchSettings settings(BuildRequest request) {
    FetchSettings settings = Fetching.settings(request);
    if (request.isOn(BUILD)) {
      return settings.withSourceBuild(
          new SourceRecipe(request.list(PATCH), request.list(CONFIGURE)));
    }
    if (request.has(PATCH) || request.has(CONFIGURE)) {
      throw Failure.usage("--patch and --configure need --build", "Add --build.");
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
