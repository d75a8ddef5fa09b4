package jpkg.internal.pipeline.check;

import java.util.List;

/**
 * What a check is to do with the app.
 *
 * @param paths those to ask a server for; with none, the app runs until it exits or is stopped
 */
public record Task(List<String> arguments, List<String> paths) {}
