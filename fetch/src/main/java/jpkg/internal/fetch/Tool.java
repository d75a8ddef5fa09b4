package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/** Runs the user's own programs, with their output in a log. */
final class Tool {
  private Tool() {}

  /** Finds a program on PATH, or fails with this advice. */
  static String find(String name, FetchSettings settings, String fix) {
    return settings
        .findProgram(name, ".exe", ".cmd")
        .orElseThrow(() -> new Failure(DiagnosticId.MISSING_TOOL, name + " is not on PATH", fix))
        .toString();
  }

  /** Returns whether the command succeeded. */
  static boolean run(List<String> command, Path folder, Map<String, String> environment, Path log)
      throws IOException {
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      Files.writeString(log, ErrorText.describe(e));
      return false;
    }
    try {
      process.getOutputStream().close();
      return process.waitFor() == 0;
    } catch (InterruptedException e) {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  /** The log's lines that are not blank. */
  static List<String> lines(Path log) throws IOException {
    List<String> lines =
        new ArrayList<>(new String(Files.readAllBytes(log), UTF_8).lines().toList());
    lines.removeIf(String::isBlank);
    return lines;
  }
}
