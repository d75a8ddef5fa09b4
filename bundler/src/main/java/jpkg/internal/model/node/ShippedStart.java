package jpkg.internal.model.node;

import java.util.List;
import java.util.Map;

/**
 * What a walk has learned about the start command, in shipped paths.
 *
 * @param preloads for each flag such as {@code --import=x} that names a shipped file, that file
 * @param commands each command's entry, if there are several
 * @param outputs the build output
 */
public record ShippedStart(
    Map<String, String> preloads, Map<String, String> commands, List<String> outputs) {}
