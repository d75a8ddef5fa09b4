package jpkg.internal.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.ProjectLocator;
import jpkg.internal.config.node.ProjectOptions;
import jpkg.internal.config.node.start.DeclaredOutputs;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.Project;
import jpkg.internal.walker.node.NodeWalker;
import jpkg.internal.walker.node.WalkOptions;

/** Small projects on the disk, a line a file. */
public final class Tree {
  /** It keeps the tester's own settings for git out. */
  private static final Map<String, String> GIT_ENVIRONMENT =
      Map.of("PATH", System.getenv("PATH"), "GIT_CONFIG_NOSYSTEM", "1");

  private Tree() {}

  /** Runs git in a folder, and gives what it printed. */
  public static String git(Path folder, String... arguments) {
    var builder = new ProcessBuilder("git").directory(folder.toFile()).redirectErrorStream(true);
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    builder.environment().putAll(GIT_ENVIRONMENT);
    try {
      Process git = builder.start();
      String output = new String(git.getInputStream().readAllBytes(), UTF_8);
      assertEquals(0, git.onExit().join().exitValue(), output);
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Lines are {@code path}, {@code path: text} with ⏎ for line ends, {@code link -> to} or {@code
   * folder/}.
   */
  public static Path write(Path root, String lines) {
    try {
      for (String line : lines.lines().toList()) {
        String[] file = line.split(": ", 2);
        String[] link = file[0].split(" -> ", 2);
        Path path = root.resolve(link[0]);
        Files.createDirectories(
            line.endsWith("/") && file.length + link.length == 2 ? path : path.getParent());
        if (link.length == 2) {
          Files.createSymbolicLink(path, Path.of(link[1]));
        } else if (!Files.isDirectory(path)) {
          Files.writeString(path, file.length == 2 ? file[1].replace('⏎', '\n') : "");
        }
      }
      return root;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static NodeApp walk(Path input, Path... outputs) {
    return walk(input, ProjectOptions.defaults(), outputs);
  }

  public static NodeApp walk(Path input, ProjectOptions options, Path... outputs) {
    try (OpenProject opened = ProjectLocator.open(input, options)) {
      BuildRequest request = BuildRequest.of(input, input, Dialect.JPKG, GIT_ENVIRONMENT);
      Project project =
          opened.started(
              request, new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream()));
      return new NodeWalker(project)
          .walk(WalkOptions.of(List.of(outputs), DeclaredOutputs.of(project), request));
    }
  }

  /** The shipped paths, with {@code -> target} after links and a slash after empty folders. */
  public static List<String> shipped(NodeApp app) {
    return app.shipment().files().stream()
        .map(
            file ->
                file.path()
                    + (file.body() instanceof ShippedFile.Link link
                        ? " -> " + link.target()
                        : file.body() instanceof ShippedFile.EmptyFolder ? "/" : ""))
        .toList();
  }

  public static ShippedFile file(NodeApp app, String path) {
    return app.shipment().files().stream()
        .filter(file -> file.path().equals(path))
        .findFirst()
        .orElseThrow();
  }

  public static String text(NodeApp app, String path) throws IOException {
    return new String(((ShippedFile.Data) file(app, path).body()).content().readAll(), UTF_8);
  }

  /** Each warning and error as {@code id file:line}. */
  public static List<String> problems(List<Finding> diagnostics) {
    return diagnostics.stream()
        .filter(found -> found.severity() != Finding.Severity.NOTE)
        .map(found -> found.id() + " " + found.file() + ":" + found.line())
        .toList();
  }

  /** The one error that a step fails with. */
  public static Finding failure(Runnable step) {
    var thrown = assertThrows(Failure.class, step::run);
    assertEquals(1, thrown.diagnostics().size(), thrown.getMessage());
    return thrown.diagnostics().get(0);
  }
}
