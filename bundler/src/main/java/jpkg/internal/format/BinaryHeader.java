package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jpkg.internal.fetch.Platform.Arch;
import jpkg.internal.fetch.Platform.Os;

/**
 * What the header of a program, library or addon says of where it can run.
 *
 * @param platforms empty when it is for none that jpkg knows; several for a universal Mach-O file,
 *     and for an ELF file that needs no C library
 */
public record BinaryHeader(List<Platform> platforms) {
  private static final int ELF = 0x464c457f;
  private static final int MACH_O_32 = 0xfeedface;
  private static final int MACH_O_64 = 0xfeedfacf;
  private static final int UNIVERSAL = 0xbebafeca;
  private static final int PE = 0x4550;
  private static final int MZ = 0x5a4d;

  /** Java's class files share the universal magic, and have a version above this in its count. */
  private static final int MAX_SLICES = 20;

  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int DT_NEEDED = 1;
  private static final int DT_STRTAB = 5;

  /** Absent when the file is not ELF, PE or Mach-O. */
  public static Optional<BinaryHeader> read(Path file) throws IOException {
    try (FileChannel in = FileChannel.open(file)) {
      ByteBuffer head = read(in, 0, 512);
      int magic = head.getInt(0);
      List<Platform> platforms = new ArrayList<>();
      if (magic == ELF) {
        addElf(in, head, platforms);
      } else if (magic == MACH_O_32 || magic == MACH_O_64) {
        addMachO(head.getInt(4), platforms);
      } else if (magic == UNIVERSAL) {
        int slices = head.order(ByteOrder.BIG_ENDIAN).getInt(4);
        if (slices < 1 || slices > MAX_SLICES) {
          return Optional.empty();
        }
        for (int i = 0; i < slices; i++) {
          addMachO(head.getInt(8 + 20 * i), platforms);
        }
      } else if (head.getChar(0) == MZ && read(in, head.getInt(0x3c), 4).getInt() == PE) {
        int machine = read(in, head.getInt(0x3c), 6).getChar(4);
        if (machine == 0x8664 || machine == 0xaa64) {
          platforms.add(new Platform(Os.WINDOWS, machine == 0x8664 ? Arch.X64 : Arch.ARM64));
        }
      } else {
        return Optional.empty();
      }
      return Optional.of(new BinaryHeader(List.copyOf(platforms)));
    }
  }

  private static void addMachO(int cpu, List<Platform> platforms) {
    if (cpu == 0x01000007 || cpu == 0x0100000c) {
      platforms.add(new Platform(Os.MACOS, cpu == 0x01000007 ? Arch.X64 : Arch.ARM64));
    }
  }

  private static void addElf(FileChannel in, ByteBuffer head, List<Platform> platforms)
      throws IOException {
    boolean is64BitLinux = head.get(4) == 2 && (head.get(7) == 0 || head.get(7) == 3);
    int machine = head.getChar(18);
    if (!is64BitLinux || (machine != 62 && machine != 183)) {
      return;
    }
    boolean glibc = true;
    boolean musl = true;
    for (String library : neededLibraries(in, head)) {
      if (library.matches("lib[cm]\\.so\\.6|libpthread\\.so\\.0|libdl\\.so\\.2|ld-linux.*")) {
        musl = false;
      } else if (library.matches("libc\\.so|libc\\.musl-.*|ld-musl-.*")) {
        glibc = false;
      } else if (library.matches("lib(m|dl|log)\\.so|libc\\.so\\..*")) {
        return; // Android, or a BSD.
      }
    }
    Arch arch = machine == 62 ? Arch.X64 : Arch.ARM64;
    if (glibc) {
      platforms.add(new Platform(Os.LINUX, arch));
    }
    if (musl) {
      platforms.add(new Platform(Os.ALPINE, arch));
    }
  }

  /** The libraries that a 64-bit ELF file links. Any other file links none. */
  public static List<String> neededLibraries(Path file) throws IOException {
    try (FileChannel in = FileChannel.open(file)) {
      ByteBuffer head = read(in, 0, 512);
      return head.getInt(0) == ELF && head.get(4) == 2 ? neededLibraries(in, head) : List.of();
    }
  }

  private static List<String> neededLibraries(FileChannel in, ByteBuffer head) throws IOException {
    int count = head.getChar(56);
    ByteBuffer segments = read(in, head.getLong(32), 56 * count);
    List<Long> names = new ArrayList<>();
    long strings = 0;
    for (int at = 0; at < 56 * count; at += 56) {
      if (segments.getInt(at) == PT_DYNAMIC) {
        ByteBuffer dynamic = read(in, segments.getLong(at + 8), 4096);
        for (long tag; dynamic.hasRemaining() && (tag = dynamic.getLong()) != 0; ) {
          long value = dynamic.getLong();
          if (tag == DT_NEEDED) {
            names.add(value);
          } else if (tag == DT_STRTAB) {
            strings = value;
          }
        }
        break;
      }
    }
    List<String> libraries = new ArrayList<>();
    for (int at = 0; at < 56 * count && libraries.isEmpty(); at += 56) {
      long within = strings - segments.getLong(at + 16);
      if (segments.getInt(at) == PT_LOAD && within >= 0 && within < segments.getLong(at + 32)) {
        for (long name : names) {
          ByteBuffer text = read(in, segments.getLong(at + 8) + within + name, 128);
          libraries.add(ISO_8859_1.decode(text).toString().split("\0", 2)[0]);
        }
      }
    }
    return libraries;
  }

  /** What lies outside the file reads as zeros, so a damaged header can't lead anywhere. */
  private static ByteBuffer read(FileChannel in, long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    if (position >= 0 && position < in.size()) {
      in.read(bytes, position);
    }
    return bytes.clear();
  }
}
