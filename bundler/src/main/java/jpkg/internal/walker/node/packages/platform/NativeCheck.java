package jpkg.internal.walker.node.packages.platform;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Target;
import jpkg.internal.model.ShippedFile;

/** Drops the addons that a target can't load, and finds the packages that this leaves broken. */
final class NativeCheck {
  private static final String ADDON = ".node";
  private static final String PREBUILDS = "/prebuilds/";

  private final PackageTree tree;
  private final RequiredPackages required;
  private final PlatformPackages platformPackages;
  private final NativeMessages findings;
  private final Target target;
  private final Map<ShippedPackage, List<Addon>> addons = new HashMap<>();

  NativeCheck(
      PackageTree tree,
      RequiredPackages required,
      PlatformPackages platformPackages,
      NativeMessages findings) {
    this.tree = tree;
    this.required = required;
    this.platformPackages = platformPackages;
    this.findings = findings;
    this.target = findings.target();
  }

  void check() throws IOException {
    List<ShippedPackage> kept = new ArrayList<>(tree.packages());
    kept.removeIf(each -> each.dropped);
    for (ShippedPackage each : kept) {
      addons.put(each, narrow(each));
    }
    boolean host = target.platform().isHost();
    for (ShippedPackage each : kept) {
      if (!platformPackages.isVariant(each) && !platformPackages.isIncomplete(each)) {
        checkAddons(each);
        if (!host) {
          checkPrograms(each);
        }
      }
    }
  }

  /** Returns all of a package's addons, after dropping those that can't load. */
  private List<Addon> narrow(ShippedPackage owner) throws IOException {
    List<Addon> found = new ArrayList<>();
    for (ShippedFile file : owner.files) {
      NativeFile binary = file.path().endsWith(ADDON) ? NativeFile.read(file).orElse(null) : null;
      if (binary != null) {
        boolean runs = binary.runsOn(target.platform()) && !isForeignPrebuild(file.path());
        int abi = runs ? AddonAbi.read(binary.onDisk()) : AddonAbi.ANY;
        boolean fits = abi == AddonAbi.ANY || abi == NodeReleases.abi(target.nodeMajor());
        found.add(new Addon(binary, abi, runs && fits));
      }
    }
    for (Addon addon : found) {
      if (!addon.loadable()) {
        tree.drop(addon.binary().file());
        dropCompanions(owner, addon.binary().file().path());
      }
    }
    return found;
  }

  /**
   * A foreign folder in prebuilds/ goes whole. Elsewhere only the foreign libraries beside it do.
   */
  private void dropCompanions(ShippedPackage owner, String addon) throws IOException {
    String folder = PackageTree.parent(addon) + "/";
    boolean whole = isForeignPrebuild(addon);
    for (ShippedFile file : owner.files) {
      if (file.path().startsWith(folder)
          && (whole
              || (NativeFile.isLibrary(file.path())
                  && NativeFile.read(file)
                      .filter(library -> !library.runsOn(target.platform()))
                      .isPresent()))) {
        tree.drop(file);
      }
    }
  }

  /** Whether it lies in {@code prebuilds/<platform>/} of another system or CPU. */
  private boolean isForeignPrebuild(String path) {
    String folder = "/" + PackageTree.parent(path);
    int start = folder.lastIndexOf(PREBUILDS);
    return start >= 0
        && !PlatformRestriction.suggestedBy(folder.substring(start + PREBUILDS.length()))
            .admits(target.platform());
  }

