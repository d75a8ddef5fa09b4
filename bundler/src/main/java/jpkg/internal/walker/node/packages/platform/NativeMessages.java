package jpkg.internal.walker.node.packages.platform;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.Target;
import jpkg.internal.resolve.PackageJson;

/**
 * Puts into words what is found about one target.
 *
 * @param root the folder that shipped paths are relative to
 */
record NativeMessages(Target target, Path root, List<Finding> diagnostics) {
  NativeMessages(Target target, Path root) {
    this(target, root, new ArrayList<>());
  }

  void excluded(ShippedPackage owner) {
    add(
        owner,
        Finding.warning(
            DiagnosticId.UNSUPPORTED_PLATFORM,
            "the os, cpu or libc of %s rules out %s".formatted(owner, target.platform()),
            owner.component.own()
                ? "Drop that target, or widen the field."
                : "Drop that target, or make the package an optional dependency to leave it out."));
  }

  void unpinned(ShippedPackage dependent, String name, String spec) {
    diagnostics.add(
        Finding.error(
            DiagnosticId.UNPINNED_PACKAGE,
            "on %s, %s needs %s@%s, and no lock file says which release that is"
                .formatted(target.platform(), dependent, name, spec),
            "Install with a lock file, or build on that platform."));
  }

  void wouldFetch(Release release) {
    diagnostics.add(
        Finding.note(
                DiagnosticId.WOULD_FETCH,
                "%s@%s would be fetched for %s"
                    .formatted(release.name(), release.version(), target.platform()),
                "")
            .namingPackage(release.name()));
  }

  void unfetched(ShippedPackage dependent, Failure failure, boolean fatal) {
    String cause =
        "%s %s a package for %s: %s"
            .formatted(
                dependent,
                fatal ? "needs" : "goes without",
                target.platform(),
                failure.getMessage());
    Finding finding =
        fatal
            ? Finding.error(failure.error().id(), cause, failure.error().fix())
            : Finding.warning(failure.error().id(), cause, failure.error().fix());
    diagnostics.add(finding.naming(manifestOf(dependent)));
  }

  /** With no addons, it is a package that lost its variant. */
  void noAddon(ShippedPackage owner, List<Addon> addons, Finding.Severity severity) {
    Finding fault =
        addons.stream()
            .filter(addon -> addon.abi() != AddonAbi.ANY)
            .findFirst()
            .map(addon -> otherAbi(owner, addon))
            .orElseGet(() -> addons.isEmpty() ? noVariant(owner) : otherPlatforms(owner, addons));
    String lastResort =
        owner.component.own()
            ? "\nIf the app never loads the addon, name it in pkg.ignore."
            : "\nIf the app can do without it, move it to optionalDependencies and load it in a try, or name it in pkg.ignore.";
    Finding finding =
        switch (severity) {
          case NOTE ->
              Finding.note(
                  DiagnosticId.OPTIONAL_ADDON, fault.cause() + "; the app goes without it", "");
          case WARNING ->
              Finding.warning(
                  DiagnosticId.OPTIONAL_ADDON,
                  fault.cause() + "; the package catches that, and may not work without it",
                  "Try the executable on that platform. If it works, name the addon in pkg.ignore.");
          case ERROR -> Finding.error(fault.id(), fault.cause(), fault.fix() + lastResort);
        };
    for (Addon addon : addons) {
      finding = finding.naming(addon.binary().onDisk().toString());
    }
    add(owner, finding);
  }

  private Finding otherAbi(ShippedPackage owner, Addon addon) {
    int major = target.nodeMajor();
    OptionalInt fitting = NodeReleases.majorWithAbi(addon.abi());
    String retarget =
        fitting.isPresent()
            ? " build for node" + fitting.getAsInt() + "-" + target.platform() + ","
            : "";
    return Finding.error(
        DiagnosticId.ADDON_ABI,
        "the addon %s of %s is compiled for ABI %d, and Node %d has ABI %d"
            .formatted(
                addon.binary().onDisk().getFileName(),
                owner,
                addon.abi(),
                major,
                NodeReleases.abi(major)),
        "Run npm rebuild under Node %d,%s or use a version that is built on Node-API."
            .formatted(major, retarget));
  }

  private Finding noVariant(ShippedPackage owner) {
    return Finding.error(
        DiagnosticId.MISSING_ADDON,
        "%s has no package with its native code for %s".formatted(owner, target.platform()),
        "Install and build on that platform, use a version that supports it, or drop that target.");
  }

  private Finding otherPlatforms(ShippedPackage owner, List<Addon> addons) {
    return Finding.error(
        DiagnosticId.MISSING_ADDON,
        "%s has no addon that loads on %s (%s is for %s)"
            .formatted(
                owner,
                target.platform(),
                addons.get(0).binary().onDisk().getFileName(),
                platformOf(addons.get(0).binary())),
        "Install and build on that platform, use a version with a prebuilt addon for it, or drop"
            + " that target.");
  }

  void foreignProgram(ShippedPackage owner, NativeFile program) {
    diagnostics.add(
        Finding.warning(
                DiagnosticId.FOREIGN_PROGRAM,
                "this program of %s is for %s, and it has none for %s"
                    .formatted(owner, platformOf(program), target.platform()),
                "Install and build on that platform, or add a program for it. If the app never starts it, name it in pkg.ignore.")
            .at(program.onDisk().toString())
            .naming(manifestOf(owner)));
  }

  private void add(ShippedPackage owner, Finding diagnostic) {
    diagnostics.add(diagnostic.at(manifestOf(owner)));
  }

  private String manifestOf(ShippedPackage owner) {
    return root.resolve(owner.path(PackageJson.FILE_NAME)).toString();
  }

  private static String platformOf(NativeFile file) {
    return file.platforms().isEmpty() ? "another platform" : file.platforms().get(0).toString();
  }
}
