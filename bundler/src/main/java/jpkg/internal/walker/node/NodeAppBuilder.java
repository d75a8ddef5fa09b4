package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Component;
import jpkg.internal.model.PrivateFiles;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.ShippedStart;
import jpkg.internal.model.node.SourceModule;
import jpkg.internal.model.node.SourceModule.Format;
import jpkg.internal.model.node.Step;
import jpkg.internal.model.node.WalkHooks;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Script;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.Bodies;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Leftovers;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.Selection;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.graph.ModuleGraph.Answer;
import jpkg.internal.walker.node.own.IgnoredFiles;
import jpkg.internal.walker.node.own.OwnCode;
import jpkg.internal.walker.node.packages.Packages;
import jpkg.internal.walker.node.review.FinishedWalk;
import org.jspecify.annotations.Nullable;

/** Turns a finished walk into records that know nothing of the build machine. */
final class NodeAppBuilder {
  private final SourceTree tree;
  private final Selection selection;
  private final Packages packages;
  private final FinishedWalk finished;
  private final WalkHooks hooks;
  private final DiskEntry root;
  private final @Nullable FrameworkOutput framework;
  private final Map<DiskEntry, String> folderPaths = new HashMap<>();
  private final IdentityHashMap<PendingReason, Reason> reasons = new IdentityHashMap<>();
  private final Map<DiskEntry, @Nullable String> componentOfFolder = new HashMap<>();
  private final Map<String, Component> components = new TreeMap<>();
  private boolean manifestChanged;

  NodeAppBuilder(FinishedWalk finished) {
    this.finished = finished;
    tree = finished.walk().tree;
    selection = finished.walk().selection;
    packages = finished.packages();
    framework = tree.framework();
    hooks = tree.project().config().hooks();
    // Node finds packages only in a folder that is still called node_modules.
    DiskEntry common = selection.root();
    common =
        common.name().startsWith("@") && common.folder().name().equals(Resolver.NODE_MODULES)
            ? common.folder()
            : common;
    root = common.name().equals(Resolver.NODE_MODULES) ? common.folder() : common;
  }

  /** Fails with the errors among the findings, if there are any. */
  NodeApp app(StartFiles start) {
    OwnCode own = finished.own();
    IgnoredFiles.Account account = own.ignored.account();
    var diagnostics = new ArrayList<>(finished.walk().findings());
    if (root.parent() == null && root != tree.folder()) {
      diagnostics.add(
          Finding.note(
              DiagnosticId.WHOLE_PATHS,
              "the shipped files share no folder, so the executable holds their whole paths",
              "To hide those, keep the app and what it links under one folder."));
    }
    sort(diagnostics);
    Component app = componentOf(packages.at(tree.folder()));
    var files = new ArrayList<ShippedFile>();
    selection
        .chosen()
        .forEach(
            (entry, why) ->
                files.add(
                    new ShippedFile(
                        path(entry), body(entry), reason(why), component(entry.folder()))));
    var empty = new LinkedHashSet<>(own.ignored.dataFolders());
    tree.starts().stream()
        .map(SourceTree.Start::folder)
        .filter(folder -> folder != tree.folder() && !selection.holds(folder))
        .forEach(empty::add);
    files.addAll(emptied(empty));
    files.addAll(newLinks(start));
    files.sort(Comparator.comparing(ShippedFile::path));
    if (framework != null) {
      // The user may have copied in by hand what is placed there.
      var paths = new HashSet<String>();
      files.removeIf(file -> !paths.add(file.path()));
    }
    components.remove(app.root());
    var ordered = new ArrayList<>(List.of(app));
    ordered.addAll(components.values());
    var assets = new HashSet<String>();
    for (DiskEntry asset : own.configured.assets()) {
      assets.add(path(asset));
    }
    var scripts = new HashMap<String, Script>();
    finished.walk().sources.own().forEach((file, script) -> scripts.put(path(file), script));
    var secrets = new ArrayList<>(own.exclusions.secrets());
    secrets.removeIf(selection::holds);
    account.leftOut().removeAll(secrets);
    return new NodeApp(
        new Shipment(root.path(), path(tree.entry()), List.copyOf(files), List.copyOf(ordered)),
        graph(),
        LikelyScripts.of(finished.walk(), packages).stream()
            .map(this::path)
            .collect(Collectors.toSet()),
        scripts,
        Set.copyOf(assets),
        new PrivateFiles(shown(secrets), shown(account.shipped()), shown(account.leftOut())),
        new ShippedStart(scriptsOf(start), outputs(account.outputs())),
        List.copyOf(diagnostics));
  }

