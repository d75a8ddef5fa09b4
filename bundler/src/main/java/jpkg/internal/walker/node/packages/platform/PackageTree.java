package jpkg.internal.walker.node.packages.platform;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.model.Component;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** A shipment seen as packages that find each other as under Node, and one target's edits to it. */
final class PackageTree {
  private static final String MODULES = "node_modules";
  private static final int MAX_LINKS = 40;

  private final Shipment shipment;
  private final Map<String, ShippedPackage> packages = new LinkedHashMap<>();
  private final Map<String, String> links = new HashMap<>();
  private final Map<String, ShippedFile> droppedFiles = new HashMap<>();
  private final List<ShippedFile> addedFiles = new ArrayList<>();
  private final Map<String, ShippedFile> replacements = new HashMap<>();

  PackageTree(Shipment shipment) {
    this.shipment = shipment;
    for (Component component : shipment.components()) {
      packages.put(component.root(), new ShippedPackage(component, true));
    }
    ShippedPackage app = app();
    for (ShippedFile file : shipment.files()) {
      packages.getOrDefault(file.component(), app).files.add(file);
      if (file.body() instanceof ShippedFile.Link link) {
        links.put(file.path(), SlashPaths.join(parent(file.path()), link.target()));
      }
    }
  }

  String entry() {
    return shipment.entry();
  }

  ShippedPackage app() {
    return packages.values().iterator().next();
  }

  /** Dropped ones too. */
  List<ShippedPackage> packages() {
    return List.copyOf(packages.values());
  }

  /** The package that holds a path. */
  ShippedPackage owner(String path) {
    for (String folder = parent(path); !folder.isEmpty(); folder = parent(folder)) {
      ShippedPackage found = packages.get(folder);
      if (found != null) {
        return found;
      }
    }
    return packages.getOrDefault("", app());
  }

  /** What the name finds from a package, even if that has been dropped since. */
  @Nullable ShippedPackage resolve(ShippedPackage from, String name) {
    for (String folder = from.component.root(); ; folder = parent(folder)) {
      ShippedPackage found = packages.get(follow(SlashPaths.join(folder, MODULES + "/" + name)));
      if (found != null || folder.isEmpty()) {
        return found;
      }
    }
  }

  /**
   * A free folder where the dependent would find a new package, if there is one. Beside the
   * dependent is best: that is where npm and pnpm put it, and where addons look for libraries.
   */
  @Nullable String placeFor(ShippedPackage dependent, String name) {
    String root = dependent.component.root();
    int modules = ("/" + root).lastIndexOf("/" + MODULES + "/");
    String nested = dependent.path(MODULES + "/" + name);
    if (!isFree(nested)) {
      return null;
    }
    String beside = modules < 0 ? nested : root.substring(0, modules) + MODULES + "/" + name;
    return isFree(beside) ? beside : nested;
  }

  private boolean isFree(String path) {
    return !packages.containsKey(path) && !links.containsKey(path);
  }

  ShippedPackage add(Component component, List<ShippedFile> files) {
    var added = new ShippedPackage(component, false);
    added.files.addAll(files);
    addedFiles.addAll(files);
    packages.put(component.root(), added);
    return added;
  }

  void drop(ShippedPackage unwanted) {
    unwanted.dropped = true;
    unwanted.files.forEach(this::drop);
  }

  void drop(ShippedFile file) {
    droppedFiles.put(file.path(), file);
  }

  void replace(ShippedFile file, ShippedFile.Body body) {
    replacements.put(
        file.path(), new ShippedFile(file.path(), body, file.reason(), file.component()));
  }

  boolean isDropped(String path) {
    return droppedFiles.containsKey(path);
  }

  /** The shipment with the edits made. Links to what was dropped go with it. */
  Shipment edited() {
    if (droppedFiles.isEmpty() && addedFiles.isEmpty() && replacements.isEmpty()) {
      return shipment;
    }
    List<ShippedFile> files = new ArrayList<>(shipment.files());
    files.addAll(addedFiles);
    for (ShippedFile file : files) {
      if (links.containsKey(file.path())) {
        String target = follow(file.path());
        if (isDropped(target) || owner(target + "/").dropped) {
          drop(file);
        }
      }
    }
    files.removeIf(file -> isDropped(file.path()));
    files.replaceAll(file -> withLivingReason(replacements.getOrDefault(file.path(), file)));
    files.sort(Comparator.comparing(ShippedFile::path));
    List<Component> components = new ArrayList<>();
    packages.values().stream()
        .filter(each -> !each.dropped)
        .forEach(each -> components.add(each.component));
    components.subList(1, components.size()).sort(Comparator.comparing(Component::root));
    return new Shipment(shipment.root(), shipment.entry(), files, components);
  }

  /** A chain of reasons must lead through files that ship. */
  private ShippedFile withLivingReason(ShippedFile file) {
    Reason reason = file.reason();
    String from = reason.from();
    for (ShippedFile gone; from != null && (gone = droppedFiles.get(from)) != null; ) {
      from = gone.reason().from();
    }
    return reason.from() == null || reason.from().equals(from)
        ? file
        : new ShippedFile(
            file.path(),
            file.body(),
            new Reason(reason.rule(), from, 0, reason.detail()),
            file.component());
  }

  private String follow(String path) {
    for (int hop = 0; hop < MAX_LINKS && links.containsKey(path); hop++) {
      path = links.getOrDefault(path, path);
    }
    return path;
  }

  static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }
}
