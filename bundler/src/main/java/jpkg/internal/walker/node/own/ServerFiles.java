package jpkg.internal.walker.node.own;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.node.FrameworkOutput;
import jpkg.internal.model.node.Server;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.PathStrings;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.walker.node.common.CallSite;
import jpkg.internal.walker.node.common.Certainty;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.NodePackage;
import jpkg.internal.walker.node.common.PendingReason;
import jpkg.internal.walker.node.common.PossibleWarning;
import jpkg.internal.walker.node.common.SourceTree;
import jpkg.internal.walker.node.common.Stage;
import org.jspecify.annotations.Nullable;

/**
 * Sorts what git ignores in a server's checkout. Build output ships, the developer's data doesn't,
 * and anything else that code names gets a warning.
 */
final class ServerFiles {
  private static final int LARGEST_SCRIPT = 16 << 20;

  private final SourceTree tree;
  private final Exclusions exclusions;
  private final Lister lister;
  private final NodePackage app;
  private final OwnRules rules;
  private final ServerData data;
  private final @Nullable FrameworkFiles framework;
  private final boolean onlyOutputRuns;
  private final List<DiskEntry> declared;

  private final DataFolders dataFolders = new DataFolders();
  private final Map<DiskEntry, CallSite> named = new LinkedHashMap<>();
  private final Map<String, CallSite> absent = new LinkedHashMap<>();
  private final List<Map.Entry<String, CallSite>> holders = new ArrayList<>();
  private final Set<String> writtenNames = new HashSet<>();
  private final List<Lead> neighbours = new ArrayList<>();
  private final Set<String> words = new HashSet<>();

  ServerFiles(
      SourceTree tree, Server server, NodePackage app, Exclusions exclusions, Lister lister) {
    this.tree = tree;
    this.app = app;
    this.exclusions = exclusions;
    this.lister = lister;
    rules = lister.rulesOf(app.root(), app);
    data = new ServerData(app.root(), rules);
    rules.keepOutOfOutput(data::liesInOutput);
    declared = tree.existing(server.outputs());
    FrameworkOutput built = server.framework();
    framework = built == null ? null : new FrameworkFiles(tree, server, built, lister, rules, data);
    onlyOutputRuns = built != null && built.ownServer();
  }

  /** The framework's output, and the rest once all own scripts have been read. */
  List<Lead> leads() {
    return List.of(
        new Lead.Later(Stage.NAMED, framework == null ? List::of : framework::leads),
        new Lead.Later(Stage.DOUBTFUL, this::sort));
  }

  Set<DiskEntry> outputs() {
    var outputs = new HashSet<>(rules.generated());
    outputs.addAll(framework == null ? List.of() : framework.folders());
    return outputs;
  }

  /** The folders whose contents stay out, and that the code needs all the same. */
  Set<DiskEntry> dataFolders() {
    return dataFolders.among(
        folder ->
            app.root().contains(folder)
                && isInRepository(folder)
                && (data.isNamedSo(folder) || data.isWritten(folder) || data.isWrittenIn(folder))
                && exclusions.ofNamed(folder) == null);
  }

  /** Takes note of the paths in an own script's strings. */
  void read(DiskEntry script, @Nullable NodePackage owner, Certainty level) {
    if (script.size() > LARGEST_SCRIPT) {
      return;
    }
    boolean bundled = framework != null && framework.holds(script);
    PathStrings.Result result = PathStrings.in(script.head((int) script.size()));
    dataFolders.read(result);
    if (!bundled) {
      result
          .holders()
          .forEach(
              (name, path) ->
                  holders.add(Map.entry(name, new CallSite(script, true, owner, level, path))));
      writtenNames.addAll(result.writtenNames());
    }
    for (Reference reference : result.paths()) {
      if (level != Certainty.SPARE) {
        words.add(reference.text());
      }
      // A framework's bundles are full of its own strings, and tools' configs of bare words.
      boolean vague =
          bundled
              ? reference.guarded()
              : level == Certainty.SPARE && reference.kind() == Kind.MENTION;
      if (!vague) {
        note(new CallSite(script, true, owner, level, reference));
      }
    }
  }

  private void note(CallSite site) {
    Reference reference = site.reference();
    boolean exists = false;
    for (DiskEntry base : basesOf(site)) {
      DiskEntry entry = base.find(reference.text());
      exists |= entry != null;
      if (site.warns() && reference.kind() != Kind.MENTION) {
        dataFolders.note(base, reference.text());
      }
      if (reference.kind() == Kind.WRITE) {
        noteWritten(base, reference.text());
      } else if (entry != null && isHidden(entry)) {
        noteNamed(site, entry);
      } else if (entry != null && site.warns() && !reference.guarded() && liesBeside(entry)) {
        neighbours.add(new Lead.NamedPath(site, entry, List.of(), ""));
      }
    }
    if (!exists && reference.kind() == Kind.READ && site.warns() && !onlyOutputRuns) {
      absent.putIfAbsent(reference.text(), site);
    }
  }

  private List<DiskEntry> basesOf(CallSite site) {
    return site.reference().guarded() ? List.of(site.folder(), app.root()) : List.of(app.root());
  }