  private List<String> shown(List<DiskEntry> entries) {
    return entries.stream().map(tree::shown).sorted().toList();
  }

  /** Each folder of which nothing ships, without its contents. */
  private List<ShippedFile> emptied(Set<DiskEntry> folders) {
    Reason reason =
        reason(new PendingReason(Reason.Rule.GRAPH, tree.entry(), 0, "a folder for its data"));
    return folders.stream()
        .filter(
            folder -> folders.stream().noneMatch(each -> each != folder && folder.contains(each)))
        .map(
            folder ->
                new ShippedFile(
                    path(folder),
                    new ShippedFile.EmptyFolder(),
                    reason,
                    component(folder.folder())))
        .toList();
  }

  private List<ShippedFile> newLinks(StartFiles files) {
    var links = new ArrayList<ShippedFile>();
    for (SourceTree.Start start : tree.starts()) {
      StartFiles.Link link = files.linkOf(start.step());
      DiskEntry script = start.script().file();
      if (link != null && link.isNew()) {
        links.add(
            new ShippedFile(
                SlashPaths.relative(root.path(), link.path()),
                new ShippedFile.Link(
                    SlashPaths.relative(link.path().resolveSibling(""), script.path())),
                reason(new PendingReason(Reason.Rule.PACKAGE, script, 0, "it leads to the entry")),
                component(script.folder())));
      }
    }
    return links;
  }

  private IdentityHashMap<Step, ShippedStart.Scripts> scriptsOf(StartFiles files) {
    var all = new IdentityHashMap<Step, ShippedStart.Scripts>();
    for (SourceTree.Start start : tree.starts()) {
      var preloads = new HashMap<String, String>();
      files
          .preloadsOf(start.step())
          .forEach(
              (flag, file) -> {
                if (selection.holds(file)) {
                  preloads.put(flag, path(file));
                }
              });
      StartFiles.Link link = files.linkOf(start.step());
      String shipped = link == null ? null : SlashPaths.relative(root.path(), link.path());
      all.put(
          start.step(), new ShippedStart.Scripts(path(start.script().file()), shipped, preloads));
    }
    return all;
  }

  private List<String> outputs(List<DiskEntry> found) {
    var built = new TreeSet<String>();
    // A built folder in which a server runs holds its data too.
    found.stream()
        .filter(output -> !(tree.onlyBuilds(tree.folder()) && output.contains(tree.entry())))
        .forEach(output -> built.add(path(output)));
    tree.existing(framework == null ? List.of() : List.of(framework.folder()))
        .forEach(output -> built.add(path(output)));
    return List.copyOf(built);
  }

  private static void sort(List<Finding> findings) {
    if (findings.isEmpty()) {
      return;
    }
    findings.sort(
        Comparator.comparing((Finding found) -> String.valueOf(found.file()))
            .thenComparingInt(Finding::line));
    List<Finding> errors =
        findings.stream().filter(found -> found.severity() == Finding.Severity.ERROR).toList();
    if (!errors.isEmpty()) {
      throw new Failure(errors);
    }
  }

  private String path(DiskEntry entry) {
    if (entry == root) {
      return "";
    }
    String above = folderPaths.computeIfAbsent(entry.folder(), this::placeOf);
    return above.isEmpty() ? entry.name() : above + "/" + entry.name();
  }

  private String placeOf(DiskEntry folder) {
    return framework == null || framework.placed().isEmpty()
        ? root.pathTo(folder)
        : SlashPaths.relative(root.path(), framework.place(folder.path()));
  }

