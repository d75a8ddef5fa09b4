package jpkg.internal.pipeline.check;

import com.google.gson.Gson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Asks a running server for some paths, and for the assets that those pages name. */
final class Visitor {
  /** {@code head} has the status, the type and any redirect; {@code body} names a file. */
  record Answer(String name, String head, String body) {}

  static final String START = "the server's start";
  static final String LISTENS = "it listens";

  private static final String ANSWER = "the answer to GET ";
  private static final Duration TIME_TO_LISTEN = Duration.ofMinutes(1);

  /** A server may open a port for metrics before its main one. */
  private static final Duration TIME_FOR_MAIN_PORT = Duration.ofSeconds(1);

  private static final Pattern LOOPBACK =
      Pattern.compile("https?://(127(\\.\\d+){3}|\\[::1]):\\d+");

  private final Path node;
  private final Path script;
  private final Path folder;
  private final int port;

  Visitor(Path node, Scratch scratch) throws IOException {
    this.node = node;
    script = scratch.install("visit.cjs");
    folder = Files.createDirectories(scratch.folder().resolve("answers"));

    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  /** What asks a server to listen on a free port, for this machine alone. It needn't obey. */
  Map<String, String> variables() {
    return Map.of("PORT", String.valueOf(port), "HOST", "127.0.0.1", "HOSTNAME", "127.0.0.1");
  }

  /** How the server started and what it answered, as the parts of a {@link Run}. */
  Map<String, String> visit(RunningApp app, List<String> paths) throws IOException {
    Supplier<List<String>> origins = () -> app.trace().all(Trace.Kind.ORIGIN);
    Supplier<Optional<String>> asked =
        () -> origins.get().stream().filter(origin -> origin.endsWith(":" + port)).findFirst();
    app.await(() -> !origins.get().isEmpty() || !app.process().isAlive(), TIME_TO_LISTEN);
    if (origins.get().isEmpty()) {
      return Map.of(
          START,
          app.process().isAlive()
              ? "it didn't listen within a minute"
              : "it exited with " + app.process().exitValue() + " before it listened");
    }
    app.await(() -> asked.get().isPresent(), TIME_FOR_MAIN_PORT);
    String origin = asked.get().orElse(origins.get().get(0));
    if (!LOOPBACK.matcher(origin).matches()) {
      return Map.of(
          START, "it listens at " + origin + ", and the check asks only the loopback address");
    }
    var parts = new LinkedHashMap<>(Map.of(START, LISTENS));
    for (Answer answer : ask(origin, paths, app)) {
      parts.put(ANSWER + answer.name(), answer.head());
      parts.put("the body of GET " + answer.name(), Texts.of(Path.of(answer.body())));
    }
    return parts;
  }

  static long count(Run run) {
    return run.parts().keySet().stream().filter(part -> part.startsWith(ANSWER)).count();
  }

  static boolean isAbsent(Run run, String path) {
    return run.parts().getOrDefault(ANSWER + path, "").startsWith("404");
  }

  /** The paths at which the server gave no answer, or an error of its own. */
  static List<String> unserved(Run run) {
    return run.parts().entrySet().stream()
        .filter(part -> part.getKey().startsWith(ANSWER) && !part.getValue().matches("[1-4].*"))
        .map(part -> part.getKey().substring(ANSWER.length()))
        .toList();
  }

  private Answer[] ask(String origin, List<String> paths, RunningApp app) throws IOException {
    Files.writeString(folder.resolve("paths.json"), new Gson().toJson(paths));
    Path log = folder.resolve("log");
    var command = new ProcessBuilder(node.toString(), script.toString(), origin, folder.toString());
    // No proxy and no preload of the user's may come between.
    command.environment().keySet().removeIf(name -> name.matches("(?i)NODE_.*|.*_PROXY"));
    Process client = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      app.await(() -> !client.isAlive());
    } finally {
      client.destroyForcibly().onExit().join();
    }
    if (client.exitValue() != 0) {
      throw new IOException(
          "the requests to " + origin + " were cut short: " + Files.readString(log));
    }
    return new Gson().fromJson(Files.readString(folder.resolve("answers.json")), Answer[].class);
  }
}
