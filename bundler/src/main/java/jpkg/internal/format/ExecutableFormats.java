package jpkg.internal.format;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import jpkg.internal.fetch.Platform;

/** Picks the format of a platform or a file. */
public final class ExecutableFormats {
  private ExecutableFormats() {}

  public static ExecutableFormat of(Platform.Os os) {
    return switch (os) {
      case LINUX, ALPINE -> new Elf();
      case WINDOWS -> new Pe();
      case MACOS -> new MachO();
    };
  }

  public static Optional<ExecutableFormat> of(BinaryFile file) throws IOException {
    long firstWord = file.size() < 4 ? 0 : file.read(0, 4).u32(0);
    for (var format : List.<ExecutableFormat>of(new Elf(), new Pe(), new MachO())) {
      if (format.hasMagic(firstWord)) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }
}
