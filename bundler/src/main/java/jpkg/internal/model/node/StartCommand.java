package jpkg.internal.model.node;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an app is started, as {@code node FLAGS ENTRY ARGUMENTS} in the project's folder.
 *
 * @param entry Node completes it as it does a name given to {@code require}
 * @param nodeFlags each is one word, with any value after {@code =}
 * @param variables defaults that the real environment beats
 * @param arguments those that come before the user's
 * @param server absent for a command
 */
public record StartCommand(
    Path entry,
    List<String> nodeFlags,
    Map<String, String> variables,
    List<String> arguments,
    @Nullable Server server) {

  /** The flags that name a module to load before the entry. */
  public List<String> preloadFlags() {
    return nodeFlags.stream()
        .filter(flag -> flag.matches("--(require|import|(experimental-)?loader)=.+"))
        .toList();
  }

  /** A command that is just its entry. */
  public static StartCommand of(Path entry) {
    return new StartCommand(entry, List.of(), Map.of(), List.of(), null);
  }
}