  private void checkAddons(ShippedPackage owner) throws IOException {
    List<Addon> all = new ArrayList<>(addons.getOrDefault(owner, List.of()));
    List<ShippedPackage> variants = platformPackages.variantsOf(owner);
    boolean hasProgram = false;
    for (ShippedPackage variant : variants) {
      List<Addon> inVariant = addons.getOrDefault(variant, List.of());
      all.addAll(inVariant);
      hasProgram |= !variant.dropped && inVariant.isEmpty() && !owner.component.own();
    }
    boolean lostVariant = platformPackages.lostEveryVariant(owner) && usesItsVariants(owner);
    if ((all.isEmpty() && !lostVariant) || all.stream().anyMatch(Addon::loadable)) {
      return;
    }
    // An addon that was compiled at install stands in for a variant, and so the other way round.
    if (hasProgram && all.stream().allMatch(addon -> addon.abi() == AddonAbi.ANY)) {
      return;
    }
    Set<String> names =
        all.stream()
            .map(addon -> addon.binary().file().path().replaceAll(".*/|\\.node$", ""))
            .collect(Collectors.toSet());
    if (!lostVariant && isHelperForOtherSystems(owner, all, names)) {
      return;
    }
    Finding.Severity severity = Finding.Severity.ERROR;
    if (!required.isRequired(owner)) {
      severity = Finding.Severity.NOTE;
    } else if (Fallbacks.existIn(owner, required, names)) {
      severity =
          Fallbacks.areEvidentIn(owner, required, names)
              ? Finding.Severity.NOTE
              : Finding.Severity.WARNING;
    }
    findings.noAddon(owner, all, severity);
  }

  /** Apps list a dependency's variants as their own, to make npm keep them in the lock file. */
  private boolean usesItsVariants(ShippedPackage owner) {
    List<ShippedPackage> variants = platformPackages.variantsOf(owner);
    return !owner.component.own()
        || tree.packages().stream()
            .filter(other -> !other.component.own())
            .flatMap(other -> platformPackages.variantsOf(other).stream())
            .noneMatch(variants::contains);
  }

  /**
   * Whether the package was published with addons for other systems alone, and the app runs here
   * without them. It loads them only there.
   */
  private boolean isHelperForOtherSystems(ShippedPackage owner, List<Addon> all, Set<String> names)
      throws IOException {
    List<NativeFile> binaries = all.stream().map(Addon::binary).toList();
    Set<String> systems =
        binaries.stream()
            .flatMap(binary -> binary.platforms().stream())
            .map(platform -> platform.os().nodeName())
            .collect(Collectors.toSet());
    if (systems.contains(target.platform().os().nodeName())
        || owner.component.own()
        || owner.buildsOnInstall()
        || binaries.stream().anyMatch(NativeFile::runsOnHost)) {
      return false;
    }
    boolean isImported =
        binaries.stream().anyMatch(addon -> required.isImported(addon.file().path()));
    return (systems.size() == 1 && !isImported) || Fallbacks.areTried(owner, required, names);
  }

  /**
   * Programs that a publisher packed are the same everywhere, and the package knows where to use
   * them. Those that an install script or the user made for this machine alone are the danger.
   */
  private void checkPrograms(ShippedPackage owner) throws IOException {
    List<NativeFile> programs = new ArrayList<>();
    for (ShippedFile file : owner.files) {
      if (file.body() instanceof ShippedFile.Data data
          && (data.executable() || file.path().endsWith(".exe"))
          && !file.path().endsWith(ADDON)
          && !tree.isDropped(file.path())) {
        NativeFile.read(file).ifPresent(programs::add);
      }
    }
    Platform platform = target.platform();
    if (programs.isEmpty()
        || !programs.stream().allMatch(each -> each.runsOnHost() && !each.runsOn(platform))
        || !(owner.component.own() || owner.buildsOnInstall())) {
      return;
    }
    if (!owner.component.own() && !platformPackages.variantsOf(owner).isEmpty()) {
      // Its install script put this machine's variant in the place of a portable launcher.
      platformPackages.restorePublished(owner, programs.stream().map(NativeFile::file).toList());
    } else if (addons.getOrDefault(owner, List.of()).isEmpty() && required.isRequired(owner)) {
      findings.foreignProgram(owner, programs.get(0));
    }
  }
}
