package jpkg.internal.pipeline.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jpkg.internal.model.node.StartCommand;

/**
 * What an app did under plain Node, with the user's own terminal.
 *
 * @param status its exit code; 0 if it was stopped
 */
record TracedRun(List<FileUse> uses, int status) {
  private static final String TRACER = "trace.cjs";
  private static final int SECONDS_TO_STOP = 5;

  /** Runs the app until it exits, or until {@code stop} completes. */
  static TracedRun of(
      Path node,
      StartCommand start,
      List<String> arguments,
      Path folder,
      Map<String, String> environment,
      CompletableFuture<?> stop)
      throws IOException {
    Path scratch = Files.createTempDirectory("jpkg-check-");
    Path tracer = scratch.resolve(TRACER);
    Path log = Files.createFile(scratch.resolve("uses.jsonl"));
    try (var source = Objects.requireNonNull(TracedRun.class.getResourceAsStream(TRACER))) {
      Files.copy(source, tracer);
      var command = new ArrayList<>(List.of(node.toString()));
      command.addAll(start.nodeFlags());
      command.add(start.entry().toString());
      command.addAll(start.arguments());
      command.addAll(arguments);
      var builder = new ProcessBuilder(command).directory(folder.toFile()).inheritIO();
      builder.environment().clear();
      builder.environment().putAll(start.variables());
      builder.environment().putAll(environment);
      // The variable, unlike a flag, reaches children that a shell starts.
      String preload = "--require \"" + tracer.toString().replaceAll("[\\\\\"]", "\\\\$0") + "\"";
      builder.environment().merge("NODE_OPTIONS", preload, (given, ours) -> ours + " " + given);
      int status = await(builder.start(), stop);
      return new TracedRun(
          new String(Files.readAllBytes(log), UTF_8)
              .lines()
              .distinct()
              .flatMap(line -> FileUse.parse(line).stream())
              .toList(),
          status);
    } finally {
      for (Path file : List.of(tracer, log, scratch)) {
        Files.deleteIfExists(file);
      }
    }
  }

  private static int await(Process app, CompletableFuture<?> stop) {
    CompletableFuture.anyOf(app.onExit(), stop).join();
    List<ProcessHandle> family = app.descendants().toList();
    app.destroy();
    app.onExit().completeOnTimeout(app, SECONDS_TO_STOP, TimeUnit.SECONDS).join();
    app.destroyForcibly();
    family.forEach(ProcessHandle::destroy);
    int status = app.onExit().join().exitValue();
    // Ctrl-C reaches the app too, which may end before jpkg has heard of it.
    return stop.isDone() || status == 130 ? 0 : status;
  }
}
