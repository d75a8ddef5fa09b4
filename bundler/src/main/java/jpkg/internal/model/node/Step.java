package jpkg.internal.model.node;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of Node, as {@code node FLAGS ENTRY ARGUMENTS}.
 *
 * @param folder where it runs; for a command, where its flags' paths start
 * @param entry Node completes it as it does a name given to {@code require}
 * @param link the path by which npm would start the entry, if that is a command's
 * @param nodeFlags each is one word, with any value after {@code =}
 * @param variables defaults that the real environment beats
 * @param arguments those that come before the user's
 * @param line as its script has it; empty if it has none
 */
public record Step(
    Path folder,
    Path entry,
    @Nullable Path link,
    List<String> nodeFlags,
    Map<String, String> variables,
    List<String> arguments,
    String line) {

  /** One that is just its entry. */
  public static Step of(Path folder, Path entry, @Nullable Path link) {
    return new Step(folder, entry, link, List.of(), Map.of(), List.of(), "");
  }

  public Step with(List<String> flags, Map<String, String> defaults) {
    return new Step(folder, entry, link, flags, defaults, arguments, line);
  }

  /** The flags that name a module to load before the entry. */
  public List<String> preloadFlags() {
    return nodeFlags.stream()
        .filter(flag -> flag.matches("--(require|import|(experimental-)?loader)=.+"))
        .toList();
  }
}
