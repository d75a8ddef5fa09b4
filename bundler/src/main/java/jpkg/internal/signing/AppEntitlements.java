package jpkg.internal.signing;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.model.Entitlement;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;

/** The fewest exceptions to the hardened runtime with which an app runs. */
final class AppEntitlements {
  private AppEntitlements() {}

  static List<String> of(Shipment shipment, List<String> asked) throws IOException {
    var granted = new HashSet<>(asked);
    // V8 writes machine code.
    granted.addAll(List.of(Entitlement.JIT, Entitlement.UNSIGNED_MEMORY));
    if (hasLibrary(shipment)) {
      granted.add(Entitlement.ANY_LIBRARY);
    }
    return Entitlement.ALL.stream().filter(granted::contains).toList();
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
