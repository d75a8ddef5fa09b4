package jpkg.internal.walker.node.packages.platform;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.model.ShippedFile;

/**
 * Drops a package's builds of a program or library for other platforms, where it has one for the
 * target. A foreign binary with no such sibling stays: it may be data, or run through WSL or Wine.
 */
final class OtherBuilds {
  private static final Pattern BINARY = Pattern.compile("[^.]*|.*\\.(exe|dll|dylib|so(\\.\\d+)*)");
  private static final Set<String> NO_PART_OF_A_NAME =
      Set.of(
          "exe",
          "dll",
          "dylib",
          "so",
          "win",
          "win64",
          "mac",
          "osx",
          "x86",
          "64",
          "musl",
          "gnu",
          "glibc",
          "msvc",
          "universal");

  private OtherBuilds() {}

  static void drop(PackageTree tree, Platform target, Set<String> assets) throws IOException {
    for (ShippedPackage owner : tree.packages()) {
      if (owner.dropped || owner.component.own()) {
        continue;
      }
      List<ShippedFile> binaries = new ArrayList<>();
      var byStem = new HashMap<String, List<ShippedFile>>();
      for (ShippedFile file : owner.files) {
        String name = file.path().substring(file.path().lastIndexOf('/') + 1);
        if (mayBeBinary(name) && !assets.contains(file.path()) && !isNamedByOwnCode(tree, file)) {
          binaries.add(file);
          byStem.computeIfAbsent(stem(name), unused -> new ArrayList<>()).add(file);
        }
      }
      for (List<ShippedFile> sameName : byStem.values()) {
        List<NativeFile> builds = sameName.size() > 1 ? read(sameName) : List.of();
        if (builds.stream().anyMatch(build -> build.runsOn(target))) {
          foreign(builds, binaries, target).forEach(tree::drop);
        }
      }
    }
  }

  /** The foreign builds, and the libraries in folders that hold no other build. */
  private static List<ShippedFile> foreign(
      List<NativeFile> builds, List<ShippedFile> binaries, Platform target) throws IOException {
    var foreign = new ArrayList<ShippedFile>();
    var onlyForeign = new HashMap<String, Boolean>();
    for (NativeFile build : builds) {
      onlyForeign.merge(
          PackageTree.parent(build.file().path()), isForeign(build, target), Boolean::logicalAnd);
      if (isForeign(build, target)) {
        foreign.add(build.file());
      }
    }
    for (ShippedFile file : binaries) {
      if (onlyForeign.getOrDefault(PackageTree.parent(file.path()), false)
          && NativeFile.isLibrary(file.path())
          && NativeFile.read(file).filter(library -> !library.runsOn(target)).isPresent()) {
        foreign.add(file);
      }
    }
    return foreign;
  }

  /** macOS and Windows emulate other CPUs, and a package may count on that. */
  private static boolean isForeign(NativeFile build, Platform target) {
    boolean emulates = !target.os().nodeName().equals("linux");
    return !build.platforms().isEmpty()
        && !build.runsOn(target)
        && !(emulates && build.platforms().stream().anyMatch(each -> each.os() == target.os()));
  }

  private static boolean mayBeBinary(String name) {
    return !name.endsWith(".js")
        && !name.endsWith(".ts")
        && !name.endsWith(".map")
        && BINARY.matcher(name).matches();
  }

  private static boolean isNamedByOwnCode(PackageTree tree, ShippedFile file) {
    String from = file.reason().from();
    return file.reason().rule() == Rule.GRAPH && from != null && tree.owner(from).component.own();
  }

  /** {@code tool-linux-x64} and {@code tool.exe} are builds of {@code tool}. */
  private static String stem(String name) {
    var words = new ArrayList<>(List.of(name.toLowerCase(Locale.ROOT).split("[-_.]", -1)));
    words.removeIf(
        word ->
            NO_PART_OF_A_NAME.contains(word) || PlatformRestriction.suggestedBy(word).isSpecific());
    return String.join("-", words);
  }

  private static List<NativeFile> read(List<ShippedFile> files) throws IOException {
    var binaries = new ArrayList<NativeFile>();
    for (ShippedFile file : files) {
      NativeFile.read(file).ifPresent(binaries::add);
    }
    return binaries;
  }
}
