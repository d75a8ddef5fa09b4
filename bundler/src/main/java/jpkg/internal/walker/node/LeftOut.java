package jpkg.internal.walker.node;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.scan.Scanner;
import jpkg.internal.walker.node.Agenda.Stage;
import jpkg.internal.walker.node.Exclusions.Bar;

/** Warns of what own code names and stays out, once it is clear that no other rule ships it. */
final class LeftOut {
  private static final int LARGEST_HANDWRITTEN = 128 << 10;

  private final Walk walk;
  private final Set<List<DiskEntry>> reported = new HashSet<>();

  LeftOut(Walk walk) {
    this.walk = walk;
  }

  /** Runs {@code retry} in place of the warning if {@code assets} has shipped the entry. */
  void barred(Site site, DiskEntry entry, Bar bar, Runnable retry) {
    // Code looks for .git to learn whether it runs from a checkout.
    boolean expected =
        site.reference().guarded() && (bar == Bar.IGNORED || bar == Bar.HOUSEKEEPING);
    walk.agenda.add(
        Stage.DOUBTFUL,
        () -> {
          if (bar != Bar.IGNORED && walk.selection.holds(entry)) {
            retry.run();
          } else if (!expected) {
            warn(
                site,
                entry,
                bar.clause,
                bar == Bar.IGNORED
                    ? "Take it out of \"ignore\", or wrap this in a try."
                    : walk.findings.adviceToShip("assets", entry));
          }
        });
  }

  void folder(Site site, DiskEntry folder, String clause) {
    walk.agenda.add(
        Stage.LAST,
        () -> {
          if (isMissed(folder)) {
            warn(site, folder, clause, walk.findings.adviceToShip("assets", folder));
          }
        });
  }

  /** Where rule 3 doesn't apply, nothing ships the scripts that {@code './' + name} may load. */
  void siblings(Site site, DiskEntry home) {
    if (site.warns() && !site.reference().guarded()) {
      walk.agenda.add(Stage.LAST, () -> warnOfSiblings(site, home));
    }
  }

  private void warnOfSiblings(Site site, DiskEntry home) {
    for (DiskEntry sibling :
        walk.listedFolders.contains(home) ? List.<DiskEntry>of() : home.children()) {
      if (sibling.isFile() && Sources.isScript(sibling.name()) && isMissed(sibling)) {
        site.warn(
            walk,
            DiagnosticId.COMPUTED_IMPORT,
            "the name is computed, and files that it may mean are left out, such as "
                + walk.findings.shown(sibling),
            walk.findings.adviceToShip("scripts", sibling));
        return;
      }
    }
  }

  /** Libraries load plugins by names that they are given, as pino does its transports. */
  void noteDevDependenciesInStrings() {
    Set<String> names =
        new HashSet<>(walk.packages.at(walk.folder).manifest.table("devDependencies").keySet());
    for (DiskEntry script : walk.modules.graph().keySet()) {
      // A large script is a bundle, which holds the names of what it has inlined.
      if (names.isEmpty() || script.size() > LARGEST_HANDWRITTEN || !walk.packages.isOwn(script)) {
        continue;
      }
      for (String name : Scanner.optionValues(script.head(LARGEST_HANDWRITTEN))) {
        DiskEntry root =
            names.remove(name) ? Resolver.findPackage(walk.folder, name, new ArrayList<>()) : null;
        if (root != null && isMissed(root)) {
          walk.findings.add(
              Finding.note(
                      DiagnosticId.DEV_DEPENDENCY_NAMED,
                      "a string in it names " + name + ", a devDependency that doesn't ship",
                      "If the app loads it, move it to \"dependencies\".")
                  .at(walk.findings.shown(script)));
        }
      }
    }
  }

  private boolean isMissed(DiskEntry entry) {
    return !walk.selection.holds(entry) && !walk.exclusions.isIgnored(entry);
  }

  private void warn(Site site, DiskEntry entry, String clause, String fix) {
    if (site.warns() && reported.add(List.of(site.script(), entry))) {
      site.warn(
          walk,
          DiagnosticId.LEFT_OUT,
          "it names " + walk.findings.shown(entry) + ", which is left out since " + clause,
          fix);
    }
  }
}
