package jpkg.internal.walker.node.review;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.PathAction;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Leftovers;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.own.AppPaths;
import jpkg.internal.walker.node.own.IgnoredFiles;
import jpkg.internal.walker.node.secrets.Secrets;

/** The fifth rule: says which ignored files stay out though the app may need them. */
final class IgnoredReview {
  private static final int MOST_FOR_ONE_USE = 10;

  private final FinishedWalk finished;
  private final Walk walk;
  private final SourceTree tree;
  private final IgnoredFiles ignored;
  private final Set<DiskEntry> said = new HashSet<>();
  private final Set<List<Object>> searched = new HashSet<>();

  private IgnoredReview(FinishedWalk finished) {
    this.finished = finished;
    walk = finished.walk();
    tree = walk.tree;
    ignored = finished.own().ignored;
  }

  /** Reports to the walk, and returns what it has spoken of. */
  static Set<DiskEntry> of(FinishedWalk finished, Set<DiskEntry> essentialScripts) {
    var review = new IgnoredReview(finished);
    List<PossibleWarning.Ignored> named =
        finished.walk().doubts().stream()
            .filter(PossibleWarning.Ignored.class::isInstance)
            .map(PossibleWarning.Ignored.class::cast)
            .filter(
                each -> each.site().own() && review.ignored.paths.isOfTheApp(each.site().script()))
            .toList();
    named.stream()
        .filter(
            each ->
                each.site().reference().isEssential()
                    && essentialScripts.contains(each.site().script()))
        .forEach(review::neededAtStart);
    named.forEach(review::loaded);
    review.ignored.paths.uses().forEach(review::used);
    review.neededWithoutCode();
    return review.said;
  }

  private void neededAtStart(PossibleWarning.Ignored named) {
    DiskEntry file = named.entry();
    // What a build has made must be there before the app can write it anew.
    boolean isMadeByApp =
        !ignored.isOutput(file)
            && ignored.paths.writes().stream()
                .anyMatch(write -> write.covers(file) && write.action() != PathAction.MAKE);
    if (!file.isFile() || !finished.misses(file) || isMadeByApp || said.contains(file)) {
      return;
    }
    DiskEntry script = named.site().script();
    int line = named.site().reference().line();
    if (!tree.isServer()) {
      report(Finding.Severity.ERROR, "the command can't start without ", file, script, line);
    } else if (!isOperators(file)) {
      report(Finding.Severity.WARNING, "it reads ", file, script, line);
    }
  }

  /** What is done with a plain path is known better from its uses. */
  private void loaded(PossibleWarning.Ignored named) {
    CallSite site = named.site();
    Kind kind = site.reference().kind();
    if (kind != Kind.PATH && kind != Kind.READ) {
      List<DiskEntry> missed = missedIn(named.entry(), named.prefix());
      missed.removeIf(each -> kind == Kind.COMPUTED && !isLoadable(each));
      warn("it loads ", missed, site.script(), site.reference().line());
    }
  }

  private static boolean isLoadable(DiskEntry entry) {
    return entry.isFolder()
        ? entry.children().stream().anyMatch(IgnoredReview::isLoadable)
        : FileKinds.isScript(entry.name()) || entry.name().matches(".*\\.(json|node)");
  }

  private void used(AppPaths.Use use) {
    DiskEntry entry = use.entry();
    boolean isRead = use.action() == PathAction.READ || use.action() == PathAction.RUN;
    if (use.absent() != null && isRead) {
      warnIfUnbuilt(use, use.absent());
    } else if (use.absent() == null
        && (isRead || use.action() == PathAction.PASS)
        && !isOnlyABase(use, isRead)) {
      String verb = isRead ? "it reads " : "it uses the path of ";
      boolean isMissedItself = entry.isFile() || ignored.git.includes(entry);
      String opening = isMissedItself ? verb : verb + tree.shown(entry) + ", which holds ";
      warn(opening, missedIn(entry, Objects.toString(use.prefix(), "")), use.script(), use.line());
    }
  }

