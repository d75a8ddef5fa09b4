package jpkg.internal.config.node.start;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One command of a script.
 *
 * @param variables those that the script sets for it
 */
record ScriptStep(Map<String, String> variables, String program, List<String> arguments) {
  private static final Set<String> WATCHERS =
      Set.of("nodemon", "node-dev", "supervisor", "forever", "pm2", "pm2-runtime");

  /** Whether it only keeps a script running, which Node could run without it. */
  boolean isWatcher() {
    return WATCHERS.contains(program)
        || (program.equals("node") && NodeLine.parse(arguments).watches());
  }

  boolean isForDevelopment() {
    return isWatcher() || startsDevelopmentTool();
  }

  boolean startsDevelopmentTool() {
    return !onlyBuilds() && Frameworks.isDevelopmentTool(toString());
  }

  /** Whether it only makes files, which are there by the time jpkg runs. */
  boolean onlyBuilds() {
    return Frameworks.isBuildTool(toString());
  }

  boolean expands() {
    return (arguments + program + variables).contains(ShellLine.EXPANSION);
  }

  @Override
  public String toString() {
    return (program + " " + String.join(" ", arguments)).strip().replace(ShellLine.EXPANSION, "$");
  }
}
