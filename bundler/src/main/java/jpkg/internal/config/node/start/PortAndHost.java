package jpkg.internal.config.node.start;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jpkg.internal.config.node.start.Frameworks.Framework;

/** The port and host that a script gives to a framework's command. */
final class PortAndHost {
  private PortAndHost() {}

  /**
   * Turns a step's port and host into the variables that the framework's server reads.
   *
   * @return the arguments that its production command is to get
   */
  static List<String> take(ScriptStep step, Framework framework, Map<String, String> variables) {
    var kept = new ArrayList<String>();
    var words = new ArrayList<String>();
    step.arguments().forEach(word -> words.addAll(List.of(word.split("(?<=^--\\w{1,20})=", 2))));
    for (int i = 0; i < words.size(); i++) {
      String part = Frameworks.ADDRESS_FLAGS.get(words.get(i));
      if (part == null || i + 1 == words.size() || words.get(i + 1).startsWith("-")) {
        kept.addAll(
            i > 0 && Frameworks.isLauncher(step.toString()) ? List.of(words.get(i)) : List.of());
        continue;
      }
      String name = part.equals("port") ? "PORT" : framework.host();
      String given = words.get(++i);
      String value = Objects.requireNonNullElse(Scripts.defaultIn(given, name), given);
      if (!value.isEmpty()) {
        variables.put(name, value);
      }
      // A command reads only its port from the environment.
      if (part.equals("host") && !value.isEmpty()) {
        kept.addAll(List.of("--hostname", value));
      }
    }
    return kept;
  }
}
