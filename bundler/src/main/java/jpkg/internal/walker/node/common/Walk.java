package jpkg.internal.walker.node.common;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.DiskEntry;

/**
 * What the parts of one walk share: the list of work, what ships so far, and what there is to say.
 * One thread does the work, so every walk of the same files goes the same way.
 */
public final class Walk {
  public final SourceTree tree;
  public final Selection selection;
  public final Sources sources;
  public final FrameworkBounds bounds;
  public final Background background;

  private final TreeMap<Integer, ArrayDeque<Work>> work = new TreeMap<>();
  private final Map<DiskEntry, Certainty> levels = new HashMap<>();
  private final Set<DiskEntry> expected = new HashSet<>();
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final List<PossibleWarning> doubts = new ArrayList<>();

  public Walk(SourceTree tree, Background background) {
    this.tree = tree;
    this.background = background;
    selection = new Selection(tree.entry().folder(), tree.project().dialect().pkgRuntime());
    sources = new Sources(background, tree);
    bounds = new FrameworkBounds(tree);
  }

  public void add(Work item) {
    work.computeIfAbsent(item.rank(), rank -> new ArrayDeque<>()).add(item);
  }

  public boolean hasWork() {
    return !work.isEmpty();
  }

  public Work next() {
    ArrayDeque<Work> first = work.firstEntry().getValue();
    Work item = first.remove();
    if (first.isEmpty()) {
      work.pollFirstEntry();
    }
    return item;
  }

  /** Has a shipped script read, unless it has been already at this level or a surer one. */
  public void visit(DiskEntry script, Certainty level) {
    Certainty known = levels.get(script);
    if ((known == null || level.compareTo(known) < 0)
        && selection.holds(script)
        && bounds.reads(script, level)) {
      levels.put(script, level);
      sources.readSoon(script);
      add(new Work.Script(script, level));
    }
  }

  /** A listed script may be loaded by a computed name. */
  public void visitSpare(DiskEntry file) {
    if (FileKinds.isScript(file.name()) || FileKinds.isJsx(file.name())) {
      visit(file, Certainty.SPARE);
    }
  }

  /** Notes a script that a computed name may load, where it ships anyway and need not be read. */
  public void expect(DiskEntry script) {
    expected.add(script);
  }

  /** The scripts that have been read, at any level, or that are expected. */
  public Set<DiskEntry> namedScripts() {
    var scripts = new HashSet<>(levels.keySet());
    scripts.addAll(expected);
    return scripts;
  }

  public Certainty levelOf(DiskEntry script) {
    return levels.getOrDefault(script, Certainty.SPARE);
  }

  public void report(Finding finding) {
    findings.add(finding);
  }

  /** Leaves it to the review, which knows what has shipped in the end. */
  public void doubt(PossibleWarning doubt) {
    doubts.add(doubt);
  }

  public List<PossibleWarning> doubts() {
    return doubts;
  }

  public List<Finding> findings() {
    return findings.stream().filter(finding -> !bounds.isNoise(finding)).toList();
  }
}
