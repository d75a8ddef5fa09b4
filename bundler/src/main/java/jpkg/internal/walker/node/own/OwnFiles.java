package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.Server;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.SourceTree;

/** Rule 3: the files of a package of own code that nothing names. */
final class OwnFiles {
  private final SourceTree tree;
  private final Exclusions exclusions;
  private final Lister lister;
  private final Set<DiskEntry> listedFolders = new HashSet<>();

  OwnFiles(SourceTree tree, Exclusions exclusions, Lister lister) {
    this.tree = tree;
    this.exclusions = exclusions;
    this.lister = lister;
  }

  /** The folders that this rule has covered. */
  Set<DiskEntry> listedFolders() {
    return Set.copyOf(listedFolders);
  }

  /** {@code from} is the file of the package that ships already. */
  List<Lead> of(NodePackage own, DiskEntry from) {
    DiskEntry root = own.root();
    Server server = tree.project().start().server();
    if (server != null && server.movesIntoCopy()) {
      return List.of();
    }
    var leads = new ArrayList<>(addons(root, from));
    DiskEntry manifestFile = Manifests.fileIn(root);
    if (manifestFile == null) {
      return leads;
    }
    String shown = tree.shown(manifestFile);
    boolean counts = root != tree.folder() || !tree.project().standsAlone();
    GlobList files =
        counts ? tree.project().config().filesOf(own.manifest(), root.path(), shown) : null;
    boolean onlyNamed = tree.project().dialect().onlyNamedFiles();
    // A server runs in its checkout, whatever part of it "files" would publish.
    boolean isCheckout = server != null && root == tree.folder();
    if (own.manifest().name() == null && !onlyNamed && !isCheckout) {
      var note =
          Finding.note(
              DiagnosticId.NAMELESS_PACKAGE,
              "it has no \"name\", so only the files that code or \"assets\" names will ship",
              "Add a \"name\" to ship the rest of its folder.");
      leads.add(new Lead.Report(note.at(shown)));
    } else if (files != null && !isCheckout) {
      listedFolders.add(root);
      leads.addAll(listed(root, files, from));
      leads.addAll(licences(root, from));
      leads.addAll(onlyNamed ? List.of() : entryFolders(own, from));
    } else if (onlyNamed) {
      leads.addAll(licences(root, from));
    } else {
      listedFolders.add(root);
      leads.addAll(files == null ? List.of() : listed(root, files, from));
      leads.addAll(unignored(own, why(from, "nothing ignores it")).folder(root, ""));
    }
    return leads;
  }

  /** What a {@code files} field in that folder lists. */
  List<Lead> listed(DiskEntry folder, GlobList files, DiskEntry from) {
    var leads = new ArrayList<Lead>();
    for (Glob glob : files.included()) {
      var filter = new GlobFilter(glob, files, false);
      leads.addAll(
          lister
              .listing(folder, why(from, glob.toString()), filter, Lister::spare)
              .matches(glob, files));
    }
    return leads;
  }

  private List<Lead> entryFolders(NodePackage own, DiskEntry from) {
    var leads = new ArrayList<Lead>();
    for (DiskEntry entry : lister.entriesOf(own)) {
      DiskEntry top = own.root().child(own.root().pathTo(entry).split("/", -1)[0]);
      if (top != null && top.isFolder() && tree.isOwn(top) && listedFolders.add(top)) {
        leads.addAll(
            unignored(own, why(from, "it is in the entry's folder")).folder(top, top.name()));
      }
    }
    return leads;
  }

  private List<Lead> licences(DiskEntry root, DiskEntry from) {
    var leads = new ArrayList<Lead>();
    for (DiskEntry file : root.children()) {
      String name = file.name().toLowerCase(Locale.ROOT);
      if (file.isFile()
          && (name.startsWith("licen") || name.startsWith("notice"))
          && !FileKinds.isScript(name)
          && exclusions.of(file, false) == null) {
        leads.add(new Lead.Ship(file, why(from, "it is a licence")));
      }
    }
    return leads;
  }

  /** Loaders such as bindings and node-gyp-build look for addons in folders that git ignores. */
  private List<Lead> addons(DiskEntry root, DiskEntry from) {
    if (root.child("binding.gyp") == null && root.child("CMakeLists.txt") == null) {
      return List.of();
    }
    var globs = List.of("build/{Release,Debug}/*.{node,so,so.*,dylib,dll}", "prebuilds");
    return listed(root, GlobList.of(globs, Glob::of), from);
  }

  private Listing unignored(NodePackage own, PendingReason why) {
    return lister.listing(
        own.root(), why, lister.unignored(lister.rulesOf(own.root(), own)), Lister::spare);
  }

  private static PendingReason why(DiskEntry from, String detail) {
    return new PendingReason(Rule.OWN_FILES, from, 0, detail);
  }
}
