package jpkg.internal.model;

import java.util.List;

/**
 * What the summary says of the files that may be private. Paths count from the project's folder.
 *
 * @param ignoredShipped every path that git ignores and that ships; a folder stands for its files
 * @param ignoredLeftOut the ignored folders that stay out, and the files that do as the app's data
 */
public record PrivateFiles(
    List<String> secretsLeftOut, List<String> ignoredShipped, List<String> ignoredLeftOut) {
  public static final PrivateFiles NONE = new PrivateFiles(List.of(), List.of(), List.of());
}
