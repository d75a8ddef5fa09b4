package jpkg.samples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;

/** A program to run. It inherits this process's environment unless that is cleared. */
public final class Command {
  private final ProcessBuilder builder = new ProcessBuilder();
  private String stdin = "";
  private Duration timeout = Duration.ofMinutes(5);

  private Command() {}

  public static Command of(Object... words) {
    return new Command().args(words);
  }

  /** Appends arguments: strings, paths, and arrays or collections of them. */
  public Command args(Object... words) {
    for (Object word : words) {
      if (word instanceof Object[] array) {
        args(array);
      } else if (word instanceof Collection<?> collection) {
        args(collection.toArray());
      } else {
        builder.command().add(word.toString());
      }
    }
    return this;
  }

  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  public Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  public Command env(Map<String, String> variables) {
    builder.environment().putAll(variables);
    return this;
  }

  public Command unset(String name) {
    builder.environment().remove(name);
    return this;
  }

  public Command clearEnv() {
    builder.environment().clear();
    return this;
  }

  public Command stdin(String text) {
    stdin = text;
    return this;
  }

  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  public Result run() throws IOException {
    return start().await();
  }

  public Running start() throws IOException {
    // Files, not pipes: they never fill up, and Node under Wine can't use a Unix pipe.
    Path streams = Files.createTempDirectory("jpkg-streams");
    builder
        .redirectInput(Files.writeString(streams.resolve("in"), stdin).toFile())
        .redirectOutput(streams.resolve("out").toFile())
        .redirectError(streams.resolve("err").toFile());
    return new Running(builder.command(), builder.start(), streams, timeout);
  }
}
