package jpkg.internal.producer.jvm;

import java.io.IOException;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.jvm.Launch;

/** One platform's way to put an app on disk and start it. */
public interface Launcher {
  Assembly.Producer producer(Launch launch);

  /** Adds the software in the launcher itself, for the bill of materials and the notices. */
  default Shipment withOwnParts(Shipment shipment) throws IOException {
    return shipment;
  }
}
