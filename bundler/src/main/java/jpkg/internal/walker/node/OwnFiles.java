package jpkg.internal.walker.node;

import java.util.List;
import java.util.Locale;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;

/** Rule 3: the files of a package of own code that nothing names. */
final class OwnFiles {
  private final Walk walk;
  private final NodePackage own;
  private final DiskEntry from;

  OwnFiles(Walk walk, NodePackage own, DiskEntry from) {
    this.walk = walk;
    this.own = own;
    this.from = from;
  }

  void ship() {
    shipAddons();
    DiskEntry manifestFile = Manifests.fileIn(own.root);
    if (manifestFile == null) {
      return;
    }
    String shown = walk.findings.shown(manifestFile);
    GlobList files = walk.project.config().filesOf(own.manifest, own.root.path(), shown);
    boolean onlyNamed = walk.project.dialect().onlyNamedFiles();
    if (own.manifest.name() == null && !onlyNamed) {
      walk.findings.add(
          Finding.note(
                  DiagnosticId.NAMELESS_PACKAGE,
                  "it has no \"name\", so only the files that code or \"assets\" names will ship",
                  "Add a \"name\" to ship the rest of its folder.")
              .at(shown));
    } else if (files != null) {
      walk.listedFolders.add(own.root);
      shipListed(own.root, files);
      shipLicences();
      if (!onlyNamed) {
        shipEntryFolders();
      }
    } else if (onlyNamed) {
      shipLicences();
    } else {
      walk.listedFolders.add(own.root);
      unignored("nothing ignores it").addFolder(own.root, "");
    }
  }

  /** Ships what a {@code files} field in that folder lists. */
  void shipListed(DiskEntry folder, GlobList files) {
    for (Glob glob : files.included()) {
      listing(folder, glob.toString(), new GlobFilter(glob, files, false)).addMatches(glob, files);
    }
  }

  private void shipEntryFolders() {
    Listing listing = unignored("it is in the entry's folder");
    for (DiskEntry entry : walk.entriesOf(own)) {
      DiskEntry top = own.root.child(own.root.pathTo(entry).split("/", -1)[0]);
      if (top != null
          && top.isFolder()
          && walk.packages.isOwn(top)
          && walk.listedFolders.add(top)) {
        listing.addFolder(top, top.name());
      }
    }
  }

  private void shipLicences() {
    for (DiskEntry file : own.root.children()) {
      String name = file.name().toLowerCase(Locale.ROOT);
      if (file.isFile()
          && (name.startsWith("licen") || name.startsWith("notice"))
          && !Sources.isScript(name)
          && walk.exclusions.of(file, false) == null) {
        walk.selection.add(file, new Why(Rule.OWN_FILES, from, 0, "it is a licence"));
      }
    }
  }

  /** Loaders such as bindings and node-gyp-build look for addons in folders that git ignores. */
  private void shipAddons() {
    if (own.root.child("binding.gyp") != null || own.root.child("CMakeLists.txt") != null) {
      shipListed(
          own.root,
          GlobList.of(
              List.of("build/{Release,Debug}/*.{node,so,so.*,dylib,dll}", "prebuilds"), Glob::of));
    }
  }

  private Listing unignored(String detail) {
    return listing(own.root, detail, Listing.unignored(walk, walk.rulesOf(own.root)));
  }

  private Listing listing(DiskEntry home, String detail, Listing.Filter filter) {
    return new Listing(
        walk, home, new Why(Rule.OWN_FILES, from, 0, detail), filter, walk.modules::visitSpare);
  }
}
