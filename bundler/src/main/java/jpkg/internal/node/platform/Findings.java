package jpkg.internal.node.platform;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import jpkg.api.Diagnostic;
import jpkg.internal.fetch.FetchException;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Target;
import jpkg.internal.node.platform.NativeCheck.Addon;
import jpkg.internal.node.resolve.PackageJson;

/**
 * Puts into words what is found about one target.
 *
 * @param root the folder that shipped paths are relative to
 */
record Findings(Target target, Path root, List<Diagnostic> diagnostics) {
  Findings(Target target, Path root) {
    this(target, root, new ArrayList<>());
  }

  void excluded(ShippedPackage owner) {
    add(
        owner,
        Diagnostic.warning(
            "unsupported-platform",
            "the os, cpu or libc of %s rules out %s".formatted(owner, target.platform()),
            owner.component.own()
                ? "Drop that target, or widen the field."
                : "Drop that target, or make the package an optional dependency to leave it out."));
  }

  void unpinned(ShippedPackage dependent, String name, String spec) {
    diagnostics.add(
        Diagnostic.error(
            "unpinned-package",
            "on %s, %s needs %s@%s, and no lock file says which release that is"
                .formatted(target.platform(), dependent, name, spec),
            "Install with a lock file, or build on that platform."));
  }

  void wouldFetch(Release release) {
    diagnostics.add(
        Diagnostic.note(
            "would-fetch",
            "%s@%s would be fetched for %s"
                .formatted(release.name(), release.version(), target.platform()),
            ""));
  }

  void unfetched(ShippedPackage dependent, FetchException failure, boolean fatal) {
    String cause =
        "%s %s a package for %s: %s"
            .formatted(
                dependent,
                fatal ? "needs" : "goes without",
                target.platform(),
                failure.getMessage());
    diagnostics.add(
        fatal
            ? Diagnostic.error(failure.id(), cause, failure.fix())
            : Diagnostic.warning(failure.id(), cause, failure.fix()));
  }

  /** With no addons, it is a package that lost its variant. */
  void noAddon(ShippedPackage owner, List<Addon> addons, boolean dispensable) {
    Addon otherAbi =
        addons.stream().filter(addon -> addon.abi() != AddonAbi.ANY).findFirst().orElse(null);
    String cause;
    String fix;
    if (otherAbi != null) {
      int major = target.nodeMajor();
      cause =
          "the addon of %s is compiled for ABI %d, and Node %d has ABI %d"
              .formatted(owner, otherAbi.abi(), major, NodeReleases.abi(major));
      fix =
          "Run npm rebuild under Node %d, target the Node that it was compiled for, or use a version that is built on Node-API."
              .formatted(major);
    } else if (addons.isEmpty()) {
      cause = "%s has no package with its native code for %s".formatted(owner, target.platform());
      fix = "Build on that platform, use a version that supports it, or drop that target.";
    } else {
      cause =
          "%s has no addon that loads on %s; it has %s"
              .formatted(owner, target.platform(), platformsOf(addons));
      fix =
          "Install and build on that platform, use a version with prebuilt addons for it, or drop that target.";
    }
    String ignore =
        owner.component.own() && !addons.isEmpty() ? "the addon" : owner.component.name();
    Diagnostic diagnostic =
        dispensable
            ? Diagnostic.note("optional-addon", cause + ", so it ships without one", "")
            : Diagnostic.error(
                otherAbi != null ? "addon-abi" : "missing-addon",
                cause,
                fix + "\nIf the app never loads " + ignore + ", name its files in pkg.ignore.");
    Addon shown = otherAbi != null ? otherAbi : addons.isEmpty() ? null : addons.get(0);
    if (shown == null) {
      add(owner, diagnostic);
    } else {
      diagnostics.add(diagnostic.at(shown.binary().onDisk().toString()));
    }
  }

  void foreignProgram(ShippedPackage owner, NativeFile program) {
    diagnostics.add(
        Diagnostic.warning(
                "foreign-program",
                "this program of %s is for %s, and it has none for %s"
                    .formatted(owner, program.platforms().get(0), target.platform()),
                "Install and build on that platform, or add a program for it. If the app never starts it, name it in pkg.ignore.")
            .at(program.onDisk().toString()));
  }

  private void add(ShippedPackage owner, Diagnostic diagnostic) {
    diagnostics.add(diagnostic.at(root.resolve(owner.path(PackageJson.FILE_NAME)).toString()));
  }

  private static String platformsOf(List<Addon> addons) {
    String known =
        addons.stream()
            .flatMap(addon -> addon.binary().platforms().stream())
            .map(Platform::toString)
            .distinct()
            .sorted()
            .collect(Collectors.joining(", "));
    return known.isEmpty() ? "those of other platforms" : known;
  }
}
