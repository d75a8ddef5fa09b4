package jpkg.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import jpkg.internal.fetch.Platform;
import jpkg.internal.vfs.Content;

/** Picks the format of a platform or a file. */
public final class ExecutableFormats {
  public static final int MAGIC_SIZE = 4;

  private ExecutableFormats() {}

  public static ExecutableFormat of(Platform.Os os) {
    return switch (os) {
      case LINUX, ALPINE -> new Elf();
      case WINDOWS -> new Pe();
      case MACOS -> new MachO();
    };
  }

  /** Absent when the file is not ELF, PE or Mach-O. */
  public static Optional<BinaryHeader> headerOf(Path path) throws IOException {
    BinaryFile file = BinaryFile.of(path);
    try {
      Optional<ExecutableFormat> format = of(file);
      return format.isPresent() ? Optional.of(format.get().header(file)) : Optional.empty();
    } catch (FormatException onlyLooksSo) {
      return Optional.empty();
    }
  }

  /** Whether a file that starts with these bytes claims to be in this system's format. */
  public static boolean isFor(Platform.Os os, byte[] head) {
    return of(os).hasMagic(firstWord(head));
  }

  /** Whether macOS could load it into a process, as it does an addon. */
  public static boolean isMacosLibrary(Content content) throws IOException {
    return MachO.isLibrary(content);
  }

  private static long firstWord(byte[] head) {
    return Integer.toUnsignedLong(
        ByteBuffer.wrap(Arrays.copyOf(head, MAGIC_SIZE)).order(ByteOrder.LITTLE_ENDIAN).getInt());
  }

  public static Optional<ExecutableFormat> of(BinaryFile file) throws IOException {
    long firstWord = firstWord(file.read(0, Math.min(file.size(), MAGIC_SIZE)).toBytes());
    for (var format : List.<ExecutableFormat>of(new Elf(), new Pe(), new MachO())) {
      if (format.hasMagic(firstWord)) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }
}
