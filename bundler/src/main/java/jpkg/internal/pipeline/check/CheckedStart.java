package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.start.StartFinder;
import jpkg.internal.config.node.start.StartSettings;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.node.BuiltStart;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;
import org.jspecify.annotations.Nullable;

/**
 * Finds the start command that an executable was built from.
 *
 * @param built absent in an executable of an earlier release
 */
record CheckedStart(
    OpenProject opened, @Nullable BuiltStart built, Path root, Path entry, Reporter unheard) {
  /** What makes an executable of several scripts run the one that is asked for. */
  List<String> selector(BuildRequest request) {
    List<String> asked = request.list(Options.SCRIPT);
    return built != null && !asked.isEmpty() && built.scripts().indexOf(asked.get(0)) > 0
        ? List.of("--jpkg-command=" + asked.get(0))
        : List.of();
  }

  /** The project's own, unless the executable was built from another script. */
  StartCommand command(BuildRequest given) throws IOException {
    BuildRequest request = asBuilt(given);
    try {
      Project project = opened.started(request, unheard);
      if (!selector(given).isEmpty()) {
        String asked = given.list(Options.SCRIPT).get(0);
        return project.commands().values().stream()
            .filter(each -> asked.equals(each.script()))
            .findFirst()
            .orElseThrow();
      } else if (leadsToEntry(project.entry()) && !project.start().main().line().isEmpty()) {
        return project.start();
      }
    } catch (Failure noStartCommand) {
      if (given.has(Options.SCRIPT)) {
        throw noStartCommand;
      }
    }
    Path link = built == null || built.link() == null ? null : root.resolve(built.link());
    StartCommand start = StartCommand.of(Step.of(opened.project().folder(), entry, link));
    if (built != null && built.server()) {
      start =
          new StartFinder(opened.project().startedBy(start), List.of(), unheard::report).ofEntry();
    }
    return StartSettings.complete(start, request, unheard::report);
  }

  private BuildRequest asBuilt(BuildRequest given) {
    if (built == null
        || (given.has(Options.SCRIPT)
            && !built.scripts().containsAll(given.list(Options.SCRIPT)))) {
      return given;
    }
    BuildRequest request = given.with(Options.SERVER, built.server());
    // A start script need not be one that --script could take, since the build may have skipped
    // steps.
    boolean wasAsked =
        built.scripts().size() > 1
            || built.scripts().stream().anyMatch(name -> !name.matches("start(:prod)?"));
    return wasAsked && !opened.entryNamed()
        ? request.with(Options.SCRIPT, built.scripts())
        : request;
  }

  /** Node completes a name that lacks its extension, or that is a folder's. */
  private boolean leadsToEntry(Path declared) throws IOException {
    Path real = Files.exists(declared) ? declared.toRealPath() : declared;
    return entry.startsWith(real)
        || entry.toString().matches(Pattern.quote(real.toString()) + "\\.\\w+");
  }
}
