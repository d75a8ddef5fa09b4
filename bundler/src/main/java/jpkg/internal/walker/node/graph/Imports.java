package jpkg.internal.walker.node.graph;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.resolve.DiskEntry;

/**
 * What the scripts of a finished walk import.
 *
 * @param answers the scripts of the entry's graph, in the order found, and what their specifiers
 *     mean
 * @param patched the contents of the files that patches changed
 * @param hooked whether own code hooks the loader, and so may resolve names that Node doesn't
 */
public record Imports(
    Map<DiskEntry, List<Answer>> answers, Map<DiskEntry, byte[]> patched, boolean hooked) {
  /** An answer of the resolver that holds at run time. */
  public record Answer(String specifier, boolean esm, DiskEntry file, boolean guarded) {}

  /** The files that each script imports. */
  public Map<DiskEntry, List<DiskEntry>> files() {
    var files = new LinkedHashMap<DiskEntry, List<DiskEntry>>();
    for (Map.Entry<DiskEntry, List<Answer>> script : answers.entrySet()) {
      files.put(script.getKey(), script.getValue().stream().map(Answer::file).toList());
    }
    return Collections.unmodifiableMap(files);
  }
}
