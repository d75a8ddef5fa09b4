package jpkg.internal.config.node.start;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;

/** The flags and variables of a start command, from all their sources. */
public final class StartSettings {
  private StartSettings() {}

  /** Adds {@code --options} and {@code --env}, and makes flags of what Node reads as it starts. */
  public static StartCommand complete(
      StartCommand start, BuildRequest request, Consumer<Finding> findings) {
    return start.withEach(
        step ->
            complete(
                step,
                request.list(Options.RUNTIME_FLAGS),
                request.get(Options.ENV, Map.of()),
                findings));
  }

  private static Step complete(
      Step step, List<String> options, Map<String, String> env, Consumer<Finding> findings) {
    var variables = new LinkedHashMap<>(step.variables());
    variables.putAll(env);
    var flags = new ArrayList<String>();
    String nodeOptions = Objects.requireNonNullElse(variables.remove("NODE_OPTIONS"), "");
    for (List<String> words : ShellLine.parse(nodeOptions).commands()) {
      flags.addAll(NodeLine.parse(words).flags());
    }
    flags.addAll(
        "1".equals(variables.get("NODE_NO_WARNINGS")) ? List.of("--no-warnings") : List.of());
    flags.addAll(step.nodeFlags());
    options.forEach(option -> flags.add(option.startsWith("-") ? option : "--" + option));
    variables.keySet().stream()
        .filter(
            name ->
                name.matches("NODE_(EXTRA_CA_CERTS|ICU_DATA|DEBUG|USE_.*)|OPENSSL_CONF|(DY)?LD_.*"))
        .forEach(name -> findings.accept(StartMessages.readTooEarly(name)));
    return step.with(flags, variables);
  }
}
