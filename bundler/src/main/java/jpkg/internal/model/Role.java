package jpkg.internal.model;

import java.util.List;
import java.util.Map;

/**
 * Whether a build made a server or a command.
 *
 * @param reason a clause that can follow "since"
 * @param couldServe whether it is a command that has a start script too
 * @param scripts the steps of each script that it runs, the default first
 */
public record Role(
    boolean isServer, String reason, boolean couldServe, Map<String, List<String>> scripts) {}
