package jpkg.internal.model.node;

import java.util.List;
import java.util.Set;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Shipment;

/**
 * The result of a walk.
 *
 * @param graph the modules that the entry can load, sorted by path
 * @param assets the shipped paths that {@code assets} names and {@code scripts} doesn't
 * @param secretsLeftOut paths of own code that were held back, for the summary
 */
public record NodeApp(
    Shipment shipment,
    List<SourceModule> graph,
    Set<String> assets,
    List<String> secretsLeftOut,
    ShippedStart start,
    List<Finding> diagnostics) {}
