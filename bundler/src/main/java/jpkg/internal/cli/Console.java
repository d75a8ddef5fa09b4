package jpkg.internal.cli;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;

/** All that a command knows of its process. */
final class Console {
  /** ANSI's codes. */
  enum Colour {
    RED("1;31"),
    YELLOW("1;33"),
    CYAN("1;36");

    private final String code;

    Colour(String code) {
      this.code = code;
    }
  }

  private final OutputStream rawOut;
  private final OutputStream rawErr;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Path folder;
  private final Map<String, String> environment;
  private final boolean terminal;

  /** {@code terminal} says whether standard error is one. */
  Console(
      OutputStream out,
      OutputStream err,
      Path folder,
      Map<String, String> environment,
      boolean terminal) {
    this.rawOut = out;
    this.rawErr = err;
    this.out = new PrintWriter(out, false, StandardCharsets.UTF_8);
    this.err = new PrintWriter(err, true, StandardCharsets.UTF_8);
    this.folder = folder;
    this.environment = environment;
    this.terminal = terminal && !"dumb".equals(environment.get("TERM"));
  }

  /** For results. {@link Main} flushes it. */
  PrintWriter out() {
    return out;
  }

  /** For progress and diagnostics. */
  PrintWriter err() {
    return err;
  }

  OutputStream rawOut() {
    return rawOut;
  }

  OutputStream rawErr() {
    return rawErr;
  }

  /** The current folder, absolute. */
  Path folder() {
    return folder;
  }

  BuildRequest request(Path input) {
    return BuildRequest.of(folder, input, Dialect.JPKG, environment);
  }

  Map<String, String> environment() {
    return environment;
  }

  boolean isTerminal() {
    return terminal;
  }

  /** Whether standard output is a terminal too. */
  boolean isInteractive() {
    return terminal && isAttached();
  }

  /** Whether standard input and output are a terminal. Java 22 to 24 claim that they always are. */
  @SuppressWarnings("SystemConsoleNull")
  static boolean isAttached() {
    int java = Runtime.version().feature();
    return (java < 22 || java > 24) && System.console() != null;
  }

  String paint(Colour colour, String text) {
    boolean wanted = terminal && environment.getOrDefault("NO_COLOR", "").isEmpty();
    return wanted ? "\u001b[" + colour.code + "m" + text + "\u001b[0m" : text;
  }

  /** A path from the current folder, if it lies under it. */
  String shorten(Object path) {
    String prefix = folder + folder.getFileSystem().getSeparator();
    String text = path.toString();
    return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
  }

  /** Keeps a file name or a message from moving the cursor or faking a line of its own. */
  static String printable(String text) {
    var shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) && c != '\t') {
        shown.append(c < 0x10 ? "\\x0" : "\\x").append(Integer.toHexString(c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }
}
