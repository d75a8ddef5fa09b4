package jpkg.internal.vfs;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a backpack is to hold. Paths are relative, with forward slashes, and imply their folders.
 * The order in which they are added makes no difference.
 */
public final class FileTree {
  sealed interface Node {}

  record FolderNode(SortedMap<String, Node> children) implements Node {}

  record FileNode(Content content, boolean executable, @Nullable Content attachment)
      implements Node {}

  record LinkNode(String target) implements Node {}

  record Named(String name, Node node) {}

  private final FolderNode root = new FolderNode(new TreeMap<>());
  private final Set<Content> cold = Collections.newSetFromMap(new IdentityHashMap<>());
  private long sizeBound = Format.HEADER_SIZE + Format.ENTRY_SIZE + Format.ALIGNMENT;

  public FileTree file(String path, Content content, boolean executable) {
    return file(path, content, executable, null);
  }

  public FileTree file(
      String path, Content content, boolean executable, @Nullable Content attachment) {
    add(path, new FileNode(content, executable, attachment));
    sizeBound += blobBound(content) + (attachment == null ? 0 : blobBound(attachment));
    return this;
  }

  /** Has these contents compressed in a quick way, whatever the writer does with the rest. */
  public FileTree cold(Collection<Content> contents) {
    cold.addAll(contents);
    return this;
  }

  boolean isCold(Content content) {
    return cold.contains(content);
  }

  public FileTree link(String path, String target) {
    if (target.isEmpty() || target.startsWith("/")) {
      throw new IllegalArgumentException("a link's target must be relative: " + path);
    }
    add(path, new LinkNode(target));
    sizeBound += utf8Length(target);
    return this;
  }

  public FileTree folder(String path) {
    folderAt(path.split("/", -1), 0, path);
    return this;
  }

  /** The backpack's size if nothing is shared or shrinks. It is known without reading a file. */
  public long sizeBound() {
    return sizeBound;
  }

  /** The entries in the order of the format. */
  List<Named> breadthFirst() {
    var entries = new ArrayList<>(List.of(new Named("", root)));
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i).node() instanceof FolderNode folder) {
        folder.children().forEach((name, node) -> entries.add(new Named(name, node)));
      }
    }
    return entries;
  }

  private void add(String path, Node node) {
    String[] names = path.split("/", -1);
    put(folderAt(names, 1, path), names[names.length - 1], node, path);
  }

  private FolderNode folderAt(String[] names, int levelsUp, String path) {
    FolderNode folder = root;
    for (int i = 0; i < names.length - levelsUp; i++) {
      if (folder.children().get(names[i]) instanceof FolderNode child) {
        folder = child;
      } else {
        var child = new FolderNode(new TreeMap<>());
        put(folder, names[i], child, path);
        folder = child;
      }
    }
    return folder;
  }

  private void put(FolderNode folder, String name, Node node, String path) {
    int length = utf8Length(name);
    if (!Format.isName(name) || length > Format.MAX_NAME_LENGTH) {
      throw new IllegalArgumentException("not a relative, normalized path: " + path);
    }
    if (folder.children().putIfAbsent(name, node) != null) {
      throw new IllegalArgumentException("something else already stands at or above " + path);
    }
    sizeBound += Format.ENTRY_SIZE + length;
  }

  private static long blobBound(Content content) {
    return Format.BLOB_SIZE + Format.align(content.size());
  }

  private static int utf8Length(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }
}
