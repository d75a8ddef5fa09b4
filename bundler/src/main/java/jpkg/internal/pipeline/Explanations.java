package jpkg.internal.pipeline;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.internal.fetch.FetchException;
import jpkg.internal.vfs.FileChangedException;

/** Puts exceptions into words. */
public final class Explanations {
  private Explanations() {}

  /** What to tell the user; nothing if the failure is a bug in jpkg. */
  public static List<Diagnostic> explain(Throwable failure) {
    if (failure instanceof JpkgException known) {
      return known.diagnostics();
    }
    if (failure instanceof FetchException fetch) {
      return List.of(Diagnostic.error(fetch.id(), String.valueOf(fetch.getMessage()), fetch.fix()));
    }
    if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return explain(unchecked.getCause());
    }
    if (failure instanceof IOException && Thread.currentThread().isInterrupted()) {
      return List.of(Diagnostic.error("interrupted", "jpkg was interrupted", ""));
    }
    if (failure instanceof IOException io) {
      return List.of(describe(io));
    }
    if (failure instanceof InvalidPathException path) {
      Diagnostic error =
          FileNameEncoding.isUnicode()
              ? Diagnostic.error("bad-path", "this is not a path: " + path.getReason(), "")
              : FileNameEncoding.error();
      return List.of(error.at(path.getInput()));
    }
    if (failure instanceof OutOfMemoryError) {
      return List.of(
          Diagnostic.error(
              "out-of-memory",
              "Java ran out of memory",
              "Give it more, as in JPKG_JAVA_OPTIONS=-Xmx4g."));
    }
    return List.of();
  }

  private static Diagnostic describe(IOException failure) {
    if (!(failure instanceof FileSystemException named) || named.getFile() == null) {
      return byReason(Objects.toString(failure.getMessage(), failure.getClass().getSimpleName()));
    }
    Diagnostic error;
    if (named instanceof FileChangedException) {
      error =
          Diagnostic.error(
              "file-changed",
              "the file changed during the build",
              "Build again when nothing writes to it, or keep it from shipping.");
    } else if (named instanceof NoSuchFileException) {
      error = Diagnostic.error("no-such-file", "no such file or folder", "");
    } else if (named instanceof AccessDeniedException) {
      error = Diagnostic.error("access-denied", "permission denied", "Check its owner and mode.");
    } else {
      error = byReason(Objects.toString(named.getReason(), named.getClass().getSimpleName()));
    }
    return error.at(named.getFile());
  }

  /** Java gives the system's words for an error, and not its number. */
  private static Diagnostic byReason(String reason) {
    return reason.matches("(?is).*(no space left|not enough space|quota exceeded).*")
        ? Diagnostic.error("disk-full", reason, "Free some space on that disk, and build again.")
        : Diagnostic.error("io-error", reason, "");
  }
}
