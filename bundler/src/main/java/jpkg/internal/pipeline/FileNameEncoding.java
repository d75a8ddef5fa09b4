package jpkg.internal.pipeline;

import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;

/** On Linux, Java reads file names in the locale's encoding, and no flag changes that. */
public final class FileNameEncoding {
  private FileNameEncoding() {}

  static boolean isUnicode() {
    return System.getProperty("os.name", "").startsWith("Windows") || name().equals("UTF-8");
  }

  /** Whether a failure is about a name that Java could not decode in this locale. */
  static boolean explains(Finding failure) {
    return isMisread(failure.file() + failure.cause());
  }

  /** Refuses text from the system, such as arguments, that Java could not decode. */
  public static void requireReadable(String text) {
    if (isMisread(text)) {
      throw new Failure(error());
    }
  }

  private static boolean isMisread(String text) {
    return !isUnicode() && text.indexOf('\uFFFD') >= 0;
  }

  static Finding error() {
    return Finding.error(
        DiagnosticId.LOCALE_NOT_UTF8,
        "a file name is not ASCII, and Java was started in a locale whose encoding is " + name(),
        "Set LC_ALL=C.UTF-8, or use the jpkg launcher, which does.");
  }

  private static String name() {
    return System.getProperty("sun.jnu.encoding", "UTF-8");
  }
}
