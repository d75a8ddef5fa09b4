package jpkg.internal.walker.node.packages.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The smallest files whose headers say what a test needs. */
final class Binaries {
  private Binaries() {}

  /**
   * Takes "platform symbol", such as "win-x64 napi_register_module_v1". The symbol "record115"
   * stands for an addon that registers itself as it loads, with that ABI.
   */
  static byte[] of(String description) {
    String[] words = description.split(" ", 2);
    boolean x64 = words[0].endsWith("x64");
    ByteBuffer file = ByteBuffer.allocate(2048).order(ByteOrder.LITTLE_ENDIAN);
    switch (words[0].split("-", 2)[0]) {
      case "win" ->
          file.putInt(0, 0x5a4d)
              .putInt(0x3c, 128)
              .putInt(128, 0x4550)
              .putInt(132, x64 ? 0x8664 : 0xaa64);
      case "macos" -> file.putInt(0, 0xfeedfacf).putInt(4, x64 ? 0x01000007 : 0x0100000c);
      case "universal" ->
          file.order(ByteOrder.BIG_ENDIAN)
              .putInt(0, 0xcafebabe)
              .putInt(4, 2)
              .putInt(8, 0x01000007)
              .putInt(28, 0x0100000c);
      case "alpine" -> elf(file, x64, "libc.musl-x86_64.so.1");
      case "android" -> elf(file, x64, "liblog.so");
      default -> elf(file, x64, "libc.so.6");
    }
    String symbol = words.length > 1 ? words[1] : "napi_register_module_v1";
    if (symbol.startsWith("record")) {
      file.position(1536).putLong(Long.parseLong(symbol.substring("record".length())));
      file.putLong(0).putLong(0x2000).putLong(0).putLong(0).putLong(0x2020);
      symbol = "node_module_register";
    }
    return file.put(1024, symbol.getBytes(ISO_8859_1)).array();
  }

  /** One segment that loads the whole file, and a dynamic section that needs one library. */
  private static void elf(ByteBuffer file, boolean x64, String library) {
    file.putInt(0, 0x464c457f).putChar(4, (char) 0x0102).putChar(18, (char) (x64 ? 62 : 183));
    file.putLong(32, 64).putChar(56, (char) 2);
    file.putInt(64, 1).putLong(64 + 16, 0x10000).putLong(64 + 32, file.capacity());
    file.putInt(120, 2).putLong(120 + 8, 256).putLong(120 + 32, 48);
    file.position(256).putLong(1).putLong(1).putLong(5).putLong(0x10000 + 512);
    file.put(513, library.getBytes(ISO_8859_1));
  }
}