  /** Most often, code names its own folder or one above it only to start other paths there. */
  private boolean isOnlyABase(AppPaths.Use use, boolean isRead) {
    DiskEntry folder = use.entry();
    if (!use.isOfABase() && !folder.contains(tree.folder())) {
      return false;
    }
    // An ignored script that ships alone may need the rest of its folder.
    boolean isNeeded =
        ignored.git.includes(folder)
            || (isRead && use.prefix() == null && !use.isGuess() && tree.folder().contains(folder));
    return !isNeeded || ignored.isOutput(folder);
  }

  /** What the start command, {@code files} or a framework takes for granted. */
  private void neededWithoutCode() {
    DiskEntry manifest = Objects.requireNonNullElse(Manifests.fileIn(tree.folder()), tree.entry());
    for (SourceTree.Start start : tree.starts()) {
      for (String argument : start.step().arguments()) {
        DiskEntry named =
            start.folder().find(SlashPaths.ofWritten(argument).replaceFirst("^-[^=]*=", ""));
        if (named != null && !named.contains(start.folder()) && !Names.DATABASE.has(named)) {
          warn("the start command names ", missedIn(named, ""), manifest, 0);
        }
      }
    }
    for (DiskEntry folder : tree.app().children()) {
      if (tree.framework() != null && Names.SERVED.has(folder)) {
        warn("the framework serves ", missedIn(folder, ""), manifest, 0);
      }
    }
    for (PossibleWarning doubt : walk.doubts()) {
      if (doubt instanceof PossibleWarning.Published listed
          && isMissedAmongOthers(listed.entry())) {
        warn("\"files\" lists ", List.of(listed.entry()), listed.manifest(), 0);
      }
    }
    ignored
        .copies()
        .forEach(
            (copy, original) -> {
              if (finished.misses(copy)
                  && !ignored.isOperators(original)
                  && !Secrets.includes(original)
                  && !said.contains(copy)
                  && isMissedAmongOthers(original)) {
                warn("it is a copy of ", List.of(original), copy, 0);
              }
            });
  }

  /** The ignored entry itself if it stays out, or else the highest such entries below it. */
  private List<DiskEntry> missedIn(DiskEntry entry, String prefix) {
    var missed = new ArrayList<DiskEntry>();
    if (!searched.add(List.of(entry, prefix))) {
      return missed;
    } else if (ignored.git.includes(entry) && !finished.ships(entry)) {
      boolean isEmptyOutput = entry.isFolder() && ignored.isOutput(entry);
      if (finished.misses(entry) && !isOwnData(entry) && !isHousekeeping(entry) && !isEmptyOutput) {
        missed.add(entry);
      }
    } else if (tree.repositoryOf(tree.folder()).contains(entry) || finished.ships(entry)) {
      entry.children().stream()
          .filter(child -> child.name().startsWith(prefix))
          .forEach(child -> collect(child, missed));
    }
    return missed;
  }

  private void collect(DiskEntry entry, List<DiskEntry> missed) {
    if (ignored.git.includes(entry) && !finished.ships(entry)) {
      if (isMissedAmongOthers(entry)) {
        missed.add(entry);
      }
    } else if (tree.isOwn(entry) && !Names.LITTER.has(entry)) {
      entry.children().forEach(child -> collect(child, missed));
    }
  }

  /** Whether it is worth a word, though only a folder that holds it is named. */
  private boolean isMissedAmongOthers(DiskEntry entry) {
    if (entry.isFolder() && !holdsAFile(entry)) {
      return false;
    }
    return finished.misses(entry)
        && !Names.LITTER.has(entry)
        && !isOwnData(entry)
        && (!ignored.isOutput(entry) || ignored.copies().containsKey(entry))
        && !Names.DATABASE.has(entry)
        && finished.own().exclusions.of(entry, false) != Exclusion.OUTPUT;
  }

  private boolean holdsAFile(DiskEntry entry) {
    return entry.isFolder()
        ? entry.children().stream().anyMatch(this::holdsAFile)
        : finished.misses(entry) && !Names.LITTER.has(entry) && !Names.LOG.has(entry);
  }

  private static boolean isHousekeeping(DiskEntry entry) {
    return Leftovers.isHousekeeping(entry) || entry.child(Resolver.NODE_MODULES) != null;
  }

