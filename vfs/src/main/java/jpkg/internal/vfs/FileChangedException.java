package jpkg.internal.vfs;

import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** A file is no longer what it was when it was chosen. */
public final class FileChangedException extends FileSystemException {
  private static final long serialVersionUID = 1;

  FileChangedException(Path file) {
    super(file.toString(), null, "it changed during the build");
  }
}
