package jpkg.internal.walker.node.own;

import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;

/** Takes what one glob of a list matches. */
class GlobFilter implements Listing.Filter {
  private final Glob glob;
  private final GlobList list;
  private final boolean entersModules;

  GlobFilter(Glob glob, GlobList list, boolean entersModules) {
    this.glob = glob;
    this.list = list;
    this.entersModules = entersModules || glob.toString().contains(Resolver.NODE_MODULES);
  }

  @Override
  public boolean accepts(DiskEntry entry, String path) {
    if (list.excludes(path) || (!entersModules && entry.name().equals(Resolver.NODE_MODULES))) {
      return false;
    }
    DiskEntry real = entry.follow();
    boolean isFolder = real != null && real.isFolder();
    return isFolder ? glob.entersFolder(path) : glob.covers(path);
  }

  @Override
  public boolean overrulesGit(DiskEntry entry, String path) {
    return true;
  }

  @Override
  public boolean keepsEmpty(String path) {
    return glob.covers(path);
  }
}
