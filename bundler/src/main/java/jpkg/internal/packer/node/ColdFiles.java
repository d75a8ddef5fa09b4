package jpkg.internal.packer.node;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.model.Reason;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.SourceModule;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.Content;

/** The shipped files that a start is not likely to need. They are compressed by default. */
public final class ColdFiles {
  /** A smaller file gains next to nothing. */
  private static final int SMALLEST = 512;

  private ColdFiles() {}

  public static List<Content> of(NodeApp app) {
    var loaded = new HashSet<>(app.likelyScripts());
    for (SourceModule module : app.graph()) {
      module.imports().forEach(edge -> loaded.add(edge.path()));
    }
    var cold = new ArrayList<Content>();
    for (ShippedFile file : app.shipment().files()) {
      if (file.body() instanceof ShippedFile.Data data
          && data.content().size() >= SMALLEST
          && !isWarm(file, loaded)) {
        cold.add(data.content());
      }
    }
    return cold;
  }

  private static boolean isWarm(ShippedFile file, Set<String> loaded) {
    String name = file.path().substring(file.path().lastIndexOf('/') + 1);
    // An addon is read only once, when it is copied to the disk.
    return (loaded.contains(file.path()) && !name.endsWith(".node"))
        || name.equals(PackageJson.FILE_NAME)
        || (name.endsWith(".wasm") && file.reason().rule() == Reason.Rule.GRAPH);
  }
}
