package jpkg.internal.model;

import java.util.List;

/** What ships to one target, and what the summary says of the rest. */
public record Inventory(
    Shipment shipment,
    PrivateFiles privateFiles,
    int prunedFiles,
    long prunedBytes,
    List<Saving> savings) {
  /** With nothing else to say. */
  public Inventory(Shipment shipment, PrivateFiles privateFiles) {
    this(shipment, privateFiles, 0, 0, List.of());
  }
}
