package jpkg.internal.config.node.start;

import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jpkg.internal.config.node.start.Frameworks.Framework;
import jpkg.internal.config.node.start.Frameworks.Reach;
import jpkg.internal.config.node.start.Scripts.NpmScript;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** Chooses a project's start command, by the rules of docs/servers.md. */
public final class StartFinder {
  private final Project project;
  private final PackageJson manifest;
  private final Checkout checkout;
  private final Scripts scripts;
  private final List<FrameworkBuild> builds;
  private final Consumer<Finding> findings;

  /** Looks at the project as it is on the disk now. */
  public StartFinder(Project project, Consumer<Finding> findings) {
    this.project = project;
    this.findings = findings;
    manifest = Objects.requireNonNullElse(project.manifest(), new PackageJson(new JsonObject()));
    checkout = new Checkout(project.folder());
    scripts = new Scripts(manifest);
    builds = FrameworkBuild.in(checkout.folder, manifest);
  }

  /** The project whose framework wrote this server script, which has a package.json of its own. */
  public static @Nullable Path projectThatBuilt(Path script) {
    for (Path above = script.getParent(); above != null; above = above.getParent()) {
      if (Files.isRegularFile(above.resolve(PackageJson.FILE_NAME))) {
        PackageJson manifest = PackageJson.readIfSound(above);
        for (FrameworkBuild build : FrameworkBuild.in(new Checkout(above).folder, manifest)) {
          if (build.server() != null && build.server().path().equals(script)) {
            return above;
          }
        }
      }
    }
    return null;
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
    if (script.steps().size() != 1) {
      throw refusal(script);
    }
    ScriptStep step = script.steps().get(0);
    if (Frameworks.isLauncher(step.toString())) {
      return ofFramework(script);
    }
    if (step.isForDevelopment() || step.expands() || Scripts.leavesPackage(step)) {
      throw refusal(script);
    }
    reportSkipped(script, step);
    return step.program().equals("node") ? ofNode(name, step) : ofCommand(name, step);
  }

