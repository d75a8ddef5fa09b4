package jpkg.internal.walker.node.packages.platform;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.vfs.FileContent;

/** A shipped addon, library or program, and where its header says that it runs. */
record NativeFile(ShippedFile file, Path onDisk, List<Platform> platforms) {
  static Optional<NativeFile> read(ShippedFile file) throws IOException {
    return file.body() instanceof ShippedFile.Data data
            && data.content() instanceof FileContent disk
        ? ExecutableFormats.headerOf(disk.file())
            .map(header -> new NativeFile(file, disk.file(), header.platforms()))
        : Optional.empty();
  }

  static boolean isLibrary(String path) {
    return path.matches(".*\\.(dll|dylib|so(\\.\\d+)*)");
  }

  boolean runsOn(Platform platform) {
    for (Platform each : platforms) {
      if (each.os() == platform.os() && each.arch() == platform.arch()) {
        return true;
      }
    }
    return false;
  }

  boolean runsOnHost() {
    return platforms.stream().anyMatch(Platform::isHost);
  }
}
