package jpkg.internal.node.prune;

import java.util.List;
import jpkg.internal.node.walk.NodeApp;

/**
 * An app without the files that {@code --prune} drops.
 *
 * @param paths the dropped files, sorted
 */
public record Pruned(NodeApp app, List<String> paths, long bytesSaved) {}
