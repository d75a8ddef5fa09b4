package jpkg.internal.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Executables of a kilobyte or so, with the structure of stock Node but no code. */
public enum TinyBase {
  ELF {
    @Override
    byte[] bytes() {
      var out = new StructWriter().u32(0x464C457F).u32(0x010102).zeros(8).u16(2).u16(62).u32(1);
      out.u64(0).u64(64).u64(832).u32(0).u16(64).u16(56).u16(4).u16(64).u16(5).u16(4);
      out.u32(6).u32(4).u64(64).u64(0x400040).u64(0x400040).u64(224).u64(224).u64(8);
      out.u32(3).u32(4).u64(288).u64(0x400120).u64(0x400120).u64(32).u64(32).u64(1);
      out.u32(1).u32(5).u64(0).u64(0x400000).u64(0x400000).u64(704).u64(4096).u64(4096);
      out.u32(2).u32(4).u64(448).u64(0x4001C0).u64(0x4001C0).u64(32).u64(32).u64(8);
      out.name("/lib/ld.so", 32).name("hashes", 128).u64(4).u64(0x400140).zeros(16);
      out.name(MARKERS, 704 - out.size()).name(LOCAL_SYMBOL, 64);
      out.name("\0.interp\0.hash\0.rodata", 64).zeros(64);
      out.u32(1).u32(1).u64(2).u64(0x400120).u64(288).u64(32).zeros(24);
      out.u32(9).u32(5).u64(2).u64(0x400140).u64(320).u64(128).zeros(24);
      out.u32(15).u32(1).u64(2).u64(0x4001C0).u64(448).u64(256).zeros(24);
      return out.u32(0).u32(3).u64(0).u64(0).u64(768).u64(64).zeros(24).toBytes();
    }
  },
  ELF_WITHOUT_SECTIONS {
    @Override
    byte[] bytes() {
      var out = new StructWriter().u32(0x464C457F).u32(0x010102).zeros(8).u16(2).u16(62).u32(1);
      out.u64(0).u64(64).u64(0).u32(0).u16(64).u16(56).u16(2).zeros(6);
      out.u32(6).u32(4).u64(64).u64(0x400040).u64(0x400040).u64(112).u64(112).u64(8);
      out.u32(1).u32(5).u64(0).u64(0x400000).u64(0x400000).u64(512).u64(4096).u64(4096);
      return out.name(MARKERS, 512 - out.size()).name(LOCAL_SYMBOL, 64).toBytes();
    }
  },
  PE {
    @Override
    byte[] bytes() {
      var out = new StructWriter().name("MZ", 60).u32(64);
      out.name("PE", 4).u16(0x8664).u16(3).zeros(12).u16(240).u16(0);
      out.u16(0x20B).zeros(30).u32(0x1000).u32(512).zeros(68).u32(16).zeros(16);
      out.u32(0x2000).u32(96).zeros(8).u32(2048).u32(64).u32(0x3000).u32(8).zeros(80);
      var names = new String[] {".rdata", ".rsrc", ".reloc"};
      for (int i = 1; i <= names.length; i++) {
        out.name(names[i - 1], 8).u32(200).u32(0x1000L * i).u32(512).u32(512L * i).zeros(16);
      }
      out.align(512).name(MARKERS, 512);
      out.zeros(14).u16(1).u32(24).u32(0x80000018L);
      out.zeros(14).u16(1).u32(1).u32(0x80000030L);
      out.zeros(14).u16(1).u32(1033).u32(72);
      out.u32(0x2058).u32(8).zeros(8).name("manifest", 8).align(512);
      return out.name("relocations", 512).name("old signature", 64).toBytes();
    }
  },
  MACH_O {
    @Override
    byte[] bytes() {
      var out = new StructWriter().u32(0xFEEDFACFL).u32(0x0100000C).u32(0).u32(2);
      out.u32(5).u32(344).zeros(8);
      out.u32(0x19).u32(152).name("__TEXT", 16).u64(0).u64(1024).u64(0).u64(1024);
      out.u32(5).u32(5).u32(1).u32(0);
      out.name("__text", 16).name("__TEXT", 16).u64(768).u64(256).u32(768).zeros(28);
      out.u32(0x19).u32(72).name("__LINKEDIT", 16).u64(1024).u64(1024).u64(1024).u64(128);
      out.zeros(16).u32(0x80000034L).u32(16).u32(1024).u32(48);
      out.u32(2).u32(24).u32(1072).u32(2).u32(1112).u32(40);
      out.u32(0xB).u32(80).u32(0).u32(1).u32(1).u32(1).u32(2).zeros(28).u32(1104).u32(2).zeros(16);
      out.zeros(768 - out.size()).name(MARKERS, 256);
      out.u32(0).u32(32).u32(48).u32(48).zeros(16).u32(2).zeros(12);
      out.u32(16).zeros(12).u32(2).zeros(12).u32(1).u32(0x80000000L);
      return out.name(" ", 2).name("_exported", 14).name(LOCAL_SYMBOL, 24).toBytes();
    }
  };

  static final String LOCAL_SYMBOL = "_local_symbol";
  private static final String MARKERS =
      "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2:0 Read SEA resource exec argv extension";

  abstract byte[] bytes();

  public Path writeTo(Path file) throws IOException {
    return Files.write(file, bytes());
  }

  public static Path write(Executable executable, Path file) throws IOException {
    Files.deleteIfExists(file);
    try (var out =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      executable.writeTo(out);
    }
    return file;
  }
}
