package jpkg.internal.walker.node.own;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.EntryPoints;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.git.IgnoreFiles;

/** The files of a package of own code that nothing names. */
public final class OwnFiles {
  private final Walk walk;
  private final SourceTree tree;
  private final Listing.Context listings;
  private final IgnoredFiles ignored;
  private final Map<DiskEntry, IgnoreFiles> npmIgnores = new HashMap<>();
  private final Set<DiskEntry> entryFolders = new HashSet<>();
  private final Set<DiskEntry> listedFolders = new HashSet<>();

  OwnFiles(Listing.Context listings) {
    this.listings = listings;
    walk = listings.walk();
    tree = walk.tree;
    ignored = listings.ignored();
  }

  /** Whether the folder has shipped by this rule. */
  public boolean hasListed(DiskEntry folder) {
    return listedFolders.contains(folder);
  }

  /** {@code from} is the file of the package that ships already. */
  public void ship(NodePackage own, DiskEntry from) {
    DiskEntry root = own.root();
    if (tree.runsInCopy() || tree.onlyBuilds(root)) {
      return;
    }
    shipAddons(root, from);
    DiskEntry manifestFile = Manifests.fileIn(root);
    if (manifestFile == null) {
      return;
    }
    String shown = tree.shown(manifestFile);
    boolean counts = root != tree.folder() || !tree.project().standsAlone();
    GlobList files =
        counts ? tree.project().config().filesOf(own.manifest(), root.path(), shown) : null;
    boolean onlyNamed = tree.project().dialect().onlyNamedFiles();
    // A server runs in its checkout, whatever part of it "files" would publish.
    boolean isCheckout = tree.isServer() && tree.workingFolders().contains(root);
    if (own.manifest().name() == null && !onlyNamed && !isCheckout) {
      walk.report(
          Finding.note(
                  DiagnosticId.NAMELESS_PACKAGE,
                  "it has no \"name\", so only the files that code or \"assets\" names will ship",
                  "Add a \"name\" to ship the rest of its folder.")
              .at(shown));
      return;
    }
    if (files != null) {
      listedFolders.add(root);
      shipListed(root, files, from);
    }
    if (isCheckout || (files == null && !onlyNamed)) {
      shipFolder(root, root, why(from, "nothing ignores it"));
      return;
    }
    shipLicences(root, from);
    if (onlyNamed) {
      return;
    }
    for (DiskEntry top : entryFoldersOf(own)) {
      shipFolder(root, top, why(from, "it is in the entry's folder"));
    }
    // npm publishes this one, whatever "files" says.
    for (DiskEntry main : EntryPoints.main(own, tree.manifests())) {
      shipListed(root, GlobList.of(List.of(root.pathTo(main)), Glob::of), from);
    }
  }

  /** Ships what a {@code files} field in that folder lists. What it spells out is output. */
  void shipListed(DiskEntry folder, GlobList files, DiskEntry from) {
    DiskEntry manifest = Objects.requireNonNullElse(Manifests.fileIn(folder), from);
    for (Glob glob : files.included()) {
      var filter =
          new GlobFilter(glob, files, false) {
            @Override
            public boolean overrulesGit(DiskEntry entry, String path) {
              if (glob.bases().contains(path)
                  || (glob.names(path)
                      && !Names.areSettings("", entry.name())
                      && !Names.DATABASE.has(entry))) {
                ignored.output.declare(entry, folder);
              } else if (glob.covers(path) && ignored.git.includes(entry)) {
                walk.doubt(new PossibleWarning.Published(manifest, entry));
              }
              return entry.isFolder() && !glob.covers(path);
            }
          };
      listings
          .listing(folder, why(from, glob.toString()), filter, walk::visitSpare)
          .shipMatches(glob, files);
    }
  }

  /** Takes what no .npmignore excludes, but neither node_modules nor a framework's output. */
  public Listing.Filter published(DiskEntry home, String prefix) {
    return new Listing.Filter() {
      @Override
      public boolean accepts(DiskEntry entry, String path) {
        return path.startsWith(prefix)
            && !entry.name().equals(Resolver.NODE_MODULES)
            && !tree.isFrameworkOutput(entry)
            && !hasNpmRuleOn(entry, home);
      }

      @Override
      public boolean followsInnerLinks() {
        return false;
      }
    };
  }

  /** Whether a package's .npmignore excludes the entry, or a folder on the way to it. */
  public boolean isUnpublished(DiskEntry entry, DiskEntry home) {
    return entry != home
        && home.contains(entry)
        && (hasNpmRuleOn(entry, home) || isUnpublished(entry.folder(), home));
  }

  private boolean hasNpmRuleOn(DiskEntry entry, DiskEntry home) {
    return npmIgnoreOf(home).excludes(entry)
        && entryFolders.stream().noneMatch(folder -> folder.contains(entry))
        && !(ignored.git.includes(entry) && ignored.isOutput(entry));
  }

  private IgnoreFiles npmIgnoreOf(DiskEntry home) {
    return npmIgnores.computeIfAbsent(home, top -> new IgnoreFiles(IgnoreFiles.NPM, top, walk));
  }

  /**
   * The app runs from its entry's folder, even if a .npmignore says that npm need not publish it.
   */
  void enter(NodePackage own) {
    IgnoreFiles npmIgnore = npmIgnoreOf(own.root());
    for (DiskEntry top : entryFoldersOf(own)) {
      if (npmIgnore.excludes(top) || npmIgnore.excludes(top, "index.js", false)) {
        entryFolders.add(top);
      }
    }
  }

  /**
   * The top-level folders that hold a package's entries. A framework's output has its own rules.
   */
  private List<DiskEntry> entryFoldersOf(NodePackage own) {
    DiskEntry root = own.root();
    return (root == tree.folder() ? tree.entries() : EntryPoints.of(own, tree.manifests()))
        .stream()
            .filter(
                entry ->
                    tree.isOwn(entry) && root.contains(entry) && !tree.isFrameworkOutput(entry))
            .map(entry -> root.child(root.pathTo(entry).split("/", -1)[0]))
            .filter(top -> top != null && top.isFolder())
            .distinct()
            .toList();
  }

  private void shipFolder(DiskEntry home, DiskEntry folder, PendingReason why) {
    listedFolders.add(folder);
    listings.listing(home, why, published(home, ""), walk::visitSpare).ship(folder, "", List.of());
  }

  private void shipLicences(DiskEntry root, DiskEntry from) {
    for (DiskEntry file : root.children()) {
      String name = file.name().toLowerCase(Locale.ROOT);
      if (file.isFile()
          && (name.startsWith("licen") || name.startsWith("notice"))
          && !FileKinds.isScript(name)
          && !ignored.git.includes(file)
          && listings.exclusions().of(file, false) == null) {
        walk.selection.add(file, why(from, "it is a licence"));
      }
    }
  }

  /** Loaders such as bindings and node-gyp-build look for addons in folders that git ignores. */
  private void shipAddons(DiskEntry root, DiskEntry from) {
    if (root.child("binding.gyp") == null && root.child("CMakeLists.txt") == null) {
      return;
    }
    var globs =
        GlobList.of(
            List.of("build/{Release,Debug}/*.{node,so,so.*,dylib,dll}", "prebuilds"), Glob::of);
    for (Glob glob : globs.included()) {
      listings
          .listing(
              root,
              why(from, glob.toString()),
              new GlobFilter(glob, globs, false),
              walk::visitSpare)
          .shipMatches(glob, globs);
    }
  }

  private static PendingReason why(DiskEntry from, String detail) {
    return new PendingReason(Rule.OWN_FILES, from, 0, detail);
  }
}
