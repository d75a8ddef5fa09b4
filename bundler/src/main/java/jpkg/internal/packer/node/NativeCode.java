package jpkg.internal.packer.node;

import java.io.IOException;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;

/** Tells whether an app holds an addon, a library or a program that its target can run. */
final class NativeCode {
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
          case MACOS -> path.endsWith(".dylib") || isProgram(data, target);
          case LINUX, ALPINE -> path.endsWith(".so") || isProgram(data, target);
        };
  }

  private static boolean isProgram(ShippedFile.Data data, Platform target) throws IOException {
    return data.executable()
        && ExecutableFormats.isFor(target.os(), data.content().head(ExecutableFormats.MAGIC_SIZE));
  }
}
