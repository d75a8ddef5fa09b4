package jpkg.internal.model.node;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a walk has learned about the start commands, in shipped paths.
 *
 * @param outputs the build output
 */
public record ShippedStart(IdentityHashMap<Step, Scripts> steps, List<String> outputs) {
  /**
   * Those of one step.
   *
   * @param preloads for each flag such as {@code --import=x} that names a shipped file, that file
   */
  public record Scripts(String entry, @Nullable String link, Map<String, String> preloads) {}

  public Scripts of(Step step) {
    return Objects.requireNonNull(steps.get(step));
  }
}
