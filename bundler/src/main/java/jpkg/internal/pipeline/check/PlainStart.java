package jpkg.internal.pipeline.check;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;

/** The command line that starts the copy of an app under plain Node. */
record PlainStart(Subject subject, Scratch scratch, Environments environments) {
  List<String> command() throws IOException {
    StartCommand start = subject.project().start();
    Step main = start.main();
    var command = new ArrayList<>(List.of(subject.node().toString()));
    if (subject.startsDirectly()) {
      command.addAll(argumentsOf(main));
      return command;
    }
    List<Map<String, Object>> steps = start.steps().stream().map(this::describe).toList();
    command.add(scratch.install("steps.cjs").toString());
    command.add(new Gson().toJson(Map.of("steps", steps, "main", start.before().size())));
    return command;
  }

  private Map<String, Object> describe(Step step) {
    var fields = new HashMap<String, Object>();
    fields.put("args", argumentsOf(step));
    fields.put("env", step.variables());
    if (subject.isServer()) {
      fields.put("cwd", scratch.copyOf(step.folder()).toString());
    }
    if (step.link() != null) {
      fields.put(
          "link",
          Stream.of(step.entry(), step.link())
              .map(path -> scratch.copyOf(path).toString())
              .toList());
    }
    return fields;
  }

  private List<String> argumentsOf(Step step) {
    var words = new ArrayList<String>();
    step.nodeFlags().forEach(flag -> words.add(environments.inCopy(withOwnPreload(flag, step))));
    words.add(scratch.copyOf(Objects.requireNonNullElse(step.link(), step.entry())).toString());
    step.arguments().forEach(argument -> words.add(environments.inCopy(argument)));
    return words;
  }

  /** A baked preload is the app's own file, wherever the app starts. */
  private String withOwnPreload(String flag, Step step) {
    if (!step.preloadFlags().contains(flag) || !flag.contains("=.")) {
      return flag;
    }
    String[] parts = flag.split("=", 2);
    Path file = scratch.copyOf(step.folder().resolve(parts[1]).normalize());
    return parts[0] + "=" + (parts[0].equals("--require") ? file : file.toUri());
  }
}
