package jpkg.internal.walker.node.own;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import jpkg.internal.fetch.Digests;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.walker.node.common.Leftovers;
import jpkg.internal.walker.node.common.Names;
import jpkg.internal.walker.node.git.GitIgnored;

/** Finds the file outside all output of which a file of the output is a copy or a compiled form. */
final class Originals {
  /** Up to this size, as in {@code []}, equal bytes under another name are chance. */
  private static final int TRIVIAL_SIZE = 8;

  private static final Pattern COMPILED_ENDING = Pattern.compile("\\.[cm]?js(\\.map)?$");
  private static final List<String> SCRIPT_ENDINGS =
      List.of("ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs");

  private final GitIgnored ignored;
  private final BuildOutput output;
  private final Map<Long, List<DiskEntry>> bySize = new HashMap<>();
  private final Map<String, List<DiskEntry>> byContents = new HashMap<>();
  private final Map<String, List<DiskEntry>> sourceFolders = new HashMap<>();
  private final Set<Long> hashedSizes = new HashSet<>();

  /** The package's folder, and then those in it, such as src and public. */
  private final List<DiskEntry> sourceRoots = new ArrayList<>();

  /** The package's output may also hold what lies at the top of its {@code repository}. */
  Originals(DiskEntry home, DiskEntry repository, GitIgnored ignored, BuildOutput output) {
    this.ignored = ignored;
    this.output = output;
    sourceRoots.add(home);
    home.children().stream()
        .filter(child -> child.isFolder() && !isOfTools(child))
        .forEach(sourceRoots::add);
    survey(home);
    if (repository != home) {
      repository.children().stream().filter(DiskEntry::isFile).forEach(this::survey);
    }
  }

  /** The files with the same bytes. */
  List<DiskEntry> twinsOf(DiskEntry file) {
    List<DiskEntry> sources = bySize.get(file.size());
    if (sources == null) {
      return List.of();
    }
    if (hashedSizes.add(file.size())) {
      sources.forEach(
          source ->
              byContents.computeIfAbsent(hashOf(source), hash -> new ArrayList<>()).add(source));
    }
    return byContents.getOrDefault(hashOf(file), List.of()).stream()
        .filter(source -> file.size() > TRIVIAL_SIZE || source.name().equals(file.name()))
        .toList();
  }

  /**
   * What lies among the sources at a path of the output. A script may have another ending there.
   */
  List<DiskEntry> namesakesOf(String path) {
    String stem = COMPILED_ENDING.matcher(path).replaceFirst(".");
    int name = path.lastIndexOf('/') + 1;
    var found = new ArrayList<DiskEntry>();
    for (DiskEntry folder :
        sourceFolders.computeIfAbsent(path.substring(0, name), this::foldersAt)) {
      for (String ending : stem.equals(path) ? List.of("") : SCRIPT_ENDINGS) {
        DiskEntry source = folder.child(stem.substring(name) + ending);
        if (source != null && output.wholeAround(source) == null) {
          found.add(source);
        }
      }
    }
    return found;
  }

  private List<DiskEntry> foldersAt(String path) {
    return sourceRoots.stream().map(root -> root.find(path)).filter(Objects::nonNull).toList();
  }

  private void survey(DiskEntry entry) {
    if (entry.isFile()) {
      bySize.computeIfAbsent(entry.size(), size -> new ArrayList<>()).add(entry);
    }
    for (DiskEntry child : entry.children()) {
      if (!child.isFolder() || !isOfTools(child)) {
        survey(child);
      }
    }
  }

  private boolean isOfTools(DiskEntry folder) {
    return folder.name().equals(Resolver.NODE_MODULES)
        || Leftovers.isVersionControl(folder.name())
        || output.wholeAround(folder) != null
        || ((Names.INTERMEDIATE.has(folder) || Names.SCRATCH.has(folder))
            && ignored.includesAllOf(folder));
  }

  private static String hashOf(DiskEntry file) {
    try {
      return Digests.sha256(file.path());
    } catch (IOException unreadable) {
      return file.toString();
    }
  }
}