  /**
   * What the project starts when no script is named.
   *
   * @param named whether the user gave the entry as the input
   * @throws Failure if it has a start script or a framework, and yet nothing to package
   */
  public StartCommand find(boolean named) {
    String bin = manifest.text("bin");
    if ((bin != null && !bin.isBlank()) || !manifest.table("bin").isEmpty()) {
      return project.start();
    }
    List<NpmScript> starts =
        Stream.of("start:prod", "start")
            .filter(scripts.names()::contains)
            .map(scripts::read)
            // A start:prod that runs a process manager yields to a plain start.
            .sorted(
                Comparator.comparing(
                    script -> script.steps().stream().anyMatch(ScriptStep::isForDevelopment)))
            .toList();
    DiskEntry entry = checkout.script(project.folder().relativize(project.entry()).toString());
    NpmScript script = starts.isEmpty() ? null : starts.get(0);
    if (entry != null) {
      StartCommand server = asServer(entry, starts);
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
    boolean usesFramework = !FrameworkBuild.declaredIn(manifest).isEmpty();
    if (script != null && !(usesFramework && leavesItToFramework(script))) {
      return ofScript(script.name());
    }
    DiskEntry npmDefault = script == null ? npmDefault() : null;
    if (npmDefault != null) {
      return server(npmDefault, List.of(), Map.of(), List.of());
    }
    String site = checkout.staticSite();
    if (!usesFramework && site != null && manifest.text("main") == null) {
      throw StartMessages.staticSite(site);
    }
    return usesFramework ? ofFramework(script) : project.start();
  }

  /** What {@code npm start} runs in a package that has no such script. */
  private @Nullable DiskEntry npmDefault() {
    return manifest.name() == null ? null : checkout.folder.find("server.js");
  }

  /** How {@code npm start} runs this very file, if it does. */
  private @Nullable StartCommand asServer(DiskEntry entry, List<NpmScript> starts) {
    for (NpmScript script : starts) {
      for (ScriptStep step : script.steps()) {
        if (fileOf(step) == entry) {
          return ofStepThatRuns(entry, script, step);
        }
      }
    }
    NpmScript first = starts.isEmpty() ? null : starts.get(0);
    if (!builds.isEmpty() && builds.get(0).server() == entry) {
      return ofFramework(first != null && leavesItToFramework(first) ? first : null);
    }
    return first == null && entry == npmDefault()
        ? server(entry, List.of(), Map.of(), List.of())
        : null;
  }

  /** Whether it starts some server of the project, where another step might only build or test. */
  private boolean runsAnother(ScriptStep step, DiskEntry entry) {
    if (step.program().equals("node")) {
      return NodeLine.parse(step.arguments()).file() != null;
    }
    boolean isGivenAScript =
        step.arguments().stream()
            .anyMatch(
                word -> word.matches("[^-].*\\.[cm]?[jt]sx?") && checkout.script(word) != entry);
    return fileOf(step) != null
        || Frameworks.isLauncher(step.toString())
        || (isGivenAScript && !step.isForDevelopment() && !step.onlyBuilds());
  }

  private StartCommand ofStepThatRuns(DiskEntry entry, NpmScript script, ScriptStep step) {
    if (step.expands()) {
      findings.accept(StartMessages.skipped(script.name(), List.of(step)));
      return server(entry, List.of(), Map.of(), List.of());
    }
    reportSkipped(script, step);
    if (step.program().equals("node")) {
      return ofNode(script.name(), step);
    }
    // A watcher hands on the flags that it doesn't know.
    var flags = new ArrayList<>(NodeLine.parse(step.arguments()).flags());
    flags.removeIf(flag -> !flag.matches("--(require|import|env-file|experimental-|enable-).*"));
    return server(entry, flags, step.variables(), List.of());
  }

  private boolean mentions(NpmScript script, DiskEntry file) {
    return script.steps().stream()
        .flatMap(step -> step.arguments().stream())
        .anyMatch(word -> checkout.script(word) == file);
  }

  /** The script that a step has Node run, by itself or through a watcher. */
  private @Nullable DiskEntry fileOf(ScriptStep step) {
    if (step.program().equals("node")) {
      String file = NodeLine.parse(step.arguments()).file();
      return file == null ? null : checkout.script(file);
    }
    if (!step.isWatcher()
        || step.arguments().stream().anyMatch(word -> word.matches("-x|--exec.*"))) {
      return null;
    }
    var files = step.arguments().stream().map(checkout::script).filter(Objects::nonNull).toList();
    DiskEntry file = files.isEmpty() ? checkout.script(".") : files.get(files.size() - 1);
    return file != null && file.name().matches("[^.]*|.*\\.[cm]?js") ? file : null;
  }

  private StartCommand ofNode(String script, ScriptStep step) {
    NodeLine line = NodeLine.parse(step.arguments());
    if (line.file() == null) {
      throw StartMessages.unreadable(script, "gives Node no file to run", null);
    }
    String command = line.file().replaceFirst("^(\\./)?node_modules/\\.bin/", "");
    DiskEntry entry =
        command.equals(line.file()) ? checkout.script(line.file()) : checkout.command(command);
    if (entry == null) {
      throw StartMessages.missingFile(script, line.file(), scripts.names().contains("build"));
    }
    var flags = new ArrayList<>(line.flags());
    flags.removeIf(flag -> flag.startsWith("--watch"));
    return server(entry, flags, step.variables(), line.arguments());
  }

  private StartCommand ofCommand(String script, ScriptStep step) {
    DiskEntry program = checkout.command(step.program());
    if (program == null && step.program().contains("/")) {
      program = checkout.script(step.program());
    }
    if (program == null) {
      throw StartMessages.unknownCommand(script, step);
    }
    List<String> words = step.arguments();
    int dashes = words.indexOf("--");
    if (dashes >= 0
        && dashes + 1 < words.size()
        && checkout.command(words.get(dashes + 1)) != null) {
      String why = "has " + step.program() + " find " + words.get(dashes + 1) + " on npm's PATH";
      throw StartMessages.unreadable(script, why, null);
    }
    for (String word : words) {
      boolean isOutput = word.matches("(\\./)?((dist|build|out)(/.*)?|[^-].*\\.[cm]?js)");
      if (isOutput && checkout.folder.find(word) == null && checkout.script(word) == null) {
        throw StartMessages.missingFile(script, word, scripts.names().contains("build"));
      }
    }
    return server(program, List.of(), step.variables(), words);
  }

  /** Whether the script starts no server but the framework's own, or one for development. */
  private boolean leavesItToFramework(NpmScript script) {
    return script.steps().stream()
        .anyMatch(
            step ->
                Frameworks.isLauncher(step.toString())
                    || step.startsDevelopmentTool()
                    || builds.stream()
                        .anyMatch(
                            build -> build.server() != null && build.server() == fileOf(step)));
  }

  private StartCommand ofFramework(@Nullable NpmScript script) {
    if (builds.isEmpty()) {
      String site = checkout.staticSite();
      List<Framework> declared = FrameworkBuild.declaredIn(manifest);
      throw site != null
          ? StartMessages.staticSite(site)
          : declared.isEmpty()
              ? StartMessages.notBuilt("it declares no framework whose server could be started")
              : StartMessages.noServerBuilt(declared.get(0));
    }
    FrameworkBuild build = builds.get(0);
    Framework framework = build.framework();
    ScriptStep step = new ScriptStep(Map.of(), "", List.of());
    for (ScriptStep each : script == null ? List.<ScriptStep>of() : script.steps()) {
      if (script != null && build.server() != null && fileOf(each) == build.server()) {
        return ofStepThatRuns(build.server(), script, each);
      }
      boolean serves = Frameworks.isLauncher(each.toString()) || each.isForDevelopment();
      step = serves ? each : step;
    }
    var variables = new LinkedHashMap<>(step.variables());
    // What a development script says of itself is untrue of the production server.
    variables.remove("NODE_ENV", "development");
    List<String> arguments = PortAndHost.take(step, framework, variables);
    if (script != null) {
      reportSkipped(script, step);
      if (new ScriptStep(variables, "", arguments).expands()) {
        throw refusal(script);
      }
    }
    if (build.server() != null) {
      return server(build.server(), List.of(), variables, List.of());
    }
    if (framework.command().isEmpty()) {
      throw script != null ? refusal(script) : StartMessages.missingScript("start", List.of());
    }
    var command = new ScriptStep(variables, framework.command().get(0), arguments);
    arguments.addAll(0, framework.command().subList(1, framework.command().size()));
    return ofCommand(script == null ? "start" : script.name(), command);
  }

  private Failure refusal(NpmScript script) {
    String file = null;
    for (ScriptStep step : script.steps()) {
      if (Scripts.leavesPackage(step)) {
        return StartMessages.elsewhere(script.name(), step);
      }
      DiskEntry runs = step.expands() ? null : fileOf(step);
      file =
          runs != null && script.name().matches("start(:prod)?")
              ? checkout.folder.pathTo(runs)
              : file;
    }
    for (ScriptStep step : script.steps()) {
      if (step.isForDevelopment()) {
        String site =
            file == null && step.toString().matches("(vite|react-scripts|parcel).*")
                ? checkout.staticSite()
                : null;
        return site != null
            ? StartMessages.staticSite(site)
            : StartMessages.forDevelopment(script.name(), step, file);
      }
    }
    String why =
        script.steps().size() > 1
            ? "joins several commands"
            : script.steps().isEmpty() ? "only sets variables" : "expands a variable";
    return StartMessages.unreadable(script.name(), why, file);
  }

  private void reportSkipped(NpmScript script, ScriptStep taken) {
    List<ScriptStep> skipped =
        Stream.concat(script.before().stream(), script.steps().stream())
            .filter(step -> !step.equals(taken))
            .toList();
    if (!skipped.isEmpty()) {
      findings.accept(StartMessages.skipped(script.name(), skipped));
    }
  }

  private StartCommand server(
      DiskEntry entry, List<String> flags, Map<String, String> given, List<String> arguments) {
    var variables = new LinkedHashMap<>(scripts.packageVariables());
    variables.putAll(given);
    var server = new Server(project.folder(), null);
    boolean installed = checkout.folder.pathTo(entry).contains("node_modules/");
    for (FrameworkBuild build : builds) {
      boolean runsSource =
          arguments.stream()
              .map(checkout::script)
              .anyMatch(file -> file != null && !build.output().contains(file));
      boolean ownServer =
          build.server() == null ? installed && !runsSource : build.server() == entry;
      // A server that the user wrote runs in the checkout, and not in a copy of it.
      if (ownServer || build.framework().reach() != Reach.CHECKOUT) {
        server = build.serve(ownServer);
        if (ownServer && build.framework().hint() != null) {
          findings.accept(StartMessages.smaller(build.framework(), build.framework().hint()));
        }
        break;
      }
    }
    return new StartCommand(entry.path(), flags, variables, arguments, server);
  }
}
