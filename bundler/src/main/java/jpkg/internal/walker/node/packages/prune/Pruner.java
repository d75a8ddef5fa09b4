package jpkg.internal.walker.node.packages.prune;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jpkg.internal.model.Component;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.SourceModule;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.SlashPaths;

/** Drops types, maps, docs and tests from installed packages, unless code may read them. */
public final class Pruner {
  private final NodeApp app;
  private final Map<String, Component> components = new HashMap<>();
  private final Map<String, PackageSurvey> surveys;
  private final List<PackageSurvey> ownSurveys = new ArrayList<>();

  /** The paths that stay whatever they are: the graph, reasons and the targets of links. */
  private final Set<String> pinned = new HashSet<>();

  /** Each {@code package/folder} that some code loads from. */
  private final Set<String> enteredFolders = new HashSet<>();

  private Pruner(NodeApp app, PackageSurveys known) {
    this.app = app;
    Map<String, NavigableMap<String, Content>> contents = new HashMap<>();
    for (Component component : app.shipment().components()) {
      components.put(component.root(), component);
    }
    for (ShippedFile file : app.shipment().files()) {
      String root = file.component();
      if (root != null && file.body() instanceof ShippedFile.Data data) {
        contents
            .computeIfAbsent(root, unused -> new TreeMap<>())
            .put(within(root, file), data.content());
      }
      pin(file);
    }
    for (SourceModule module : app.graph()) {
      pinned.add(module.path());
      module.imports().forEach(imported -> pinned.add(imported.path()));
    }
    surveys =
        contents.entrySet().parallelStream()
            .collect(
                Collectors.toMap(
                    Map.Entry::getKey, files -> known.of(files.getValue(), files.getKey(), app)));
    surveys.forEach(this::noteSurvey);
  }

  public static Pruned prune(NodeApp app, PackageSurveys known) {
    return new Pruner(app, known).result();
  }

  public static long atMost(Shipment shipment) {
    var installed = new HashSet<String>();
    shipment.components().stream()
        .filter(each -> !each.own())
        .forEach(each -> installed.add(each.root()));
    long bytes = 0;
    for (ShippedFile file : shipment.files()) {
      String root = file.component();
      if (root != null
          && installed.contains(root)
          && file.body() instanceof ShippedFile.Data data
          && Clutter.includes(within(root, file))) {
        bytes += data.content().size();
      }
    }
    return bytes;
  }

  private void pin(ShippedFile file) {
    if (file.reason().from() != null) {
      pinned.add(file.reason().from());
    }
    if (file.reason().rule() != Rule.PACKAGE) {
      pinned.add(file.path());
    }
    if (file.body() instanceof ShippedFile.Link link) {
      pinned.add(SlashPaths.join(file.path() + "/..", link.target()));
    }
  }

  private void noteSurvey(String root, PackageSurvey survey) {
    Component component = components.get(root);
    if (component != null && component.own()) {
      ownSurveys.add(survey);
    }
    for (String specifier : survey.specifiers) {
      List<String> names = List.of(specifier.split("/", -1));
      int count = specifier.startsWith("@") ? 3 : 2;
      enteredFolders.add(String.join("/", names.subList(0, Math.min(count, names.size()))));
    }
  }

  private Pruned result() {
    var kept = new ArrayList<ShippedFile>();
    var dropped = new ArrayList<String>();
    long saved = 0;
    for (ShippedFile file : app.shipment().files()) {
      if (file.body() instanceof ShippedFile.Data data && !data.executable() && drops(file)) {
        dropped.add(file.path());
        saved += data.content().size();
      } else {
        kept.add(file);
      }
    }
    Shipment whole = app.shipment();
    var shipment = new Shipment(whole.root(), whole.entry(), List.copyOf(kept), whole.components());
    return new Pruned(
        app.narrowed(shipment, app.graph(), app.diagnostics()), List.copyOf(dropped), saved);
  }

  private boolean drops(ShippedFile file) {
    Component component = components.get(file.component());
    PackageSurvey survey = surveys.get(file.component());
    // A package without code, such as one of types, is there for its data.
    if (component == null || component.own() || survey == null || !survey.hasCode()) {
      return false;
    }
    String path = within(component.root(), file);
    if (!Clutter.includes(path)
        || pinned.contains(file.path())
        || app.assets().contains(file.path())
        || survey.used.contains(path)
        || enteredFolders.contains(component.name() + "/" + Clutter.folder(path))
        || mayRead(survey, path)) {
      return false;
    }
    String lastName = component.name().substring(component.name().indexOf('/') + 1);
    return ownSurveys.stream().noneMatch(own -> own.words.contains(lastName) && mayRead(own, path));
  }

  /** Whether code that builds paths has a string for the file's folder, or else for its ending. */
  private static boolean mayRead(PackageSurvey survey, String path) {
    if (!survey.locatesItself()) {
      return false;
    }
    String folder = Clutter.folder(path);
    if (folder != null) {
      return survey.words.contains(folder);
    }
    return survey.endings.contains(Clutter.ending(path)) || isInDataFolder(survey, path);
  }

  /** A folder that no code is loaded from may be copied or listed whole. */
  private static boolean isInDataFolder(PackageSurvey survey, String path) {
    for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
      String folder = path.substring(0, slash);
      if (!survey.loadsFrom(folder)) {
        String name = folder.substring(folder.lastIndexOf('/') + 1);
        boolean holdsSources = List.of("src", "types", "typings").contains(name);
        return survey.words.contains(name) || (!holdsSources && folder.equals(name));
      }
    }
    return false;
  }

  private static String within(String root, ShippedFile file) {
    return root.isEmpty() ? file.path() : file.path().substring(root.length() + 1);
  }
}
