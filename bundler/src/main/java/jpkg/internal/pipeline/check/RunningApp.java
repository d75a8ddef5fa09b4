package jpkg.internal.pipeline.check;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One start of the app. Closing it ends every process that came of it. */
final class RunningApp implements Closeable {
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

  private final Scratch scratch;
  private final Terminal terminal;
  private final boolean isShown;
  private final Trace trace;
  private final GrowingFile out;
  private final GrowingFile err;
  private final Process process;

  /** Taken while each lives, since a handle, unlike an id, never comes to mean another process. */
  private final Map<String, Optional<ProcessHandle>> children = new HashMap<>();

  /** {@code isShown} says whether the user sees its output. */
  RunningApp(ProcessBuilder command, Scratch scratch, Terminal terminal, boolean isShown)
      throws IOException {
    this.scratch = scratch;
    this.terminal = terminal;
    this.isShown = isShown;
    trace = new Trace(scratch);
    out = new GrowingFile(scratch.folder().resolve("stdout"));
    err = new GrowingFile(scratch.folder().resolve("stderr"));
    process =
        command
            .redirectOutput(Redirect.appendTo(out.path().toFile()))
            .redirectError(Redirect.appendTo(err.path().toFile()))
            .start();
  }

  Process process() {
    return process;
  }

  Trace trace() {
    return trace;
  }

  Path out() {
    return out.path();
  }

  Path err() {
    return err.path();
  }

  /**
   * Follows the app until the condition holds, and says whether that was within the limit.
   *
   * @throws Failure on a signal that the condition doesn't wait for
   */
  boolean await(BooleanSupplier condition, Duration limit) {
    return Terminal.await(
        () -> {
          follow();
          boolean isSignalled = terminal.signalled().get();
          boolean holds = condition.getAsBoolean();
          if (isSignalled && !holds) {
            terminal.stopIfSignalled();
          }
          return holds;
        },
        limit);
  }

  void await(BooleanSupplier condition) {
    await(condition, ChronoUnit.CENTURIES.getDuration());
  }

  private void follow() {
    trace.update();
    for (String id : trace.all(Trace.Kind.CHILD)) {
      children.computeIfAbsent(id, unseen -> ProcessHandle.of(Long.parseLong(id)));
    }
    if (isShown) {
      out.copyNewBytesTo(terminal.out());
      err.copyNewBytesTo(terminal.err());
    }
  }

  @Override
  public void close() {
    try {
      follow();
    } finally {
      Set<ProcessHandle> family = family(Set.of());
      family.forEach(ProcessHandle::destroy);
      Terminal.await(() -> family.stream().noneMatch(RunningApp::runs), TIME_TO_STOP);
      // A supervisor may have replaced a child meanwhile.
      Terminal.await(
          () -> {
            Set<ProcessHandle> left = family(family);
            left.forEach(ProcessHandle::destroyForcibly);
            return left.isEmpty();
          },
          TIME_TO_STOP);
    }
    follow();
  }

  /** Those that still run, with their descendants. A daemon is no longer one of the app's. */
  private Set<ProcessHandle> family(Set<ProcessHandle> known) {
    return Stream.of(
            Stream.of(process.toHandle()),
            known.stream(),
            children.values().stream().flatMap(Optional::stream),
            ProcessHandle.allProcesses().filter(this::hasScratchHome))
        .flatMap(some -> some)
        .filter(RunningApp::runs)
        .flatMap(member -> Stream.concat(Stream.of(member), member.descendants()))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Linux can tell what a shell has left in the background. */
  private boolean hasScratchHome(ProcessHandle other) {
    try {
      byte[] variables = Files.readAllBytes(Path.of("/proc/" + other.pid() + "/environ"));
      return new String(variables, StandardCharsets.UTF_8).contains("=" + scratch.home() + "\0");
    } catch (IOException notOurs) {
      return false;
    }
  }

  /** One that has ended has no command, though it counts as alive until it is reaped. */
  private static boolean runs(ProcessHandle member) {
    return member.isAlive() && member.info().command().isPresent();
  }
}
