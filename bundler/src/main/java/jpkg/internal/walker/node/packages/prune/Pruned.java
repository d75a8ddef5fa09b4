package jpkg.internal.walker.node.packages.prune;

import java.util.List;
import jpkg.internal.model.node.NodeApp;

/**
 * An app without the files that {@code --prune} drops.
 *
 * @param paths the dropped files, sorted
 */
public record Pruned(NodeApp app, List<String> paths, long bytesSaved) {}
