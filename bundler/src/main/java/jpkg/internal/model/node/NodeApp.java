package jpkg.internal.model.node;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.PrivateFiles;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.scan.Script;
import jpkg.internal.vfs.Content;

/**
 * The result of a walk.
 *
 * @param graph the modules that the entry can load, sorted by path
 * @param likelyScripts the shipped paths of those, and of the scripts that a computed name may well
 *     load
 * @param ownScripts the reading of each that the walk has read, by shipped path
 * @param assets the shipped paths that {@code assets} names and {@code scripts} doesn't
 */
public record NodeApp(
    Shipment shipment,
    List<SourceModule> graph,
    Set<String> likelyScripts,
    Map<String, Script> ownScripts,
    Set<String> assets,
    PrivateFiles privateFiles,
    ShippedStart start,
    List<Finding> diagnostics) {
  /** This app with fewer or other files. */
  public NodeApp narrowed(Shipment files, List<SourceModule> modules, List<Finding> findings) {
    Set<String> stillLikely =
        files.files().stream()
            .map(ShippedFile::path)
            .filter(likelyScripts::contains)
            .collect(Collectors.toSet());
    return new NodeApp(
        files, modules, stillLikely, ownScripts, assets, privateFiles, start, findings);
  }

  /** The walk's reading of a shipped script or, if it had no need of one, a new one. */
  public Script scriptAt(String path, Content content) throws IOException {
    Script read = ownScripts.get(path);
    return read != null ? read : Script.read(content.readAll(), path.endsWith("ts"));
  }
}
