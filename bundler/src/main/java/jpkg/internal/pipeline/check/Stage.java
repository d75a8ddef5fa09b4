package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * The files that each run of one kind starts with. They are copied once, and only what a run has
 * changed is copied again. Links would be quicker, but an app could write through them.
 */
final class Stage {
  /** Copies keep their originals' times, so every write shows. */
  private record Stamp(boolean isFolder, long size, FileTime time) {
    static final Stamp FOLDER = new Stamp(true, 0, FileTime.fromMillis(0));
  }

  private final Scratch scratch;
  private final Terminal terminal;
  private final SortedMap<Path, Path> sources;
  private final UnaryOperator<String> inCopy;
  private final Path parked;
  private Map<Path, Stamp> fresh = Map.of();

  /**
   * {@code sources} gives the original of each copy, and {@code inCopy} moves the paths in a text.
   */
  Stage(
      Scratch scratch,
      Terminal terminal,
      SortedMap<Path, Path> sources,
      UnaryOperator<String> inCopy)
      throws IOException {
    this.scratch = scratch;
    this.terminal = terminal;
    this.sources = sources;
    this.inCopy = inCopy;
    parked = Files.createTempDirectory(scratch.folder(), "parked");
  }

  /** Puts the files in place, as they were before any run. */
  void setUp(Path workingFolder) throws IOException {
    Files.move(parked, scratch.stage());
    Map<Path, Stamp> found = survey();
    for (Path path : found.keySet()) {
      if (!isAsMade(path, found)) {
        scratch.delete(path);
      }
    }
    for (Map.Entry<Path, Path> copy : sources.entrySet()) {
      terminal.stopIfSignalled();
      if (!isAsMade(copy.getKey(), found)) {
        copy(copy.getValue(), copy.getKey());
      }
    }
    for (Path folder : List.of(scratch.home(), scratch.temporary(), workingFolder)) {
      Files.createDirectories(folder);
    }
    fresh = survey();
  }

  /** Takes the files out of the next run's reach. */
  void park() throws IOException {
    Files.move(scratch.stage(), parked);
  }

  /** The files that the run has made, changed or deleted. */
  SortedSet<Path> changes() throws IOException {
    Map<Path, Stamp> found = survey();
    var changed = new TreeSet<Path>();
    for (Map<Path, Stamp> stamps : List.of(fresh, found)) {
      stamps.forEach(
          (path, stamp) -> {
            if (!stamp.isFolder() && !isAsMade(path, found)) {
              changed.add(path);
            }
          });
    }
    return changed;
  }

  boolean holds(Path copy) {
    return sources.containsKey(copy);
  }

  private boolean isAsMade(Path path, Map<Path, Stamp> found) {
    Stamp stamp = found.get(path);
    return stamp != null && stamp.equals(fresh.get(path));
  }

  private void copy(Path source, Path copy) throws IOException {
    Path folder = copy.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (Files.isSymbolicLink(source)) {
      Path real = FileSet.targetOf(source);
      Files.createSymbolicLink(
          copy, FileSet.isDevice(real) ? real : folder.relativize(scratch.copyOf(real)));
    } else if (Files.isDirectory(source)) {
      Files.createDirectories(copy);
    } else if (source.getFileName().toString().matches("\\.env(\\..*)?|.*\\.env")) {
      // It may name the developer's database, which native code opens unseen.
      Files.writeString(
          copy,
          inCopy.apply(Files.readString(source, StandardCharsets.ISO_8859_1)),
          StandardCharsets.ISO_8859_1);
    } else if (Files.exists(source)) {
      Files.copy(source, copy, StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  private Map<Path, Stamp> survey() throws IOException {
    var stamps = new HashMap<Path, Stamp>();
    var left = new ArrayDeque<>(scratch.childrenOf(scratch.stage()));
    while (!left.isEmpty()) {
      Path path = left.remove();
      var facts = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (facts.isDirectory()) {
        stamps.put(path, Stamp.FOLDER);
        left.addAll(scratch.childrenOf(path));
      } else {
        stamps.put(path, new Stamp(false, facts.size(), facts.lastModifiedTime()));
      }
    }
    return stamps;
  }
}
