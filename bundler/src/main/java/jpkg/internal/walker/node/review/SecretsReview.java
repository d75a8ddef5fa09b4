package jpkg.internal.walker.node.review;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Scanner;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;

/** Says aloud which secrets ship, and which stay out though the code seems to need them. */
final class SecretsReview {
  private static final int LARGEST_SCRIPT = 1 << 20;
  private static final int LONGEST_PATH = 200;

  private final SourceTree tree;
  private final FinishedWalk walk;
  private final List<Finding> findings = new ArrayList<>();

  /** The secrets that stay out, and of which nothing has been said yet. */
  private final List<DiskEntry> unsaid = new ArrayList<>();

  private SecretsReview(SourceTree tree, FinishedWalk walk) {
    this.tree = tree;
    this.walk = walk;
    for (DiskEntry secret : walk.secrets()) {
      // Dotfiles and files of variables are settings, which each user has their own of.
      boolean isSetting =
          secret.name().startsWith(".")
              || secret.folder().name().startsWith(".")
              || secret.name().endsWith(".env");
      if (!isSetting && !walk.shipped().contains(secret) && !tree.isIgnored(secret)) {
        unsaid.add(secret);
      }
    }
    unsaid.sort(Comparator.comparing(tree::shown));
  }

  static List<Finding> of(SourceTree tree, FinishedWalk walk, List<PossibleWarning> warnings) {
    var review = new SecretsReview(tree, walk);
    for (PossibleWarning warning : warnings) {
      if (warning instanceof PossibleWarning.Excluded excluded && excluded.site().warns()) {
        review.unsaid.remove(excluded.entry());
      }
    }
    for (PossibleWarning warning : warnings) {
      if (warning instanceof PossibleWarning.KeyInScript key) {
        review.keyIn(key.site());
      } else if (warning instanceof PossibleWarning.UsedPath used && used.entry().isFolder()) {
        review.usedFolder(used.site(), used.entry());
      }
    }
    walk.scripts().keySet().forEach(review::namedInStrings);
    return review.findings;
  }

  private void keyIn(CallSite site) {
    if (!walk.assets().contains(site.script())) {
      findings.add(
          site.warning(
              tree,
              DiagnosticId.KEY_IN_SCRIPT,
              "it holds a private key, which anyone who has the executable can read",
              "Read the key at run time, or name the script in \"ignore\". If the key is no secret, name the script in \"assets\"."));
    }
  }

  private void usedFolder(CallSite site, DiskEntry folder) {
    // The script's own folder, and those above it, are only bases for other paths.
    if (site.warns() && !folder.contains(site.script())) {
      warn(site.script(), site.reference().line(), "it uses the folder of ", folder::contains);
    }
  }

  /** Such a string finds the file by a path that no scan can follow. */
  private void namedInStrings(DiskEntry script) {
    if (!unsaid.isEmpty() && tree.isOwn(script)) {
      var names = new HashSet<String>();
      for (String string : Scanner.strings(script.head(LARGEST_SCRIPT), LONGEST_PATH)) {
        names.add(string.substring(string.lastIndexOf('/') + 1));
      }
      warn(
          script,
          0,
          "a string in it names ",
          secret -> secret.name().contains(".") && names.contains(secret.name()));
    }
  }

  private void warn(DiskEntry script, int line, String opening, Predicate<DiskEntry> isMeant) {
    for (DiskEntry secret : unsaid.stream().filter(isMeant).toList()) {
      unsaid.remove(secret);
      String cause =
          opening + tree.shown(secret) + ", which is left out since " + Exclusion.SECRET.clause;
      String fix =
          tree.adviceToShip("assets", secret) + " If it should stay out, add it to \"ignore\".";
      findings.add(Finding.warning(DiagnosticId.LEFT_OUT, cause, fix).at(tree.shown(script), line));
    }
  }
}
