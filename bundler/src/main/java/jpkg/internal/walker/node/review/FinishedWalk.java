package jpkg.internal.walker.node.review;

import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.NodePackage;

/**
 * A finished walk, as the review sees it.
 *
 * @param shipped what ships, and the folders above it
 * @param packages the folders of the packages that were reached
 * @param scripts the entry's graph, in the order found, and what each script imports
 * @param hooked whether own code hooks the loader
 * @param listedFolders the folders that rule 3 has covered
 * @param secrets those that were met, whether they ship or not
 */
public record FinishedWalk(
    NodePackage app,
    Set<DiskEntry> shipped,
    Set<DiskEntry> packages,
    Map<DiskEntry, List<DiskEntry>> scripts,
    boolean hooked,
    Set<DiskEntry> listedFolders,
    Set<DiskEntry> secrets,
    Set<DiskEntry> assets) {}
