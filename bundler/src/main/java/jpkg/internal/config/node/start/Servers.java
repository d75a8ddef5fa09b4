package jpkg.internal.config.node.start;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jpkg.internal.config.node.start.Frameworks.Framework;
import jpkg.internal.config.node.start.Frameworks.Reach;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/**
 * What kind of server one package of a project makes: its framework's, or one that its user wrote.
 */
final class Servers {
  private final Checkout home;
  private final Checkout app;
  private final List<Framework> declared;
  private final List<FrameworkBuild> builds;
  private final Consumer<Finding> findings;

  /** {@code home} is the folder that the server's home is to stand for. */
  Servers(Checkout home, Checkout app, PackageJson manifest, Consumer<Finding> findings) {
    this.home = home;
    this.app = app;
    this.findings = findings;
    declared = FrameworkBuild.declaredIn(manifest);
    builds = FrameworkBuild.in(app.folder, manifest);
  }

  boolean usesFramework() {
    return !declared.isEmpty();
  }

  /** Whether the framework has written this file, as its server. */
  boolean isBuiltServer(@Nullable DiskEntry file) {
    return file != null && builds.stream().anyMatch(build -> build.server() == file);
  }

  /** Whether the script starts no server but the framework's own, or one for development. */
  boolean isLeftToFramework(NpmScript script) {
    return script.steps().stream()
        .anyMatch(
            step ->
                step.isLauncher() || step.startsDevelopmentTool() || isBuiltServer(step.file()));
  }

  /**
   * The framework's production server, in place of a step that launches it or develops it.
   *
   * @param needsCheckout whether other steps run too, which a traced copy has no files for
   * @return absent if the framework has no such server, and leaves that to the start script
   */
  @Nullable Step inPlaceOf(ScriptStep step, boolean needsCheckout, Steps steps) {
    FrameworkBuild build =
        builds.stream()
            .filter(each -> !needsCheckout || each.framework().reach() != Reach.CHECKOUT)
            .findFirst()
            .orElseThrow(this::notBuilt);
    Framework framework = build.framework();
    var variables = new LinkedHashMap<>(step.variables());
    // What a development script says of itself is untrue of the production server.
    variables.remove("NODE_ENV", "development");
    var words = new ArrayList<>(framework.command());
    words.addAll(PortAndHost.take(step, framework, variables));
    var production = new ScriptStep(app, variables, "", words, Set.of());
    if (production.expands()) {
      return null;
    } else if (build.server() != null) {
      List<String> line = List.of("node", app.folder.pathTo(build.server()));
      return Steps.running(build.server(), List.of(), List.of(), production.running(line));
    }
    return framework.command().isEmpty() ? null : steps.read(production.running(words));
  }

  private Failure notBuilt() {
    String site = app.staticSite();
    if (site != null) {
      return StartMessages.staticSite(site);
    }
    return declared.isEmpty()
        ? StartMessages.notBuilt("it declares no framework whose server could be started")
        : StartMessages.noServerBuilt(declared.get(0));
  }

  Server startedBy(Step step) {
    DiskEntry entry = app.folder.locate(step.entry());
    boolean installed =
        SlashPaths.relative(app.folder.path(), step.entry()).contains("node_modules/");
    for (FrameworkBuild build : builds) {
      boolean runsSource =
          step.arguments().stream()
              .map(app::script)
              .anyMatch(file -> file != null && !build.output().contains(file));
      boolean ownServer =
          build.server() == null ? installed && !runsSource : build.server() == entry;
      // A server that the user wrote runs in the checkout, and not in a copy of it.
      if (ownServer || build.framework().reach() != Reach.CHECKOUT) {
        if (ownServer && build.framework().hint() != null && builds.size() == 1) {
          findings.accept(StartMessages.smaller(build.framework(), build.framework().hint()));
        }
        return build.serve(home.folder.path(), ownServer);
      }
    }
    return new Server(home.folder.path(), app.folder.path(), null);
  }
}
