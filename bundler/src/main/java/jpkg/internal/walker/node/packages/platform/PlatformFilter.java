package jpkg.internal.walker.node.packages.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Target;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.SourceModule;

/** Derives one target's app from the walk that all targets share. */
public final class PlatformFilter {
  private PlatformFilter() {}

  /**
   * What it finds is added to the app's diagnostics. An error there means that it must not ship.
   */
  public static NodeApp forTarget(NodeApp app, Project project, Target target, PackageSource source)
      throws IOException {
    var tree = new PackageTree(app.shipment());
    var required = new RequiredPackages(tree, app.graph(), app.ownScripts());
    var findings = new NativeMessages(target, app.shipment().root());

    try {
      var packages = new PlatformPackages(tree, required, project, source, findings);
      packages.swap();
      new NativeCheck(tree, required, packages, findings).check();
      OtherBuilds.drop(tree, target.platform(), app.assets());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    Shipment shipment = tree.edited();
    List<Finding> diagnostics = new ArrayList<>(app.diagnostics());
    diagnostics.addAll(findings.diagnostics());
    return app.narrowed(shipment, graphWithin(tree, app.graph()), diagnostics);
  }

  private static List<SourceModule> graphWithin(PackageTree tree, List<SourceModule> graph) {
    List<SourceModule> kept = new ArrayList<>();
    for (SourceModule module : graph) {
      if (!tree.isDropped(module.path())) {
        List<SourceModule.Import> imports = new ArrayList<>(module.imports());
        imports.removeIf(each -> tree.isDropped(each.path()));
        kept.add(new SourceModule(module.path(), module.format(), imports));
      }
    }
    return kept;
  }
}
