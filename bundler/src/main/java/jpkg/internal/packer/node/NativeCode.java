package jpkg.internal.packer.node;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.FileContent;

/** Tells whether an app holds an addon, a library or a program that its target can run. */
final class NativeCode {
  private static final byte[] ELF = {0x7f, 'E', 'L', 'F'};
  private static final byte[] MACH_O = {(byte) 0xcf, (byte) 0xfa, (byte) 0xed, (byte) 0xfe};
  private static final byte[] UNIVERSAL = {(byte) 0xca, (byte) 0xfe, (byte) 0xba, (byte) 0xbe};

  private NativeCode() {}

  static boolean isIn(Shipment shipment, Platform target) throws IOException {
    for (ShippedFile file : shipment.files()) {
      if (file.body() instanceof ShippedFile.Data data && isNative(file.path(), data, target)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isNative(String path, ShippedFile.Data data, Platform target)
      throws IOException {
    return path.endsWith(".node")
        || switch (target.os()) {
          case WINDOWS -> path.endsWith(".exe") || path.endsWith(".dll");
          case MACOS -> path.endsWith(".dylib") || isProgram(data, List.of(MACH_O, UNIVERSAL));
          case LINUX, ALPINE -> path.endsWith(".so") || isProgram(data, List.of(ELF));
        };
  }

  private static boolean isProgram(ShippedFile.Data data, List<byte[]> magics) throws IOException {
    if (!data.executable() || data.content().size() < ELF.length) {
      return false;
    }
    byte[] start = start(data.content());
    return magics.stream().anyMatch(magic -> Arrays.equals(magic, start));
  }

  private static byte[] start(Content content) throws IOException {
    if (!(content instanceof FileContent file)) {
      return Arrays.copyOf(content.readAll(), ELF.length);
    }
    try (InputStream in = Files.newInputStream(file.file())) {
      return in.readNBytes(ELF.length);
    }
  }
}
