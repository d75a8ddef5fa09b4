package jpkg.internal.config.node.start;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A script, with those that it calls put in their places.
 *
 * @param all its steps, with those of the "pre" and "post" scripts that npm would run
 */
record NpmScript(String name, List<ScriptStep> all) {
  /** Those that its own line leads to. */
  List<ScriptStep> steps() {
    return all.stream().filter(step -> !step.isHook()).toList();
  }

  /** The one that gets the user's arguments. */
  @Nullable ScriptStep last() {
    List<ScriptStep> own = steps();
    return own.isEmpty() ? null : own.get(own.size() - 1);
  }
}
