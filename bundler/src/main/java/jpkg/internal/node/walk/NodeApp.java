package jpkg.internal.node.walk;

import java.util.List;
import jpkg.api.Diagnostic;
import jpkg.internal.app.Shipment;

/**
 * The result of a walk.
 *
 * @param graph the modules that the entry can load, sorted by path
 * @param secretsLeftOut paths of own code that were held back, for the summary
 */
public record NodeApp(
    Shipment shipment,
    List<SourceModule> graph,
    List<String> secretsLeftOut,
    List<Diagnostic> diagnostics) {}
