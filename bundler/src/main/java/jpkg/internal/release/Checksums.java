package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A SHA256SUMS file, as {@code sha256sum --check} reads it. */
public final class Checksums {
  public static final String FILE_NAME = "SHA256SUMS";

  private Checksums() {}

  /**
   * Lists these files.
   *
   * @param earlier a list whose lines stay, but for the files that have gone, so that targets can
   *     be built one at a time
   */
  public static Artifact of(List<Artifact> files, @Nullable Path earlier) {
    List<String> names = files.stream().map(Artifact::name).toList();
    return new Artifact(
        FILE_NAME,
        "checksums",
        null,
        (shelf, out) -> {
          SortedMap<String, String> lines = stillTrue(earlier);
          for (String name : names) {
            String spelled = escaped(name);
            lines.put(
                spelled, (spelled.equals(name) ? "" : "\\") + shelf.sha256(name) + "  " + spelled);
          }
          out.write((String.join("\n", lines.values()) + "\n").getBytes(UTF_8));
        });
  }

  /** By file name as the line spells it. */
  private static SortedMap<String, String> stillTrue(@Nullable Path earlier) throws IOException {
    var lines = new TreeMap<String, String>();
    if (earlier == null || !Files.isRegularFile(earlier)) {
      return lines;
    }
    var present = new HashSet<String>();
    try (var siblings = Files.newDirectoryStream(earlier.resolveSibling("."))) {
      siblings.forEach(sibling -> present.add(escaped(String.valueOf(sibling.getFileName()))));
    }
    var text = new String(Files.readAllBytes(earlier), UTF_8);
    var line = Pattern.compile("(?m)\\\\?\\p{XDigit}{64} [ *](.+)$").matcher(text);
    while (line.find()) {
      if (present.contains(line.group(1))) {
        lines.put(line.group(1), line.group());
      }
    }
    return lines;
  }

  private static String escaped(String name) {
    return name.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
  }
}
