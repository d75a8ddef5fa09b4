package jpkg.samples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A tree of files as one text. Each starts with a line {@code -- path --}, {@code -- path
 * (executable) --} or {@code -- link -> target --}; what comes before the first is a comment.
 */
public final class Txtar {
  private static final Pattern HEADER =
      Pattern.compile("(?md)^-- (.+?)(?: -> (.+)|( \\(executable\\)))? --\n");

  private Txtar() {}

  /** Writes the tree into {@code folder}, which it returns. */
  public static Path write(Path folder, String text) throws IOException {
    List<MatchResult> headers = HEADER.matcher(text).results().toList();
    for (int i = 0; i < headers.size(); i++) {
      MatchResult header = headers.get(i);
      Path file = folder.resolve(header.group(1));
      Files.createDirectories(file.getParent());
      if (header.group(2) != null) {
        Files.createSymbolicLink(file, Path.of(header.group(2)));
        continue;
      }
      int end = i + 1 < headers.size() ? headers.get(i + 1).start() : text.length();
      Files.writeString(file, text.substring(header.end(), end));
      String mode = header.group(3) != null ? "rwxr-xr-x" : "rw-r--r--";
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    }
    return folder;
  }
}
