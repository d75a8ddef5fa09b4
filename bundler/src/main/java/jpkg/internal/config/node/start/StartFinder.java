package jpkg.internal.config.node.start;

import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** Chooses a project's start command, by the rules of docs/servers.md. */
public final class StartFinder {
  private static final List<String> STARTS = List.of("start:prod", "start");

  private final Project project;
  private final PackageJson manifest;
  private final Checkout checkout;
  private final Scripts scripts;
  private final boolean hasOtherScripts;
  private final Consumer<Finding> findings;

  /**
   * Looks at the project as it is on the disk now.
   *
   * @param asked the scripts that the user has named
   */
  public StartFinder(Project project, List<String> asked, Consumer<Finding> findings) {
    this.project = project;
    this.findings = findings;
    manifest = Objects.requireNonNullElse(project.manifest(), new PackageJson(new JsonObject()));
    checkout = Checkout.of(project.folder());
    scripts =
        new Scripts(checkout, manifest)
            .orOfBuiltFolder(Stream.concat(STARTS.stream(), asked.stream()).toList());
    hasOtherScripts = asked.size() > 1;
  }

  /** The project whose framework wrote this server script, which has a package.json of its own. */
  public static @Nullable Path projectThatBuilt(Path script) {
    for (Path above = script.getParent(); above != null; above = above.getParent()) {
      if (Files.isRegularFile(above.resolve(PackageJson.FILE_NAME))) {
        PackageJson manifest = PackageJson.readIfSound(above);
        for (FrameworkBuild build : FrameworkBuild.in(Checkout.of(above).folder, manifest)) {
          if (build.server() != null && build.server().path().equals(script)) {
            return above;
          }
        }
      }
    }
    return null;
  }

  public static boolean hasStartScript(PackageJson manifest) {
    return STARTS.stream()
        .anyMatch(name -> !manifest.table("scripts").getOrDefault(name, "").isBlank());
  }

  /**
   * What {@code npm run NAME} starts.
   *
   * @throws Failure if that can't be packaged
   */
  public StartCommand ofScript(String name) {
    if (!scripts.names().contains(name)) {
      throw StartMessages.missingScript(name, scripts.names());
    }
    NpmScript script = scripts.read(name);
    var steps = new Steps(script, checkout);
    ScriptStep last = script.last();
    if (last == null) {
      throw steps.refusal();
    }
    for (ScriptStep step : script.steps().size() > 1 ? script.steps() : List.<ScriptStep>of()) {
      if (step.program().equals("node")
          && !step.expands()
          && script.steps().stream().noneMatch(ScriptStep::onlyBuilds)) {
        // This says which file is missing.
        steps.read(step);
      }
      if (!steps.canRun(step)) {
        throw steps.refusal();
      }
    }
    if (last.isLauncher()) {
      return ofFramework(script);
    } else if (!steps.isPlain(last)) {
      throw steps.refusal();
    }
    return serving(script, last, steps.read(last));
  }

  /**
   * What a project that is to be a server starts: what it would if it had no {@code bin}, or else
   * its entry.
   */
  public StartCommand ofServer(boolean named) {
    var held = new ArrayList<Finding>();
    try {
      StartCommand found = new StartFinder(project, List.of(), held::add).find(named);
      if (found.server() != null) {
        held.forEach(findings);
        return found;
      }
    } catch (Failure noStartCommand) {
      if (entry() == null) {
        throw noStartCommand;
      }
    }
    return ofEntry();
  }

  /** The project's entry, with a server's home. */
  public StartCommand ofEntry() {
    Step main = project.start().main();
    return StartCommand.of(main.with(List.of(), scripts.packageVariables()))
        .servedAs(serversOf(null).startedBy(main));
  }

  /**
   * What the project starts when no script is named, its {@code bin} aside.
   *
   * @param named whether the user gave the entry as the input
   * @throws Failure if it has a start script or a framework, and yet nothing to package
   */
  public StartCommand find(boolean named) {
    List<NpmScript> starts =
        STARTS.stream()
            .filter(scripts.names()::contains)
            .map(scripts::read)
            // A start:prod that runs a process manager yields to a plain start.
            .sorted(
                Comparator.comparing(
                    script -> script.steps().stream().anyMatch(ScriptStep::isForDevelopment)))
            .toList();
    DiskEntry entry = entry();
    NpmScript script = starts.isEmpty() ? null : starts.get(0);
    if (entry != null) {
      StartCommand server = asServer(entry, starts, named);
      if (server != null) {
        return server;
      }
      if (named
          || script == null
          || script.steps().stream().noneMatch(step -> runsAnother(step, entry))) {
        if (script != null && (!named || mentions(script, entry))) {
          findings.accept(
              StartMessages.runsAnother(
                  script.name(), script.steps(), checkout.folder.pathTo(entry)));
        }
        return project.start();
      }
    }
    Servers servers = serversOf(script == null ? null : script.last());
    if (script != null && !(servers.usesFramework() && servers.isLeftToFramework(script))) {
      return ofScript(script.name());
    }
    DiskEntry npmDefault = script == null ? npmDefault() : null;
    if (npmDefault != null) {
      return ofFile(npmDefault);
    }
    String site = checkout.staticSite();
    if (!servers.usesFramework() && site != null && manifest.text("main") == null) {
      throw StartMessages.staticSite(site);
    }
    return servers.usesFramework() ? ofFramework(script) : project.start();
  }

