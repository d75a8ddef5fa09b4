package jpkg.samples.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jpkg.samples.harness.Command;

/**
 * Plays GitHub Actions for one workflow: it runs the shell steps of a job, and passes over the
 * others.
 */
final class Actions {
  private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\{ (.*?) }}");

  /** What each expression gives. One that isn't here fails the test. */
  final Map<String, String> values = new HashMap<>();

  /** The runner's own variables. */
  final Map<String, String> variables = new HashMap<>();

  private final JsonObject workflow;
  private final Path checkout;
  private final Path temporary;

  Actions(Path checkout, Path temporary) throws IOException {
    this.checkout = checkout;
    this.temporary = Files.createDirectories(temporary);
    Path file = checkout.resolve(".github/workflows/release.yml");
    String json =
        Command.of("ruby", "-ryaml", "-rjson", "-e", "puts YAML.load_file(ARGV[0]).to_json", file)
            .run()
            .succeeded()
            .out();
    workflow = JsonParser.parseString(json).getAsJsonObject();
  }

  /** Gives the outputs of its steps, and fails the test if one fails. */
  Map<String, String> run(String job) throws IOException {
    Path outputs = Files.writeString(temporary.resolve("outputs"), "");
    Path exported = Files.writeString(temporary.resolve("exported"), "");
    for (JsonElement each : job(job).getAsJsonArray("steps")) {
      JsonObject step = each.getAsJsonObject();
      if (step.has("run")) {
        Command.of(
                "bash",
                "--noprofile",
                "--norc",
                "-eo",
                "pipefail",
                "-c",
                step.get("run").getAsString())
            .in(checkout)
            .env(variables)
            .env("RUNNER_TEMP", temporary)
            .env("TMPDIR", temporary)
            .env("GITHUB_OUTPUT", outputs)
            .env("GITHUB_ENV", exported)
            .env(variablesOf(workflow))
            .env(assignmentsIn(exported))
            .env(variablesOf(step))
            .run()
            .succeeded();
      }
    }
    return assignmentsIn(outputs);
  }

  JsonObject job(String name) {
    return workflow.getAsJsonObject("jobs").getAsJsonObject(name);
  }

  private Map<String, String> variablesOf(JsonObject owner) {
    var all = new HashMap<String, String>();
    if (owner.get("env") instanceof JsonObject env) {
      env.asMap()
          .forEach(
              (name, value) ->
                  all.put(
                      name, EXPRESSION.matcher(value.getAsString()).replaceAll(this::evaluate)));
    }
    return all;
  }

  private String evaluate(MatchResult expression) {
    assertThat(values).containsKey(expression.group(1));
    return Matcher.quoteReplacement(values.get(expression.group(1)));
  }

  private static Map<String, String> assignmentsIn(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