  private boolean isOwnData(DiskEntry entry) {
    if (Names.areData(tree.shown(entry))
        || (entry.isFolder() && Names.SCRATCH.has(entry))
        || (tree.isServer() && isOperators(entry))) {
      return true;
    } else if (entry.isFolder() && Names.OUTPUT.has(entry)) {
      // A folder that both a build and the app may fill is the user's to decide on.
      return false;
    }
    return ignored.paths.writes().stream()
        .anyMatch(
            write ->
                entry.isFolder()
                    ? write.covers(entry) || entry.contains(write.entry())
                    : (write.covers(entry)
                        && (write.action() != PathAction.MAKE || !isOnlyRead(entry))));
  }

  private boolean isOnlyRead(DiskEntry file) {
    List<AppPaths.Use> uses =
        ignored.paths.uses().stream().filter(use -> use.entry() == file).toList();
    return !uses.isEmpty() && uses.stream().allMatch(use -> use.action() == PathAction.READ);
  }

  /** A server's operator keeps these in its home, as everybody knows. */
  private static boolean isOperators(DiskEntry file) {
    return Secrets.isEnvFile(file.name()) || Names.LOCAL_SETTINGS.has(file);
  }

  /** Each gets its own warning, so that accepting one accepts no other. */
  private void warn(String opening, List<DiskEntry> missed, DiskEntry script, int line) {
    List<DiskEntry> unsaid = missed.stream().filter(entry -> !isSaid(entry)).toList();
    unsaid.stream()
        .limit(MOST_FOR_ONE_USE)
        .forEach(entry -> report(Finding.Severity.WARNING, opening, entry, script, line));
    if (unsaid.size() > MOST_FOR_ONE_USE) {
      said.addAll(unsaid);
      String cause =
          opening
              + (unsaid.size() - MOST_FOR_ONE_USE)
              + " more files, which are left out since git ignores them";
      String fix = "Give \"assets\" or \"ignore\" a glob that matches them.";
      walk.report(Finding.warning(DiagnosticId.LEFT_OUT, cause, fix).at(tree.shown(script), line));
    }
  }

  private boolean isSaid(DiskEntry entry) {
    return said.contains(entry) || (entry.parent() != null && isSaid(entry.folder()));
  }

  private void report(
      Finding.Severity severity, String opening, DiskEntry entry, DiskEntry script, int line) {
    said.add(entry);
    boolean hasHome = tree.isServer() || tree.project().homePackage() != null;
    String cause = opening + tree.shown(entry) + ", which is left out since git ignores it";
    String fix =
        tree.adviceToShip("assets", entry)
            + (hasHome ? "\nTo leave it to the app's home, " : "\nTo leave it out, ")
            + tree.lineFor("ignore", entry)
            + ".";
    walk.report(
        new Finding(
            DiagnosticId.LEFT_OUT,
            severity,
            tree.shown(script),
            line,
            cause,
            fix,
            List.of(tree.shown(entry))));
  }

  /** A client that was never built would leave the server with nothing to send. */
  private void warnIfUnbuilt(AppPaths.Use use, String name) {
    if (tree.isServer()
        && !walk.bounds.apply()
        && walk.levelOf(use.script()) != Certainty.SPARE
        && Names.OUTPUT.has(name)
        && ignored.git.wouldIncludeFolder(use.entry(), name)
        && ignored.paths.uses().stream().noneMatch(other -> isOfTheSamePlace(other, use, name))) {
      String path = (tree.shown(use.entry()) + "/" + name).replaceFirst("^\\./", "");
      String cause = "it reads " + path + ", which looks like build output and doesn't exist";
      String fix = "Build the project first, as with npm run build, then package it.";
      walk.report(
          Finding.warning(DiagnosticId.NOT_BUILT, cause, fix)
              .at(tree.shown(use.script()), use.line()));
    }
  }

  /** Whether the app makes the folder itself, or another guess at the same path has found it. */
  private boolean isOfTheSamePlace(AppPaths.Use other, AppPaths.Use use, String name) {
    return name.equals(other.absent())
        ? other.action().keepsData()
        : ignored.isOutput(other.entry())
            && ("/" + tree.shown(other.entry()) + "/").contains("/" + name + "/")
            && other.script() == use.script()
            && !other.isOfABase();
  }
}
