package jpkg.internal.walker.node;

import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Reference;
import jpkg.internal.walker.node.ModuleGraph.Level;

/**
 * A place where a script names something.
 *
 * @param own whether the script is own code
 */
record Site(DiskEntry script, boolean own, Level level, Reference reference) {
  DiskEntry folder() {
    return script.folder();
  }

  Why why() {
    return new Why(Rule.GRAPH, script, reference.line(), reference.text());
  }

  Site at(Level otherLevel) {
    return new Site(script, own, otherLevel, reference);
  }

  /** Only code that the user can mend, and that is known to run, is worth a warning. */
  boolean warns() {
    return own && level != Level.SPARE;
  }

  void warn(Walk walk, DiagnosticId id, String cause, String fix) {
    walk.findings.warn(id, script, reference.line(), cause, fix);
  }

  /** A path such as {@code ../app/x} passes through a folder that must keep its name. */
  void keepWayVisible(Selection selection) {
    DiskEntry top = folder();
    for (int at = 0; reference.text().startsWith("../", at); at += 3) {
      top = top.folder();
    }
    selection.widenTo(top);
  }
}
