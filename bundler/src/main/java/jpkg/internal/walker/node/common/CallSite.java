package jpkg.internal.walker.node.common;

import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.scan.Reference;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/**
 * A place where a script names something.
 *
 * @param own whether the script is own code
 * @param owner the script's package; none for own code outside all packages
 */
public record CallSite(
    DiskEntry script,
    boolean own,
    @Nullable NodePackage owner,
    Certainty level,
    Reference reference) {
  /** The folder of the script's package or, outside all packages, its own. */
  public DiskEntry home() {
    DiskEntry home = owner != null ? owner.root() : Manifests.scopeOf(folder());
    return home != null ? home : folder();
  }

  public DiskEntry folder() {
    return script.folder();
  }

  public PendingReason why() {
    return new PendingReason(Rule.GRAPH, script, reference.line(), reference.text());
  }

  public CallSite at(Certainty otherLevel) {
    return new CallSite(script, own, owner, otherLevel, reference);
  }

  /** Only code that the user can mend, and that is known to run, is worth a warning. */
  public boolean warns() {
    return own && level != Certainty.SPARE;
  }

  public Finding warning(SourceTree tree, DiagnosticId id, String cause, String fix) {
    return Finding.warning(id, cause, fix).at(tree.shown(script), reference.line());
  }

  /** A path from the script's folder, as a finding names it. */
  public String pathOf(String relative) {
    return SlashPaths.of(folder().path()) + "/" + relative.replaceFirst("^\\./", "");
  }

  /** The highest folder on the way. A path such as {@code ../app/x} needs the names below it. */
  public DiskEntry top() {
    DiskEntry top = folder();
    for (int at = 0; reference.text().startsWith("../", at); at += 3) {
      top = top.folder();
    }
    return top;
  }
}
