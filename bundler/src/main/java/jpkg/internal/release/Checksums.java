package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A SHA256SUMS file, as {@code sha256sum --check} reads it. */
public final class Checksums {
  public static final String FILE_NAME = "SHA256SUMS";

  /** By file name as the line spells it. */
  private final SortedMap<String, String> lines = new TreeMap<>();

  /**
   * Starts from an earlier list, less the files that have gone, so that a release can be built one
   * target at a time.
   */
  public Checksums(Path earlier) throws IOException {
    if (!Files.isRegularFile(earlier)) {
      return;
    }
    var present = new HashSet<String>();
    try (var siblings = Files.newDirectoryStream(earlier.resolveSibling("."))) {
      siblings.forEach(sibling -> present.add(escapedName(sibling)));
    }
    var text = new String(Files.readAllBytes(earlier), UTF_8);
    var line = Pattern.compile("(?m)\\\\?\\p{XDigit}{64} [ *](.+)$").matcher(text);
    while (line.find()) {
      if (present.contains(line.group(1))) {
        lines.put(line.group(1), line.group());
      }
    }
  }

  public void put(Path file, byte[] sha256) {
    var name = escapedName(file);
    var escapeMark = name.contains("\\") ? "\\" : "";
    lines.put(name, escapeMark + HexFormat.of().formatHex(sha256) + "  " + name);
  }

  public byte[] toBytes() {
    return (String.join("\n", lines.values()) + "\n").getBytes(UTF_8);
  }

  private static String escapedName(Path file) {
    var name = String.valueOf(file.getFileName());
    return name.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
  }
}
