package jpkg.internal.walker.node.packages.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.Component;
import jpkg.internal.model.Reason;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.common.InstalledPackage;
import org.jspecify.annotations.Nullable;

/**
 * Makes the tree what an install on the target would have made it.
 *
 * <p>A <em>variant</em> is an optional dependency that is named for a platform, such as {@code
 * tool-linux-x64}. It holds a part of its dependent, which therefore needs one for each target.
 */
final class PlatformPackages {
  private final PackageTree tree;
  private final RequiredPackages required;
  private final Project project;
  private final Platform platform;
  private final PackageSource source;
  private final NativeMessages findings;
  private final ReleasePicker picker;
  private final Map<ShippedPackage, List<ShippedPackage>> variants = new HashMap<>();
  private final Set<ShippedPackage> allVariants = new HashSet<>();
  private final Set<ShippedPackage> incomplete = new HashSet<>();

  PlatformPackages(
      PackageTree tree,
      RequiredPackages required,
      Project project,
      PackageSource source,
      NativeMessages findings) {
    this.tree = tree;
    this.required = required;
    this.platform = findings.target().platform();
    this.source = source;
    this.findings = findings;
    this.project = project;
    this.picker = new ReleasePicker(Objects.requireNonNullElse(project.host(), project.folder()));
  }

  void swap() throws IOException {
    List<ShippedPackage> concerned = new ArrayList<>(tree.packages());
    concerned.removeIf(each -> !each.mayConcernPlatforms());
    concerned.forEach(this::findVariants);
    concerned.forEach(this::dropIfExcluded);
    for (Deque<ShippedPackage> queue = new ArrayDeque<>(concerned); !queue.isEmpty(); ) {
      ShippedPackage dependent = queue.remove();
      // What was installed for this very machine is what runs under node here.
      boolean installedElsewhere =
          !platform.isHost() || !dependent.wasInstalled || lostEveryVariant(dependent);
      if (!dependent.dropped && installedElsewhere && !wasTracedWithoutVariants(dependent)) {
        queue.addAll(fetchDependencies(dependent));
      }
    }
  }

  /** Tracing keeps a package's platform packages only if the server loads them. */
  private boolean wasTracedWithoutVariants(ShippedPackage dependent) {
    Server server = project.start().server();
    Path traced = server == null || server.framework() == null ? null : server.framework().traced();
    if (traced == null || !dependent.wasInstalled) {
      return false;
    }
    Path folder = findings.root().resolve(dependent.component.root());
    return (dependent.component.own() || folder.startsWith(traced))
        && variantsOf(dependent).isEmpty();
  }

  /** Dropped ones too. */
  List<ShippedPackage> variantsOf(ShippedPackage dependent) {
    return variants.getOrDefault(dependent, List.of());
  }

  boolean isVariant(ShippedPackage candidate) {
    return allVariants.contains(candidate);
  }

  boolean lostEveryVariant(ShippedPackage dependent) {
    List<ShippedPackage> all = variantsOf(dependent);
    return !all.isEmpty() && all.stream().allMatch(variant -> variant.dropped);
  }

  /** Whether a package for it was not fetched, as the user asked or has been told. */
  boolean isIncomplete(ShippedPackage dependent) {
    return incomplete.contains(dependent);
  }

  /** Undoes what an install script did to some of a package's files. */
  void restorePublished(ShippedPackage owner, List<ShippedFile> files) throws IOException {
    String version = owner.component.version();
    Release release =
        version == null
            ? null
            : picker.pick(owner.component.name(), version, List.of()).orElse(null);
    Path folder = release == null ? null : fetch(owner, release, false);
    for (ShippedFile file : files) {
      Path published =
          folder == null ? null : folder.resolve(file.path().substring(owner.path("").length()));
      if (published != null && Files.isRegularFile(published)) {
        tree.replace(file, new ShippedFile.Data(Content.of(published), true));
      } else {
        tree.drop(file);
      }
    }
  }

  private void findVariants(ShippedPackage dependent) {
    for (String name : dependent.optionalDependencies().keySet()) {
      ShippedPackage found = tree.resolve(dependent, name);
      if (found != null && PlatformRestriction.of(found.manifest()).isSpecific()) {
        noteVariant(dependent, name, found);
      }
    }
  }

  private void noteVariant(ShippedPackage dependent, String name, ShippedPackage dependency) {
    if (PlatformRestriction.suggestedBy(name).isSpecific()) {
      variants.computeIfAbsent(dependent, unused -> new ArrayList<>()).add(dependency);
      allVariants.add(dependency);
    }
  }

  private void dropIfExcluded(ShippedPackage candidate) {
    PlatformRestriction restriction = PlatformRestriction.of(candidate.manifest());
    // WebAssembly runs anywhere, and is installed only on purpose.
    if (restriction.admits(platform) || restriction.cpu().contains("wasm32")) {
      return;
    }
    if (!candidate.equals(tree.app())
        && (isVariant(candidate) || !required.isRequired(candidate))) {
      tree.drop(candidate);
    } else if (!platform.isHost()) {
      findings.excluded(candidate);
    }
  }

