package jpkg.internal.packer.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import jpkg.internal.fetch.BinaryHeader;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.Struct;

/** Finds the shared libraries that an image expects of the system, as a distribution's JDK does. */
final class OutsideLibraries {
  /** The C library and macOS's own, and what only a desktop needs and any desktop has. */
  private static final String EVERYWHERE =
      "ld-.*|lib(c|dl|m|pthread|rt|thread_db|asound|X\\w+)\\..*|@.*|/usr/lib/.*|/System/.*";

  private static final int MACH_O = 0xfeedfacf;
  private static final int MACH_O_HEADER_SIZE = 32;
  private static final int LC_LOAD_DYLIB = 12;

  private OutsideLibraries() {}

  static SortedSet<String> of(Collection<Path> image) throws IOException {
    var needed = new TreeSet<String>();
    for (Path file : image) {
      if (file.toString().endsWith(".so")) {
        needed.addAll(BinaryHeader.neededLibraries(file));
      } else if (file.toString().endsWith(".dylib")) {
        needed.addAll(loadedByMachO(BinaryFile.of(file)));
      }
    }
    image.forEach(file -> needed.remove(String.valueOf(file.getFileName())));
    needed.removeIf(name -> name.matches(EVERYWHERE));
    return needed;
  }

  private static List<String> loadedByMachO(BinaryFile file) throws IOException {
    Struct header = file.read(0, MACH_O_HEADER_SIZE);
    var names = new ArrayList<String>();
    if ((int) header.u32(0) == MACH_O) {
      long at = MACH_O_HEADER_SIZE;
      for (long left = header.u32(16); left > 0; left--) {
        Struct command = file.read(at, file.read(at, 8).u32(4));
        if (command.u32(0) == LC_LOAD_DYLIB) {
          String text = new String(command.toBytes(), ISO_8859_1).substring((int) command.u32(8));
          names.add(text.split("\0", 2)[0]);
        }
        at += command.size();
      }
    }
    return names;
  }
}