  /** A file that is yet to be written still marks the ignored folder that it goes into. */
  private void noteWritten(DiskEntry base, String path) {
    DiskEntry entry = base.find(path);
    DiskEntry folder = base.find(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    if (entry != null) {
      data.noteWritten(entry);
    }
    if (folder != null && isHidden(folder) && !Looks.likeOutput(folder)) {
      data.noteWritten(folder);
    }
  }

  private void noteNamed(CallSite site, DiskEntry entry) {
    named.merge(entry, site, (first, next) -> warns(first) ? first : next);
  }

  private static boolean warns(CallSite site) {
    return site.warns() && site.reference().kind() != Kind.MENTION;
  }

  /** Takes over a path built on the script's place, if the usual rules don't suit a server. */
  boolean claims(Lead.NamedPath path) {
    CallSite site = path.site();
    DiskEntry entry = path.entry();
    Kind kind = site.reference().kind();
    if (kind == Kind.WRITE) {
      data.noteWritten(entry);
      return true;
    }
    if (!site.own() || kind == Kind.COMPUTED || entry.contains(site.script())) {
      return false;
    }
    boolean claimed =
        isEnvFile(entry)
            || (isHidden(entry)
                && (entry.isFolder() || !Looks.likeOutput(entry) || data.isNamedSo(entry)));
    if (claimed) {
      noteNamed(site, entry);
    }
    return claimed;
  }

  /** The operator keeps these in the home. */
  private static boolean isEnvFile(DiskEntry entry) {
    return entry.name().startsWith(".env") && Secrets.includes(entry);
  }

  private boolean isHidden(DiskEntry entry) {
    return isInRepository(entry) && rules.hides(entry);
  }

  /** Such as a client's folder in a workspace. */
  private boolean liesBeside(DiskEntry entry) {
    return !onlyOutputRuns && !app.root().contains(entry) && isInRepository(entry);
  }

  private boolean isInRepository(DiskEntry entry) {
    return tree.isOwn(entry)
        && !entry.contains(app.root())
        && OwnRules.repositoryOf(app.root(), tree.manifests()).contains(entry);
  }

  private List<Lead> sort() {
    var leads = new ArrayList<>(neighbours);
    // One module often keeps the paths that others write to.
    for (Map.Entry<String, CallSite> holder : holders) {
      if (writtenNames.contains(holder.getKey())) {
        CallSite site = holder.getValue();
        for (DiskEntry base : basesOf(site)) {
          noteWritten(base, site.reference().text());
          dataFolders.note(base, site.reference().text());
        }
      }
    }
    var candidates = new LinkedHashSet<>(exclusions.ignored());
    candidates.addAll(named.keySet());
    candidates.addAll(declared);
    for (DiskEntry entry : candidates) {
      if (!isHidden(entry)
          || entry.isLink()
          || isEnvFile(entry)
          || (framework != null && framework.overlaps(entry))) {
        continue;
      }
      DiskEntry top = entry;
      while (isHidden(top.folder())) {
        top = top.folder();
      }
      CallSite site = named.get(entry);
      if (data.isNamedSo(top) || Looks.surelyLikeData(entry)) {
        continue;
      }
      if (isOutput(top, entry)) {
        leads.addAll(ship(top, site));
      } else if (site != null && warns(site) && !data.isWritten(entry) && !data.isWritten(top)) {
        String clause = "a .gitignore or .npmignore excludes it";
        leads.add(new Lead.ForReview(new PossibleWarning.Unlisted(site, entry, clause)));
      }
    }
    absent.forEach((path, site) -> leads.addAll(unbuilt(path, site)));
    leads.addAll(framework == null ? List.of() : framework.dependenciesAmong(words, app));
    return leads;
  }

  /** {@code top} is the highest ignored entry on the way to the one that was met. */
  private boolean isOutput(DiskEntry top, DiskEntry met) {
    if (declared.contains(met)) {
      return true;
    }
    boolean served = false;
    boolean looksSo = Looks.likeOutput(top) || Looks.likeOutput(met);
    for (DiskEntry above = top.folder(); !above.contains(app.root()); above = above.folder()) {
      served |= Looks.likeOutput(above) || declared.contains(above);
    }
    if (served) {
      // Such as a bundle or a sitemap that the build puts among the tracked files of public/.
      boolean plausible =
          top.isFolder() ? Looks.holdsCode(top) : top.folder().name().matches("public|static");
      return looksSo || (plausible && !data.isWritten(top));
    }
    boolean inWords =
        !onlyOutputRuns
            && top.isFolder()
            && words.stream().anyMatch(word -> ("/" + word + "/").contains("/" + top.name() + "/"));
    return looksSo && (named.containsKey(met) || inWords);
  }

  private List<Lead> ship(DiskEntry output, @Nullable CallSite site) {
    rules.spareOutput(output);
    PendingReason why =
        site != null
            ? site.why()
            : new PendingReason(Rule.OWN_FILES, tree.entry(), 0, "it is build output");
    if (exclusions.of(output, false) != null) {
      return List.of();
    }
    return output.isFolder()
        ? lister.listing(app.root(), why, lister.unignored(rules), Lister::spare).folder(output, "")
        : List.of(new Lead.Ship(output, why));
  }

  /** A client that was never built would leave the server with nothing to send. */
  private List<Lead> unbuilt(String path, CallSite site) {
    for (DiskEntry base : List.of(site.folder(), app.root())) {
      DiskEntry folder = base;
      for (String name : path.split("/", -1)) {
        DiskEntry next = folder.find(name);
        if (next != null) {
          folder = next;
        } else if (Looks.likeOutputFolder(name)
            && rules.wouldExcludeFolder(folder, name)
            && outputs().stream().noneMatch(output -> output.name().equals(name))) {
          return List.of(
              new Lead.Report(
                  site.warning(
                      tree,
                      DiagnosticId.NOT_BUILT,
                      "it reads " + path + ", which looks like build output and doesn't exist",
                      "Build the project first, as with npm run build, then package it.")));
        } else {
          break;
        }
      }
    }
    return List.of();
  }
}
