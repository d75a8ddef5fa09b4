package jpkg.internal.pipeline;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.vfs.FileChangedException;

/** Puts exceptions into words. */
public final class Explanations {
  private Explanations() {}

  /** What to tell the user; nothing if the failure is a bug in jpkg. */
  public static List<Finding> explain(Throwable failure) {
    if (failure instanceof Failure known) {
      return known.diagnostics();
    }
    if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return explain(unchecked.getCause());
    }
    if (failure instanceof IOException && Thread.currentThread().isInterrupted()) {
      return List.of(Finding.error(DiagnosticId.INTERRUPTED, "jpkg was interrupted", ""));
    }
    if (failure instanceof IOException io) {
      return List.of(describe(io));
    }
    if (failure instanceof InvalidPathException path) {
      Finding error =
          FileNameEncoding.isUnicode()
              ? Finding.error(DiagnosticId.BAD_PATH, "this is not a path: " + path.getReason(), "")
              : FileNameEncoding.error();
      return List.of(error.at(path.getInput()));
    }
    if (failure instanceof LinkageError && failure.toString().contains("zstd")) {
      return List.of(
          Finding.error(
              DiagnosticId.NO_ZSTD,
              "zstd can't be loaded on this machine",
              "Use --compress gzip, or a machine that jpkg supports."));
    }
    // A parallel stream throws a copy of another thread's error, without its message.
    if (failure instanceof LinkageError && failure.getCause() != null) {
      return explain(failure.getCause());
    }
    if (failure instanceof OutOfMemoryError) {
      return List.of(
          Finding.error(
              DiagnosticId.OUT_OF_MEMORY,
              "Java ran out of memory",
              "Give it more, as in JPKG_JAVA_OPTIONS=-Xmx4g."));
    }
    return List.of();
  }

  private static Finding describe(IOException failure) {
    if (!(failure instanceof FileSystemException named) || named.getFile() == null) {
      return byReason(Objects.toString(failure.getMessage(), failure.getClass().getSimpleName()));
    }
    Finding error;
    if (named instanceof FileChangedException) {
      error =
          Finding.error(
              DiagnosticId.FILE_CHANGED,
              "the file changed during the build",
              "Build again when nothing writes to it, or keep it from shipping.");
    } else if (named instanceof NoSuchFileException) {
      error = Finding.error(DiagnosticId.NO_SUCH_FILE, "no such file or folder", "");
    } else if (named instanceof AccessDeniedException) {
      error =
          Finding.error(
              DiagnosticId.ACCESS_DENIED, "permission denied", "Check its owner and mode.");
    } else {
      error = byReason(Objects.toString(named.getReason(), named.getClass().getSimpleName()));
    }
    return error.at(named.getFile());
  }

  /** Java gives the system's words for an error, and not its number. */
  private static Finding byReason(String reason) {
    return reason.matches("(?is).*(no space left|not enough space|quota exceeded).*")
        ? Finding.error(
            DiagnosticId.DISK_FULL, reason, "Free some space on that disk, and build again.")
        : Finding.error(DiagnosticId.IO_ERROR, reason, "");
  }
}
