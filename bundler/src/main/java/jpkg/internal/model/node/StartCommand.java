package jpkg.internal.model.node;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How an app is started.
 *
 * @param steps in their order
 * @param main the one of them that gets the user's arguments
 * @param script its name in package.json, if it is a script there
 * @param server absent for a command
 */
public record StartCommand(
    List<Step> steps, Step main, @Nullable String script, @Nullable Server server) {

  public static StartCommand of(Step only) {
    return new StartCommand(List.of(only), only, null, null);
  }

  public StartCommand servedAs(@Nullable Server other) {
    return new StartCommand(steps, main, script, other);
  }

  public StartCommand withEach(UnaryOperator<Step> change) {
    List<Step> changed = steps.stream().map(change).toList();
    return new StartCommand(changed, changed.get(before().size()), script, server);
  }

  /** A script may run two steps that look the same. */
  @SuppressWarnings("ReferenceEquality")
  public List<Step> before() {
    return steps.stream().takeWhile(step -> step != main).toList();
  }

  public List<Step> after() {
    return steps.subList(before().size() + 1, steps.size());
  }
}
