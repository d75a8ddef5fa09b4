package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.NodeRuntime;

/**
 * One Node that runs the bootstrap's build/compile.js. It may be started before its work is known.
 */
public final class CompilerProcess implements AutoCloseable {
  private static final int BAD_OPTION = 9;

  /** This machine can't run the runtime after all. */
  static final class NotRunnable extends IOException {
    private static final long serialVersionUID = 1;

    NotRunnable(String cause) {
      super(cause);
    }
  }

  private final Path node;
  private final List<String> flags;
  private final Path folder;
  private final Process process;

  CompilerProcess(NodeRuntime runtime, List<String> flags) throws IOException {
    this.node = runtime.binary().toAbsolutePath();
    this.flags = flags;
    folder = Files.createTempDirectory("jpkg-compile");
    try {
      Files.writeString(folder.resolve("compile.cjs"), Bootstrap.compiler());
      process = start();
    } catch (IOException e) {
      removeFolder();
      throw e;
    }
  }

  private Process start() throws NotRunnable {
    // Without a fixed seed, the hashes of strings make each run's caches differ.
    var command = new ArrayList<>(List.of(node.toString(), "--random-seed=1", "--no-warnings"));
    command.addAll(flags);
    command.addAll(List.of("compile.cjs", "jobs", "caches"));
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("NODE_"));
    try {
      return builder
          .redirectErrorStream(true)
          .redirectOutput(folder.resolve("log").toFile())
          .start();
    } catch (IOException e) {
      throw new NotRunnable(String.valueOf(e.getMessage()));
    }
  }

  boolean hasFlags(List<String> wanted) {
    return flags.equals(wanted);
  }

  /** Where its work must be written before {@link #begin}. */
  Path jobsFile() {
    return folder.resolve("jobs");
  }

  /** It waits for the end of its input. */
  void begin() throws IOException {
    process.getOutputStream().close();
  }

  /** Gives the records that it has written. */
  byte[] await() throws IOException {
    int status;
    try {
      status = process.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the build was interrupted");
    }
    boolean scriptRan = Files.exists(folder.resolve("caches"));
    if (status == 0 && scriptRan) {
      return Files.readAllBytes(folder.resolve("caches"));
    }
    String log = new String(Files.readAllBytes(folder.resolve("log")), UTF_8);
    String said = log.replace(node + ": ", "").strip();
    if (status == BAD_OPTION || status == 0) {
      throw new Failure(
          DiagnosticId.BAD_NODE_OPTION,
          "Node can't start an app with these --options: " + said.lines().findFirst().orElse(""),
          "Name flags that this Node has, such as --options max-old-space-size=4096.");
    }
    if (!scriptRan) {
      throw new NotRunnable(said.lines().findFirst().orElse("exit status " + status));
    }
    throw new Failure(
        DiagnosticId.COMPILE_FAILED,
        "Node failed while making code caches: "
            + said.lines()
                .filter(line -> line.contains("rror"))
                .findFirst()
                .orElse("exit status " + status),
        "Check the free memory and the temporary folder, or build with --no-bytecode.");
  }

  @Override
  public void close() {
    process.destroyForcibly();
    removeFolder();
  }

  private void removeFolder() {
    Stream.of("compile.cjs", "jobs", "caches", "log", "")
        .forEach(name -> folder.resolve(name).toFile().delete());
  }
}