  private List<ShippedPackage> fetchDependencies(ShippedPackage dependent) throws IOException {
    List<ShippedPackage> added = new ArrayList<>();
    Map<String, String> optional = dependent.optionalDependencies();
    Map<String, String> wanted = new LinkedHashMap<>(optional);
    if (!dependent.wasInstalled) {
      dependent.manifest().table("dependencies").forEach(wanted::putIfAbsent);
    }
    for (Map.Entry<String, String> dependency : wanted.entrySet()) {
      String name = dependency.getKey();
      ShippedPackage fetched =
          fetchIfMissing(dependent, name, dependency.getValue(), optional.containsKey(name));
      if (fetched != null) {
        added.add(fetched);
        if (optional.containsKey(name)) {
          noteVariant(dependent, name, fetched);
        }
      }
    }
    return added;
  }

  private @Nullable ShippedPackage fetchIfMissing(
      ShippedPackage dependent, String name, String spec, boolean optional) throws IOException {
    ShippedPackage present = tree.resolve(dependent, name);
    PlatformRestriction suggested = PlatformRestriction.suggestedBy(name);
    if ((optional && !suggested.admits(platform))
        || (present != null
            && dependent.wasInstalled
            && present.wasInstalled
            && !isVariant(present))) {
      return null;
    }
    Release release = picker.pick(name, spec, siblingVersions(dependent, spec)).orElse(null);
    if (present != null
        && (release == null || release.version().equals(present.component.version()))) {
      if (optional && !present.wasInstalled) {
        noteVariant(dependent, name, present);
      }
      return null;
    }
    if (release == null) {
      if (!optional) {
        findings.unpinned(dependent, name, spec);
      }
      return null;
    }
    String root = tree.placeFor(dependent, name);
    if (root == null || (optional && !isWanted(dependent, release.restriction()))) {
      return null;
    }
    if (isIgnored(root + "/" + PackageJson.FILE_NAME)) {
      incomplete.add(dependent);
      return null;
    }
    Path folder = fetch(dependent, release, !optional || suggested.isSpecific());
    if (folder == null) {
      return null;
    }
    Path manifestFile = folder.resolve(PackageJson.FILE_NAME);
    PackageJson manifest = PackageJson.read(manifestFile, manifestFile.toString());
    if (optional && !isWanted(dependent, PlatformRestriction.of(manifest))) {
      return null;
    }
    var reason = new Reason(Reason.Rule.DEPENDENCY, dependent.path(PackageJson.FILE_NAME), 0, name);
    return tree.add(
        new Component(root, "npm", release.name(), release.version(), manifest.license(), false),
        list(folder, root, reason));
  }

  /** As in a walk, the reason leads to the manifest, and that to the other files. */
  private List<ShippedFile> list(Path folder, String root, Reason reason) {
    String manifest = root + "/" + PackageJson.FILE_NAME;
    var whole = new Reason(Reason.Rule.PACKAGE, manifest, 0, reason.detail());
    return InstalledPackage.list(folder, root, whole).stream()
        .filter(file -> !isIgnored(file.path()))
        .map(
            file ->
                file.path().equals(manifest)
                    ? new ShippedFile(manifest, file.body(), reason, root)
                    : file)
        .toList();
  }

  private boolean isIgnored(String shippedPath) {
    Path path = project.config().folder().relativize(findings.root().resolve(shippedPath));
    return project.config().ignore().covers(SlashPaths.of(path));
  }

  /** An optional package that suits every platform, yet is absent, was left out on purpose. */
  private boolean isWanted(ShippedPackage dependent, @Nullable PlatformRestriction restriction) {
    return restriction == null
        || (restriction.admits(platform) && (restriction.isSpecific() || !dependent.wasInstalled));
  }

  private List<String> siblingVersions(ShippedPackage dependent, String spec) {
    List<String> versions = new ArrayList<>();
    for (ShippedPackage variant : variantsOf(dependent)) {
      String version = variant.component.version();
      if (version != null
          && spec.equals(dependent.optionalDependencies().get(variant.component.name()))) {
        versions.add(version);
      }
    }
    return versions;
  }

  private @Nullable Path fetch(ShippedPackage dependent, Release release, boolean essential) {
    try {
      Path folder = source.fetch(release.name(), release.version(), release.integrity());
      if (folder == null) {
        incomplete.add(dependent);
        findings.wouldFetch(release);
      }
      return folder;
    } catch (Failure e) {
      boolean fatal =
          e.error().id() == DiagnosticId.CHECKSUM_MISMATCH
              || (essential && required.isRequired(dependent));
      if (fatal
          && e.error().id() == DiagnosticId.PACKAGE_NOT_FOUND
          && release.integrity() == null) {
        return null; // Publishers list platforms that they never built. The check of addons judges.
      }
      findings.unfetched(dependent, e, fatal);
      incomplete.add(dependent);
      return null;
    }
  }
}
