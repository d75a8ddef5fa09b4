package jpkg.internal.signing;

import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Tells in one line what a library's chain of exceptions says. */
final class Causes {
  private Causes() {}

  static String of(Throwable failure) {
    return of(failure, List.of());
  }

  /** The secrets are blanked, since a service or Java's HTTP client may quote what it refuses. */
  static String of(Throwable failure, List<String> secrets) {
    var line = new StringJoiner(": ");
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = Objects.toString(cause.getMessage(), "");
      for (String secret : secrets) {
        message = secret.isEmpty() ? message : message.replace(secret, "***");
      }
      message = oneLine(message);
      if (!line.toString().contains(message)) {
        line.add(cause instanceof UnknownHostException ? "there is no host " + message : message);
      }
    }
    return line.toString();
  }

  static String oneLine(String text) {
    return text.replaceAll("(?U)[\\s\\p{Cntrl}]+", " ").strip();
  }
}
