package jpkg.internal.walker.node.packages.prune;

import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.vfs.Content;

/** The surveys of one build. A package that is the same for several targets is read once. */
public final class PackageSurveys {
  private final Map<Map<String, Content>, PackageSurvey> byFiles = new ConcurrentHashMap<>();

  PackageSurvey of(NavigableMap<String, Content> files, String root, NodeApp app) {
    return byFiles.computeIfAbsent(files, unused -> new PackageSurvey(files, root, app));
  }
}
