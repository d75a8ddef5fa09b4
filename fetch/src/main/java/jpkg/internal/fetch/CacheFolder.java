package jpkg.internal.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** jpkg's cache. Any part of it may be deleted between builds. */
public record CacheFolder(Path root) {
  /** A change to what is stored takes a new name, so that releases of jpkg can share a cache. */
  private static final String LAYOUT = "v1";

  /** All that depends only on a runtime. */
  public Path runtimes() {
    return root.resolve("runtimes").resolve(LAYOUT);
  }

  /** For what later stages derive from one binary, told from others of its target by its CRC. */
  public Path workFolder(Target target, String crc32) {
    return runtimes().resolve("work").resolve(target + "-" + crc32);
  }

  /** A cache inside a project, where some CI services want it, must not ship with the app. */
  static void keepOutOfProjects(Path folder) throws IOException {
    Path top = folder.resolve("..").normalize().endsWith(LAYOUT) ? folder.resolve("..") : folder;
    if (!Files.exists(top.resolve(".gitignore"))) {
      Files.writeString(top.resolve(".gitignore"), "*\n");
    }
  }

  /** The ids of the submissions whose verdict the notary still owes. */
  public Path submissions() {
    return root.resolve("submissions").resolve(LAYOUT);
  }

  /** What was pulled of base images. */
  Path images() {
    return root.resolve("images").resolve(LAYOUT);
  }

  /** Packages that were fetched for other targets. */
  public Path packages() {
    return root.resolve("packages").resolve(LAYOUT);
  }
}