  private Reason reason(PendingReason why) {
    Reason reason = reasons.get(why);
    if (reason == null) {
      reason =
          new Reason(
              why.rule(), why.from() == null ? null : path(why.from()), why.line(), why.detail());
      reasons.put(why, reason);
    }
    return reason;
  }

  private ShippedFile.Body body(DiskEntry entry) {
    DiskEntry program = selection.programOf(entry);
    if (program != null) {
      return new ShippedFile.Link(entry.folder().pathTo(program));
    }
    ShippedFile.Body body = Bodies.of(entry);
    byte[] changed = entry.isFile() ? changedContents(entry) : null;
    // pnpm and Windows start a command's program through a shim, so it may lack its mode.
    boolean isProgram = selection.isProgram(entry);
    return (changed != null || isProgram) && body instanceof ShippedFile.Data data
        ? new ShippedFile.Data(
            changed == null ? data.content() : Content.of(changed), isProgram || data.executable())
        : body;
  }

  private byte @Nullable [] changedContents(DiskEntry file) {
    byte[] contents = finished.walk().sources.patched(file);
    byte[] transformed = hooks.transforms() ? hooks.transform(file.path(), contents) : null;
    contents = transformed != null ? transformed : contents;
    if (file.name().equals(PackageJson.FILE_NAME)) {
      manifestChanged |= contents != null;
      if (contents == null && file.folder().isPackagePlace()) {
        return Leftovers.withoutInstallPaths(packages.at(file.folder()).manifest());
      }
    }
    return contents;
  }

  private @Nullable String component(DiskEntry folder) {
    if (!componentOfFolder.containsKey(folder)) {
      NodePackage owner = packages.ownerOf(folder);
      // The folder of pnpm's store has a package's place, and holds only links.
      boolean counts =
          owner != null
              && root.contains(owner.root())
              && (finished.dependencies().hasReached(owner.root())
                  || Manifests.fileIn(owner.root()) != null);
      componentOfFolder.put(folder, owner != null && counts ? componentOf(owner).root() : null);
    }
    return componentOfFolder.get(folder);
  }

  private Component componentOf(NodePackage shipped) {
    PackageJson manifest = shipped.manifest();
    String name =
        manifest.name() == null && shipped.root() == tree.folder()
            ? tree.project().name()
            : shipped.name();
    return components.computeIfAbsent(
        path(shipped.root()),
        place ->
            new Component(
                place, "npm", name, manifest.version(), manifest.license(), shipped.own()));
  }

  private List<SourceModule> graph() {
    var modules = new ArrayList<SourceModule>();
    finished
        .graph()
        .forEach(
            (script, answers) ->
                modules.add(new SourceModule(path(script), format(script), imports(answers))));
    modules.sort(Comparator.comparing(SourceModule::path));
    return List.copyOf(modules);
  }

  /** Once a package.json is rewritten, only Node can say what a specifier means. */
  private List<SourceModule.Import> imports(List<Answer> answers) {
    var imports = new LinkedHashMap<String, SourceModule.Import>();
    for (Answer answer : manifestChanged ? List.<Answer>of() : answers) {
      Reference named = answer.reference();
      if (selection.holds(answer.file())) {
        imports.merge(
            named.kind().isEsm() + named.text(),
            new SourceModule.Import(
                named.text(), named.kind().isEsm(), path(answer.file()), named.guarded()),
            (first, next) -> first.guarded() ? next : first);
      }
    }
    return List.copyOf(imports.values());
  }

  private Format format(DiskEntry script) {
    return switch (FileKinds.extension(script.name())) {
      case "mjs", "mts" -> Format.MODULE;
      case "cjs", "cts" -> Format.COMMONJS;
      default -> {
        DiskEntry scope = Manifests.scopeOf(script.folder());
        PackageJson manifest = scope == null ? null : tree.manifests().soundIn(scope);
        if (scope != null && manifest == null) {
          yield Format.UNKNOWN;
        }
        String type = manifest == null ? null : manifest.text("type");
        yield "module".equals(type)
            ? Format.MODULE
            : "commonjs".equals(type) ? Format.COMMONJS : Format.AMBIGUOUS;
      }
    };
  }
}
