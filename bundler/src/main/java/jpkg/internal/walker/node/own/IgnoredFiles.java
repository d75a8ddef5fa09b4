package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.PathAction;
import jpkg.internal.scan.Reference;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Leftovers;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.git.Git;
import jpkg.internal.walker.node.git.GitIgnored;

/**
 * Decides on what git ignores, by the five rules of docs/what-ships.md. Whatever a rule would ship
 * of it waits until the walk has read enough of the code.
 */
public final class IgnoredFiles {
  /** How much of the output may ship by now. */
  private enum Release {
    NOTHING,
    /** Reading these may show more output, and more data in it. */
    SCRIPTS,
    ALL
  }

  public final GitIgnored git;
  public final AppPaths paths;
  final BuildOutput output;
  private final OutputData data;
  private final Walk walk;
  private Release release = Release.NOTHING;

  IgnoredFiles(Walk walk, Git program) {
    this.walk = walk;
    git = new GitIgnored(walk, program);
    paths = new AppPaths(walk);
    output = new BuildOutput(walk, git, paths);
    data = new OutputData(walk, git, output, paths);
  }

  /** Takes in the scripts that have been read, and lets the output's scripts ship, or all of it. */
  void release(boolean all) {
    release = all || release == Release.ALL ? Release.ALL : Release.SCRIPTS;
    paths.update();
    output.reconsider();
  }

  /** Whether an entry has to stay out, at least for now. */
  public boolean holdBack(DiskEntry entry) {
    if (!git.includes(entry)) {
      return false;
    } else if (release == Release.NOTHING || !output.includes(entry)) {
      return true;
    }
    return entry.isFile()
        && ((release != Release.ALL && !FileKinds.isScript(entry.name())) || data.includes(entry));
  }

  /** The fourth rule: an ignored script that the app loads is generated code, and ships alone. */
  public boolean isGeneratedCode(CallSite site, DiskEntry file) {
    Reference.Kind kind = site.reference().kind();
    boolean isCode =
        file.name().endsWith(".node")
            || (kind.isEsm() && file.name().endsWith(".wasm"))
            || FileKinds.isJsx(file.name())
            || FileKinds.isScript(file, kind.loads());
    return isCode
        && kind != Reference.Kind.READ
        && (site.level() != Certainty.SPARE || !paths.isTool(site.script()))
        && !data.isOperators(file);
  }

  public boolean isOutput(DiskEntry entry) {
    return output.wholeAround(entry) != null;
  }

  public boolean isOperators(DiskEntry file) {
    return data.isOperators(file);
  }

  /** For each copy in the output that stays out, the ignored file that it was made from. */
  public Map<DiskEntry, DiskEntry> copies() {
    return data.copies();
  }

  /**
   * The folders of data that the app takes for granted, since its checkout has them. One that the
   * code makes or asks for is not among them: its absence may be what starts a first run.
   */
  public Set<DiskEntry> dataFolders() {
    SourceTree tree = walk.tree;
    var folders = new HashSet<DiskEntry>();
    var tended = new HashSet<DiskEntry>();
    for (AppPaths.Use use : paths.uses()) {
      DiskEntry folder = use.entry().isFolder() ? use.entry() : use.entry().folder();
      if (use.action() == PathAction.MAKE || use.action() == PathAction.ASK) {
        tended.add(use.absent() == null && use.prefix() == null ? use.entry() : tree.folder());
      }
      if (!walk.selection.holds(folder)
          && (tree.runsInCopy() ? tree.isFrameworkOutput(folder) : tree.folder().contains(folder))
          && !tree.isIgnored(folder)
          && (use.action().keepsData()
              || (git.includes(folder)
                  && (Names.areData(tree.shown(folder)) || Names.SCRATCH.has(folder))))) {
        folders.add(folder);
      }
    }
    folders.removeIf(
        folder ->
            tended.stream().anyMatch(each -> each.contains(folder) && !walk.selection.holds(each)));
    return folders;
  }

  /** What the summary says of ignored paths. */
  public record Account(
      List<DiskEntry> shipped, List<DiskEntry> leftOut, List<DiskEntry> outputs) {}

  /** Every ignored path that ships, every such folder that doesn't, and the data that stays out. */
  public Account account() {
    var account = new Account(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    account(walk.selection.root(), false, account);
    paths.writes().stream()
        .map(AppPaths.Use::entry)
        .filter(file -> file.isFile() && !walk.selection.holds(file) && git.includes(file))
        .filter(file -> account.leftOut().stream().noneMatch(named -> named.contains(file)))
        .forEach(account.leftOut()::add);
    return account;
  }

  private void account(DiskEntry folder, boolean isNamed, Account account) {
    boolean isOfTheApp = git.packages().stream().anyMatch(root -> root.contains(folder));
    for (DiskEntry child : folder.children()) {
      if (!walk.tree.isOwn(child) || Leftovers.isHousekeeping(child)) {
        continue;
      } else if (!walk.selection.holds(child)) {
        if (data.hasFound(child)
            || ((isNamed || isOfTheApp) && child.isFolder() && git.includes(child))) {
          account.leftOut().add(child);
        }
        continue;
      }
      boolean isOutput =
          !isNamed
              && (output.whole().contains(child)
                  || (child.isFile() && git.includes(child) && output.includes(child)));
      boolean isWhole =
          isOutput
              || (!isNamed
                  && git.includes(child)
                  && (git.packages().contains(child) || shipsAllOf(child)));
      if (isWhole) {
        account.shipped().add(child);
      }
      if (isOutput) {
        account.outputs().add(child);
      }
      account(child, isNamed || isWhole, account);
    }
  }

  private boolean shipsAllOf(DiskEntry entry) {
    return walk.selection.holds(entry) && entry.children().stream().allMatch(this::shipsAllOf);
  }
}
