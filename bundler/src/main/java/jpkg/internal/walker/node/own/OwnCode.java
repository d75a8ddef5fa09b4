package jpkg.internal.walker.node.own;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.git.Git;

/** The parts that decide which of the user's files ship, put together. */
public final class OwnCode {
  public final Exclusions exclusions;
  public final IgnoredFiles ignored;
  public final Listing.Context listings;
  public final OwnFiles files;
  public final NamedFolders folders;
  public final ConfiguredFiles configured;

  /** Neither the build's {@code outputs} nor the {@code withheld} files that it reads ship. */
  public OwnCode(Walk walk, Git git, List<Path> outputs, List<Path> withheld) {
    exclusions = new Exclusions(walk, new Outputs(walk.tree.folder(), outputs, withheld));
    ignored = new IgnoredFiles(walk, git);
    listings = new Listing.Context(walk, exclusions, ignored, new ArrayList<>());
    files = new OwnFiles(listings);
    folders = new NamedFolders(listings, files);
    configured = new ConfiguredFiles(listings, files);
  }

  /** Takes note of a package that has just been reached. {@code from} is its file that ships. */
  public void enter(NodePackage reached, DiskEntry from) {
    if (reached.own()) {
      ignored.git.notePackage(reached.root());
      ignored.output.enter(reached);
      files.enter(reached);
    }
    configured.enter(reached, from);
  }

  /** Counts a file or a folder of the app's package as build output. */
  public void declareOutput(DiskEntry output) {
    ignored.output.declare(output, listings.walk().tree.folder());
  }

  /** Ships the scripts of the build output that has waited, or all of it. */
  public void releaseOutput(boolean all) {
    ignored.release(all);
    listings.made().forEach(Listing::resume);
  }
}
