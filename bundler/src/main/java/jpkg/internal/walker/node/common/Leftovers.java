package jpkg.internal.walker.node.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import org.jspecify.annotations.Nullable;

/** What tools leave behind on the build machine. It holds that machine's paths, and never loads. */
public final class Leftovers {
  private Leftovers() {}

  public static boolean isVersionControl(String name) {
    return switch (name) {
      case ".git", ".hg", ".svn", ".jj", ".bzr", "_darcs", "CVS" -> true;
      default -> false;
    };
  }

  public static boolean isHousekeeping(DiskEntry entry) {
    String name = entry.name();
    if (isVersionControl(name) || name.equals(".DS_Store") || name.equals("__pycache__")) {
      return true;
    }
    DiskEntry folder = entry.folder();
    if (folder.name().equals(Resolver.NODE_MODULES)) {
      return name.startsWith(".")
          && (entry.isFile() || name.equals(".bin") || name.equals(".cache"));
    }
    return isNativeBuildFile(entry, folder);
  }

  /** node-gyp and CMake keep their makefiles and objects beside the addon. */
  private static boolean isNativeBuildFile(DiskEntry entry, DiskEntry folder) {
    DiskEntry build = folder;
    while (build != null && !build.name().equals("build")) {
      build = build.name().equals(Resolver.NODE_MODULES) ? null : build.parent();
    }
    if (build == null
        || (build.child("config.gypi") == null && build.child("CMakeCache.txt") == null)) {
      return false;
    }
    return switch (entry.name()) {
      case "Makefile", "gyp-mac-tool", "CMakeCache.txt", "CMakeFiles", "compile_commands.json" ->
          true;
      case ".deps", "node_gyp_bins", "obj" -> true;
      default ->
          switch (FileKinds.extension(entry.name())) {
            case "gypi", "mk", "Makefile", "cmake", "ninja", "o", "a", "stamp" -> true;
            case "sln", "vcxproj", "filters", "pdb", "ipdb", "iobj", "lib", "exp" -> true;
            default -> false;
          };
    };
  }

  /** The manifest without the paths that npm 6 wrote into it, or null if it has none. */
  public static byte @Nullable [] withoutInstallPaths(PackageJson manifest) {
    if (!manifest.json().has("_where") && !manifest.json().has("_args")) {
      return null;
    }
    JsonObject clean = manifest.json().deepCopy();
    clean.remove("_where");
    clean.remove("_args");
    return (clean + "\n").getBytes(UTF_8);
  }
}
