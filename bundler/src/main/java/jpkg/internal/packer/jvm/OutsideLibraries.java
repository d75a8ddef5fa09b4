package jpkg.internal.packer.jvm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.SortedSet;
import java.util.TreeSet;
import jpkg.internal.format.ExecutableFormats;

/** Finds the shared libraries that an image expects of the system, as a distribution's JDK does. */
final class OutsideLibraries {
  /** The C library and macOS's own, and what only a desktop needs and any desktop has. */
  private static final String EVERYWHERE =
      "ld-.*|lib(c|dl|m|pthread|rt|thread_db|asound|X\\w+)\\..*|@.*|/usr/lib/.*|/System/.*";

  private OutsideLibraries() {}

  static SortedSet<String> of(Collection<Path> image) throws IOException {
    var needed = new TreeSet<String>();
    for (Path file : image) {
      if (file.toString().endsWith(".so") || file.toString().endsWith(".dylib")) {
        ExecutableFormats.headerOf(file).ifPresent(header -> needed.addAll(header.libraries()));
      }
    }
    image.forEach(file -> needed.remove(String.valueOf(file.getFileName())));
    needed.removeIf(name -> name.matches(EVERYWHERE));
    return needed;
  }
}
