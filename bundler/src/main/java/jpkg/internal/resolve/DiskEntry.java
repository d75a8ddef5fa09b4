package jpkg.internal.resolve;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jpkg.internal.vfs.FileContent;
import org.jspecify.annotations.Nullable;

/**
 * A name on the disk, with no link above it. Each is asked of the system once, and has one instance
 * among those that a {@link #of} leads to. Names match by exact letter case on every host, as they
 * do in an executable. Safe for several threads.
 */
public final class DiskEntry {
  static final String NODE_MODULES = "node_modules";

  private static final int MAX_LINK_HOPS = 40;

  /** What stands at the name. */
  public enum Kind {
    FILE,
    FOLDER,
    LINK,
    /** A socket, pipe or device. */
    SPECIAL,
    UNREADABLE
  }

  private final Map<Path, DiskEntry> roots;
  private final @Nullable DiskEntry parent;
  private final String name;
  private final Path path;
  private final Kind kind;
  private final @Nullable FileContent content;
  private final boolean executable;
  private final Map<String, DiskEntry> children;
  private String @Nullable [] names;
  private boolean listed;
  private volatile @Nullable DiskEntry linkTarget;

  private DiskEntry(
      Map<Path, DiskEntry> roots, @Nullable DiskEntry parent, String name, Path path) {
    this.roots = roots;
    this.parent = parent;
    this.name = name;
    this.path = path;
    BasicFileAttributes stat = stat(path);
    kind = kindOf(stat, path);
    content = stat != null && kind == Kind.FILE ? FileContent.of(path, stat) : null;
    executable =
        kind == Kind.FILE
            && stat instanceof PosixFileAttributes posix
            && posix.permissions().contains(PosixFilePermission.OWNER_EXECUTE);
    children = kind == Kind.FOLDER ? new ConcurrentHashMap<>() : Map.of();
  }

  /** Starts a fresh view of the disk, at the real place of this path. */
  public static DiskEntry of(Path path) throws IOException {
    return at(new ConcurrentHashMap<>(), path.toRealPath());
  }

  /** The real place of another path in the same view, if it exists. */
  public @Nullable DiskEntry locate(Path other) {
    try {
      return at(roots, other.toRealPath());
    } catch (IOException absent) {
      return null;
    }
  }

  private static DiskEntry at(Map<Path, DiskEntry> roots, Path real) {
    DiskEntry entry =
        roots.computeIfAbsent(real.getRoot(), root -> new DiskEntry(roots, null, "", root));
    for (Path name : real) {
      entry = entry.kind == Kind.FOLDER ? entry.known(name.toString()) : entry;
    }
    return entry;
  }

  public static boolean hasPermissions() {
    return FileSystems.getDefault().getSeparator().equals("/");
  }

