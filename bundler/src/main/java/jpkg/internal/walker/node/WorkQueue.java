package jpkg.internal.walker.node;

import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Map;
import jpkg.internal.walker.node.common.Stage;

/**
 * The steps that a walk has left. They run on one thread, the earliest stage first, so that a file
 * ships for the most direct of its reasons, and every walk of the same files goes the same way.
 */
final class WorkQueue {

  private final Map<Stage, ArrayDeque<Runnable>> steps = new EnumMap<>(Stage.class);

  void add(Stage stage, Runnable step) {
    steps.computeIfAbsent(stage, unused -> new ArrayDeque<>()).add(step);
  }

  void run() {
    while (!steps.isEmpty()) {
      Map.Entry<Stage, ArrayDeque<Runnable>> first = steps.entrySet().iterator().next();
      Runnable step = first.getValue().remove();
      if (first.getValue().isEmpty()) {
        steps.remove(first.getKey());
      }
      step.run();
    }
  }
}
