package jpkg.samples.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A command that has been started. */
public final class Running {
  private final List<String> command;
  private final Process process;
  private final Path streams;
  private final Duration timeout;

  Running(List<String> command, Process process, Path streams, Duration timeout) {
    this.command = List.copyOf(command);
    this.process = process;
    this.streams = streams;
    this.timeout = timeout;
  }

  public Process process() {
    return process;
  }

  /** What it has written to standard output so far. */
  public String out() throws IOException {
    return read("out");
  }

  public String err() throws IOException {
    return read("err");
  }

  /** Waits for the end. Past the time limit, kills it with its children and fails the test. */
  public Result await() throws IOException {
    Process ended =
        process.onExit().completeOnTimeout(null, timeout.toMillis(), TimeUnit.MILLISECONDS).join();
    if (ended == null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
    Result result = new Result(command, process.exitValue(), out(), read("err"));
    Trees.delete(streams);
    if (ended == null) {
      throw new AssertionError("no end within " + timeout.toSeconds() + " s: " + result);
    }
    return result;
  }

  private String read(String stream) throws IOException {
    return new String(Files.readAllBytes(streams.resolve(stream)), UTF_8);
  }
}