  private static @Nullable BasicFileAttributes stat(Path path) {
    try {
      return hasPermissions()
          ? Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS)
          : Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    } catch (IOException unreadable) {
      return null;
    }
  }

  private static Kind kindOf(@Nullable BasicFileAttributes stat, Path path) {
    if (stat == null) {
      return Kind.UNREADABLE;
    }
    // A junction of Windows is something other that leads to a folder. Before Java 26 it is a
    // folder too.
    if (stat.isSymbolicLink()
        || (stat.isOther() && (stat.isDirectory() || Files.isDirectory(path)))) {
      return Kind.LINK;
    }
    return stat.isDirectory() ? Kind.FOLDER : stat.isRegularFile() ? Kind.FILE : Kind.SPECIAL;
  }

  public @Nullable DiskEntry parent() {
    return parent;
  }

  /** The folder that holds it; the root holds itself. */
  public DiskEntry folder() {
    return parent == null ? this : parent;
  }

  public String name() {
    return name;
  }

  public Path path() {
    return path;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isFile() {
    return kind == Kind.FILE;
  }

  public boolean isFolder() {
    return kind == Kind.FOLDER;
  }

  public boolean isLink() {
    return kind == Kind.LINK;
  }

  public boolean isExecutable() {
    return executable;
  }

  public long size() {
    return content == null ? 0 : content.size();
  }

  public FileContent content() {
    if (content == null) {
      throw new IllegalStateException(path + " is no file");
    }
    return content;
  }

  /** The first bytes of a file, or none if it can't be read. */
  public byte[] head(int length) {
    try (var in = Files.newInputStream(path)) {
      return in.readNBytes(length);
    } catch (IOException reportedWhenPacked) {
      return new byte[0];
    }
  }

  /** A folder's sorted names, or null if it may not be listed. */
  private synchronized String @Nullable [] names() {
    if (!listed) {
      listed = true;
      names = path.toFile().list();
      if (names != null) {
        Arrays.sort(names);
      }
    }
    return names;
  }

  public boolean isListable() {
    return isFolder() && names() != null;
  }

  /** What a folder holds, sorted by name. */
  public List<DiskEntry> children() {
    String[] all = isFolder() ? names() : null;
    var entries = new ArrayList<DiskEntry>();
    for (int i = 0; all != null && i < all.length; i++) {
      entries.add(known(all[i]));
    }
    return entries;
  }

  public @Nullable DiskEntry child(String childName) {
    if (!isFolder()) {
      return null;
    }
    DiskEntry child = children.get(childName);
    if (child != null) {
      return child.kind == Kind.UNREADABLE && !isListable() ? null : child;
    }
    String[] all = names();
    if (all != null) {
      return Arrays.binarySearch(all, childName) < 0 ? null : known(childName);
    }
    child = known(childName);
    return child.kind == Kind.UNREADABLE ? null : child;
  }

  /** The child that a disk which ignores letter case and Unicode form would give. */
  public @Nullable DiskEntry similarChild(String childName) {
    DiskEntry exact = child(childName);
    String[] all = exact == null && isFolder() ? names() : null;
    for (int i = 0; all != null && i < all.length; i++) {
      if (composed(all[i]).equalsIgnoreCase(composed(childName))) {
        return known(all[i]);
      }
    }
    return exact;
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private DiskEntry known(String childName) {
    DiskEntry child = children.get(childName);
    if (child != null) {
      return child;
    }
    Path childPath;
    try {
      childPath = path.resolve(childName);
    } catch (InvalidPathException unspellable) {
      childPath = path.resolve(childName.replaceAll("[^\\w.-]", "_") + ".unreadable");
    }
    var fresh = new DiskEntry(roots, this, childName, childPath);
    child = children.putIfAbsent(childName, fresh);
    return child == null ? fresh : child;
  }

  /** Whether it stands where node_modules keeps a package. */
  public boolean isPackagePlace() {
    return folder().name.startsWith("@")
        ? folder().folder().name.equals(NODE_MODULES)
        : folder().name.equals(NODE_MODULES) && !name.startsWith("@");
  }

  /** What a link names, which may be another link; null if nothing is there. */
  public @Nullable DiskEntry linkTarget() {
    if (linkTarget == null) {
      try {
        Path named = path.resolveSibling(Files.readSymbolicLink(path));
        DiskEntry holder = named.getParent() == null ? null : locate(named.getParent());
        DiskEntry exact = holder == null ? null : holder.child(named.getFileName().toString());
        // npm link and yarn link lead through a global folder, which is no part of the app.
        DiskEntry end =
            exact == null || (exact.isLink() && isPackagePlace()) ? locate(named) : null;
        linkTarget = end != null ? end : exact;
      } catch (IOException junction) {
        linkTarget = locate(path);
      }
    }
    return linkTarget;
  }

  /** Where its links end, or null if they dangle or loop. Adds them to {@code links}. */
  public @Nullable DiskEntry follow(Collection<DiskEntry> links) {
    DiskEntry entry = this;
    for (int hops = 0; entry != null && entry.isLink(); hops++) {
      if (hops == MAX_LINK_HOPS) {
        return null;
      }
      links.add(entry);
      entry = entry.linkTarget();
    }
    return entry;
  }

  public @Nullable DiskEntry follow() {
    return isLink() ? follow(new ArrayList<>()) : this;
  }

  /** Whether it is a link that leads, through others, back to one of them. */
  public boolean loops() {
    var links = new ArrayList<DiskEntry>();
    return follow(links) == null && links.size() == MAX_LINK_HOPS;
  }

  /**
   * The real entry at a relative path, whose {@code ..} are taken off first, as Node does.
   *
   * @param links gets the links on the way
   * @param loosely whether to match names as {@link #similarChild} does
   */
  public @Nullable DiskEntry find(String relative, Collection<DiskEntry> links, boolean loosely) {
    DiskEntry entry = this;
    var steps = new ArrayDeque<String>();
    for (String step : relative.split("/", -1)) {
      if (step.equals("..")) {
        entry = steps.pollLast() == null ? entry.folder() : entry;
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    while (entry != null && !steps.isEmpty()) {
      entry = loosely ? entry.similarChild(steps.remove()) : entry.child(steps.remove());
      entry = entry == null ? null : entry.follow(links);
    }
    return entry;
  }

  public @Nullable DiskEntry find(String relative) {
    return find(relative, new ArrayList<>(), false);
  }

  /** The link on the way to a relative path that loops, if one does. */
  public @Nullable DiskEntry findLoop(String relative) {
    for (String ending : List.of("", ".js")) {
      var links = new ArrayList<DiskEntry>();
      if (find(relative + ending, links, false) == null && links.size() >= MAX_LINK_HOPS) {
        return links.get(links.size() - MAX_LINK_HOPS);
      }
    }
    return null;
  }

  /** Whether it is this folder or lies below it. */
  public boolean contains(DiskEntry other) {
    DiskEntry above = other;
    while (above != null && above != this) {
      above = above.parent;
    }
    return above != null;
  }

  /** The way from this folder to another entry, with forward slashes; empty for itself. */
  public String pathTo(DiskEntry other) {
    var steps = new ArrayDeque<String>();
    DiskEntry common = this;
    int ups = 0;
    for (; !common.contains(other) && common.parent != null; ups++) {
      common = common.parent;
    }
    for (DiskEntry entry = other; entry != null && entry != common; entry = entry.parent) {
      steps.push(entry.name);
    }
    for (; ups > 0; ups--) {
      steps.push("..");
    }
    return String.join("/", steps);
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
