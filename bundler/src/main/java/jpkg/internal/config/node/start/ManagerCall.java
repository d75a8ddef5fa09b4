package jpkg.internal.config.node.start;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a step has npm, pnpm, yarn, bun or {@code node --run} start.
 *
 * @param place the package that it asks for
 * @param words a script or a command, and its arguments
 */
record ManagerCall(Checkout place, List<String> words) {
  private static final Set<String> MANAGERS = Set.of("npm", "pnpm", "yarn", "bun");
  private static final String NAMES_MEMBER = "-w|--workspace|-F|--filter|workspace";
  private static final String NAMES_FOLDER = "-C|--prefix|--cwd|--dir";
  private static final String NAMES_MANY = "-ws|-r|--workspaces|--recursive|workspaces";

  /** Absent also if it asks for several packages, or for one that isn't there. */
  static @Nullable ManagerCall of(ScriptStep step) {
    String manager = step.program();
    if (!MANAGERS.contains(manager)
        && !(manager.equals("node") && step.arguments().indexOf("--run") == 0)) {
      return null;
    }
    Checkout place = null;
    var words = new ArrayList<String>();
    var left = new ArrayDeque<>(step.arguments());
    // npm takes its own flags from anywhere. The others pass on what follows the script's name.
    while (!left.isEmpty()
        && !left.peek().equals("--")
        && (words.isEmpty() || manager.equals("npm"))) {
      String[] word = left.remove().split("(?<=^--\\w{1,20})=", 2);
      if (word[0].matches(NAMES_MEMBER + "|" + NAMES_FOLDER)
          && words.size() <= 1
          && !(manager.equals("pnpm") && word[0].equals("-w"))) {
        String value = word.length == 2 ? word[1] : left.poll();
        if (value == null || place != null) {
          return null;
        }
        place =
            word[0].matches(NAMES_MEMBER) ? step.place().member(value) : step.place().enter(value);
        if (place == null) {
          return null;
        }
      } else if (word.length == 1
          && word[0].matches("--(loglevel|reporter|registry|script-shell)")) {
        left.poll();
      } else if (word[0].matches(NAMES_MANY)) {
        return null;
      } else if (!word[0].startsWith("-")
          && !(words.isEmpty() && word[0].matches("run|run-script|exec"))) {
        words.add(word[0]);
      }
    }
    if (!left.isEmpty() && isElsewhere(left.peek())) {
      return null;
    }
    left.remove("--");
    words.addAll(left);
    return words.isEmpty()
        ? null
        : new ManagerCall((place == null ? step.place() : place).scope(), words);
  }

  /** Whether the step asks for another package or folder. */
  static boolean leavesPackage(ScriptStep step) {
    return step.program().equals("cd")
        || (MANAGERS.contains(step.program())
            && step.arguments().stream()
                .takeWhile(word -> !word.equals("--"))
                .anyMatch(ManagerCall::isElsewhere));
  }

  private static boolean isElsewhere(String word) {
    return word.matches("(" + NAMES_MEMBER + "|" + NAMES_FOLDER + "|" + NAMES_MANY + ")(=.*)?");
  }
}