  private @Nullable DiskEntry entry() {
    return checkout.script(project.folder().relativize(project.entry()).toString());
  }

  /** What {@code npm start} runs in a package that has no such script. */
  private @Nullable DiskEntry npmDefault() {
    return manifest.name() == null ? null : checkout.folder.find("server.js");
  }

  /** How {@code npm start} runs this very file, if it does. */
  private @Nullable StartCommand asServer(DiskEntry entry, List<NpmScript> starts, boolean named) {
    for (NpmScript script : starts) {
      var steps = new ArrayList<>(script.steps());
      Collections.reverse(steps);
      for (ScriptStep step : steps) {
        if (step.file() == entry) {
          // In node index.js && node server.js, the server is the second.
          boolean isOnlyAStep =
              !named
                  && steps.indexOf(step) > 0
                  && steps.stream().allMatch(new Steps(script, checkout)::canRun);
          return isOnlyAStep ? ofScript(script.name()) : ofStepThatRuns(entry, script, step);
        }
      }
    }
    NpmScript first = starts.isEmpty() ? null : starts.get(0);
    Servers servers = serversOf(null);
    if (servers.isBuiltServer(entry)) {
      return ofFramework(first != null && servers.isLeftToFramework(first) ? first : null);
    }
    return first == null && entry == npmDefault() ? ofFile(entry) : null;
  }

  /** Whether it starts some server of the project, where another step might only build or test. */
  private boolean runsAnother(ScriptStep step, DiskEntry entry) {
    if (step.program().equals("node")) {
      return NodeLine.parse(step.arguments()).file() != null;
    }
    boolean isGivenAScript =
        step.arguments().stream()
            .anyMatch(
                word ->
                    word.matches("[^-].*\\.[cm]?[jt]sx?") && step.place().script(word) != entry);
    return step.file() != null
        || step.isLauncher()
        || (isGivenAScript && !step.isForDevelopment() && !step.onlyBuilds());
  }

  private boolean mentions(NpmScript script, DiskEntry file) {
    return script.steps().stream()
        .anyMatch(
            step -> step.arguments().stream().anyMatch(word -> step.place().script(word) == file));
  }

  private StartCommand ofStepThatRuns(DiskEntry entry, NpmScript script, ScriptStep step) {
    if (step.expands()) {
      findings.accept(StartMessages.expands(script.name(), step, checkout.folder.pathTo(entry)));
      return ofFile(entry);
    } else if (step.program().equals("node")) {
      return serving(script, step, new Steps(script, checkout).read(step));
    }
    // A watcher hands on the flags that it doesn't know.
    var flags = new ArrayList<>(NodeLine.parse(step.arguments()).flags());
    flags.removeIf(flag -> !flag.matches("--(require|import|env-file|experimental-|enable-).*"));
    return serving(script, step, Steps.running(entry, flags, List.of(), nodeRunning(entry, step)));
  }

  private StartCommand ofFile(DiskEntry entry) {
    Step main = Steps.running(entry, List.of(), List.of(), nodeRunning(entry, unwritten()));
    return StartCommand.of(main).servedAs(serversOf(null).startedBy(main));
  }

  private static ScriptStep nodeRunning(DiskEntry file, ScriptStep step) {
    return step.running(List.of("node", step.place().folder.pathTo(file)));
  }

  /** Stands for the step of a script that the project doesn't have. */
  private ScriptStep unwritten() {
    return new ScriptStep(scripts.place, scripts.packageVariables(), "", List.of(), Set.of());
  }

  private StartCommand ofFramework(@Nullable NpmScript written) {
    NpmScript script = written != null ? written : new NpmScript("start", List.of(unwritten()));
    ScriptStep taken = Objects.requireNonNull(script.last());
    Servers servers = serversOf(taken);
    for (ScriptStep step : script.steps()) {
      DiskEntry file = step.file();
      if (file != null && servers.isBuiltServer(file)) {
        return ofStepThatRuns(file, script, step);
      }
      taken = step.isLauncher() || step.isForDevelopment() ? step : taken;
    }
    var steps = new Steps(script, checkout);
    Step main = servers.inPlaceOf(taken, hasOtherScripts || steps.runsOthers(taken), steps);
    if (main == null) {
      throw written != null ? steps.refusal() : StartMessages.missingScript("start", List.of());
    }
    return written != null
        ? serving(script, taken, main)
        : StartCommand.of(main).servedAs(servers.startedBy(main));
  }

  private StartCommand serving(NpmScript script, ScriptStep taken, Step main) {
    Server server = serversOf(taken).startedBy(main);
    if (hasOtherScripts && server.movesIntoCopy()) {
      throw StartMessages.runsInCopy(script.name());
    }
    return new Steps(script, checkout).around(taken, main, server, findings);
  }

  /** Those of the package in which a step runs. */
  private Servers serversOf(@Nullable ScriptStep step) {
    Checkout app = step == null ? scripts.place : step.place().scope();
    return app.folder == checkout.folder || !checkout.folder.contains(app.folder)
        ? new Servers(scripts.place, checkout, manifest, findings)
        : new Servers(scripts.place, app, app.manifest(), findings);
  }
}
