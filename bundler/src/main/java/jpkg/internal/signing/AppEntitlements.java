package jpkg.internal.signing;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;

/** The fewest exceptions to the hardened runtime with which an app runs. */
final class AppEntitlements {
  private static final String PREFIX = "com.apple.security.cs.";

  /** V8 writes machine code. */
  private static final List<String> OF_NODE =
      List.of(PREFIX + "allow-jit", PREFIX + "allow-unsigned-executable-memory");

  /** Without it, a process loads only libraries that Apple or its own team has signed. */
  private static final String FOR_LIBRARIES = PREFIX + "disable-library-validation";

  private AppEntitlements() {}

  static List<String> of(Shipment shipment, List<String> asked) throws IOException {
    var all = new LinkedHashSet<>(OF_NODE);
    all.addAll(asked);
    if (hasLibrary(shipment)) {
      all.add(FOR_LIBRARIES);
    }
    return List.copyOf(all);
  }

  /** It goes by content, since a library may have any name. A program runs on its own terms. */
  private static boolean hasLibrary(Shipment shipment) throws IOException {
    for (ShippedFile file : shipment.files()) {
      if (file.body() instanceof ShippedFile.Data data
          && ExecutableFormats.isMacosLibrary(data.content())) {
        return true;
      }
    }
    return false;
  }
}
