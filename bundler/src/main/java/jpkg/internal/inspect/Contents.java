package jpkg.internal.inspect;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import jpkg.internal.model.Provenance;
import jpkg.internal.model.node.BuiltStart;
import jpkg.internal.vfs.BackpackEntry;
import org.jspecify.annotations.Nullable;

/** The paths that an executable holds, and what it was built as. */
public final class Contents {
  private final PackagedApp app;
  private final PathLookup lookup;

  public Contents(PackagedApp app) {
    this.app = app;
    lookup = new PathLookup(app);
  }

  public Provenance provenance() {
    return app.provenance();
  }

  /** Absent in an executable of an earlier release. */
  public @Nullable BuiltStart start() {
    return app.start;
  }

  /** Whether a file, or a folder with something in it, ships at this path. */
  public boolean holds(String shippedPath) {
    return lookup.holds(shippedPath);
  }

  /** The files of the app's own package, by their paths in it. */
  public SortedMap<String, byte[]> ownFiles() throws IOException {
    String root = provenance().components().get(0).root();
    var files = new TreeMap<String, byte[]>();
    for (PackagedApp.Item item : app.items()) {
      if (root.equals(item.origin().component())
          && item.entry().kind() == BackpackEntry.Kind.FILE) {
        try (InputStream packed = app.read(item)) {
          files.put(
              item.origin().path().substring(root.isEmpty() ? 0 : root.length() + 1),
              packed.readAllBytes());
        }
      }
    }
    return files;
  }

  /** Whether what ships at this path has the bytes of a file on the disk. */
  public boolean holdsCopy(String shippedPath, Path file) throws IOException {
    PackagedApp.Item item = lookup.at(shippedPath);
    if (item == null || item.entry().kind() != BackpackEntry.Kind.FILE) {
      return false;
    }
    try (InputStream packed = app.read(item)) {
      return Arrays.equals(packed.readAllBytes(), Files.readAllBytes(file));
    }
  }
}
