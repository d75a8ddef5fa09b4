package jpkg.internal.inspect;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import jpkg.internal.inspect.PackagedApp.Item;
import jpkg.internal.vfs.BackpackEntry;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** Finds shipped files by whatever name a user knows them. */
final class PathLookup {
  private static final int MOST_LINKS = 40;
  private static final String MODULES = "node_modules/";

  private final PackagedApp app;
  private final NavigableMap<String, Item> items = new TreeMap<>();

  PathLookup(PackagedApp app) {
    this.app = app;
    for (var item : app.items()) {
      items.put(item.path(), item);
    }
  }

  @Nullable Item at(@Nullable String path) {
    return path == null ? null : items.get(path);
  }

  /**
   * The file, or all in the folder or package, that the name stands for. A path may be as listed,
   * relative to the app's folder, or as a stack trace shows it.
   */
  List<Item> matching(String name) {
    if (items.containsKey(name)) {
      return List.of(items.get(name));
    }
    var path = SlashPaths.ofWritten(name);
    var mount = "/" + app.provenance().mount() + "/";
    if (path.contains(mount)) {
      path = path.substring(path.indexOf(mount) + mount.length());
    }
    for (var candidate :
        List.of(path, app.app().root() + "/" + path, app.app().root() + "/" + MODULES + path)) {
      var found = under(withoutLinks(candidate));
      if (!found.isEmpty()) {
        return found;
      }
    }
    return app.provenance().components().stream()
        .filter(
            component -> name.equals(component.name()) || name.equals(MODULES + component.name()))
        .flatMap(component -> under(component.root()).stream())
        .toList();
  }

  boolean holds(String path) {
    return !under(withoutLinks(path)).isEmpty();
  }

  private List<Item> under(String path) {
    if (items.containsKey(path)) {
      return List.of(items.get(path));
    }
    return List.copyOf((path.isEmpty() ? items : items.subMap(path + '/', path + '0')).values());
  }

  private String withoutLinks(String path) {
    var done = new ArrayDeque<String>();
    var left = new ArrayDeque<>(Arrays.asList(path.split("/", -1)));
    for (int links = 0; !left.isEmpty(); ) {
      var segment = left.removeFirst();
      if (segment.equals("..") && !done.isEmpty()) {
        done.removeLast();
      } else if (!segment.isEmpty() && !segment.equals(".")) {
        done.addLast(segment);
        var item = items.get(String.join("/", done));
        if (item != null
            && item.entry().kind() == BackpackEntry.Kind.LINK
            && links++ < MOST_LINKS) {
          done.removeLast();
          var target = new ArrayDeque<>(Arrays.asList(item.entry().linkTarget().split("/", -1)));
          target.addAll(left);
          left = target;
        }
      }
    }
    return String.join("/", done);
  }
}
