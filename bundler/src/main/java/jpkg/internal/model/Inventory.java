package jpkg.internal.model;

import java.util.List;

/** What ships to one target, and what the summary says of the rest. */
public record Inventory(
    Shipment shipment,
    List<String> secretsLeftOut,
    List<String> ignoredLeftOut,
    int prunedFiles,
    long prunedBytes) {
  public Inventory(
      Shipment shipment, List<String> secretsLeftOut, int prunedFiles, long prunedBytes) {
    this(shipment, secretsLeftOut, List.of(), prunedFiles, prunedBytes);
  }
}
