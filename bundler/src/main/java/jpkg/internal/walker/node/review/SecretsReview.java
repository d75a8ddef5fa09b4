package jpkg.internal.walker.node.review;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.scan.Script;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Exclusion;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Walk;
import jpkg.internal.walker.node.secrets.Secrets;
import org.jspecify.annotations.Nullable;

/** Says aloud which secrets ship, and which stay out though the app seems to need them. */
final class SecretsReview {
  private final FinishedWalk finished;
  private final Walk walk;
  private final SourceTree tree;

  /** The secrets that stay out, and of which nothing has been said yet. */
  private final List<DiskEntry> unsaid = new ArrayList<>();

  private SecretsReview(FinishedWalk finished, Set<DiskEntry> said) {
    this.finished = finished;
    walk = finished.walk();
    tree = walk.tree;
    for (DiskEntry secret : finished.own().exclusions.secrets()) {
      if (finished.misses(secret) && !said.contains(secret)) {
        unsaid.add(secret);
      }
    }
    unsaid.sort(Comparator.comparing(tree::shown));
  }

  /** Reports to the walk. */
  static void of(FinishedWalk finished, Set<DiskEntry> said) {
    var review = new SecretsReview(finished, said);
    review.keysInScripts();
    review.namedAtStart();
    review.unsaid.removeIf(review::isEachUsersOwn);
    for (PossibleWarning doubt : finished.walk().doubts()) {
      if (doubt instanceof PossibleWarning.UsedPath used && used.entry().isFolder()) {
        review.usedFolder(used.site(), used.entry());
      }
    }
    finished.graph().keySet().forEach(review::namedInStrings);
  }

  /** Dotfiles and files of variables are settings, but one for production in git is the app's. */
  private boolean isEachUsersOwn(DiskEntry secret) {
    return Secrets.isEnvFile(secret.name())
        ? !secret.name().contains("prod") || finished.own().ignored.git.includes(secret)
        : secret.name().startsWith(".") || secret.folder().name().startsWith(".");
  }

  private void keysInScripts() {
    Set<DiskEntry> assets = finished.own().configured.assets();
    walk.sources
        .own()
        .forEach(
            (file, script) -> {
              if (script.keyLine() > 0 && !assets.contains(file)) {
                String cause =
                    "it holds a private key, which anyone who has the executable can read";
                String fix =
                    "Read the key at run time, or name the script in \"ignore\". If the key is no secret, name the script in \"assets\".";
                walk.report(
                    Finding.warning(DiagnosticId.KEY_IN_SCRIPT, cause, fix)
                        .at(tree.shown(file), script.keyLine()));
              }
            });
  }

  /** A plain .env, and one that git ignores, are known to be the operator's. */
  private void namedAtStart() {
    var named = new HashSet<DiskEntry>();
    tree.starts().stream()
        .flatMap(SecretsReview::namedBy)
        .filter(
            file ->
                file != null
                    && !file.name().equals(".env")
                    && !finished.own().ignored.git.includes(file))
        .forEach(named::add);
    DiskEntry manifest = Objects.requireNonNullElse(Manifests.fileIn(tree.folder()), tree.entry());
    warn(manifest, 0, "the start command names ", named::contains);
  }

  private static Stream<@Nullable DiskEntry> namedBy(SourceTree.Start start) {
    Step step = start.step();
    return Stream.of(step.nodeFlags(), step.arguments(), step.variables().values())
        .flatMap(Collection::stream)
        .map(
            word ->
                start.folder().find(SlashPaths.ofWritten(word.substring(word.indexOf('=') + 1))));
  }

  private void usedFolder(CallSite site, DiskEntry folder) {
    // The script's own folder, and those above it, are only bases for other paths.
    if (site.warns() && !folder.contains(site.script())) {
      warn(
          site.script(),
          site.reference().line(),
          "it uses the folder of ",
          secret -> folder.contains(secret) && !Secrets.isEnvFile(secret.name()));
    }
  }

  /** Such a string finds the file by a path that no scan can follow. */
  private void namedInStrings(DiskEntry file) {
    Script script = walk.sources.own().get(file);
    if (script != null) {
      warn(
          file,
          0,
          "a string in it names ",
          secret ->
              secret.name().contains(".")
                  && script.strings().stream()
                      .anyMatch(string -> ("/" + string).endsWith("/" + secret.name())));
    }
  }

  private void warn(DiskEntry script, int line, String opening, Predicate<DiskEntry> isMeant) {
    for (DiskEntry secret : unsaid.stream().filter(isMeant).toList()) {
      unsaid.remove(secret);
      String cause =
          opening + tree.shown(secret) + ", which is left out since " + Exclusion.SECRET.clause;
      String fix =
          tree.adviceToShip("assets", secret) + " If it should stay out, add it to \"ignore\".";
      walk.report(
          Finding.warning(DiagnosticId.LEFT_OUT, cause, fix)
              .at(tree.shown(script), line)
              .naming(tree.shown(secret)));
    }
  }
}
