package jpkg.internal.model;

import java.util.List;

/** What ships to one target, and what the summary says of the rest. */
public record Inventory(
    Shipment shipment,
    List<String> secretsLeftOut,
    List<String> ignoredLeftOut,
    int prunedFiles,
    long prunedBytes,
    List<Saving> savings) {
  /** With nothing else to say. */
  public Inventory(Shipment shipment, List<String> secretsLeftOut) {
    this(shipment, secretsLeftOut, List.of(), 0, 0, List.of());
  }
}
