package jpkg.internal.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The record of a cache entry's files, by which damage is noticed. A file with its recorded size
 * and time is trusted unread. One with another time, as in a cache that was copied, is read.
 *
 * <p>It is stored as a line for each file, "crc size time mode path", and then a closing line.
 */
final class Seal {
  private static final String END = "end";

  private Seal() {}

  static void write(Path files, Path seal) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> walk = Files.walk(files)) {
      for (Path file : walk.sorted().toList()) {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          lines.add(Digests.crc32(file) + " " + stamp(file) + " " + files.relativize(file));
        }
      }
    }
    lines.add(END);
    Files.write(seal, lines);
  }

  static boolean holds(Path files, Path seal) {
    try {
      List<String> lines = Files.readAllLines(seal);
      List<String> renewed = new ArrayList<>();
      for (String line : lines) {
        String[] fields = line.split(" ", 5);
        if (fields.length < 5) {
          renewed.add(END);
          break;
        }
        Path file = files.resolve(fields[4]);
        String now = fields[0] + " " + stamp(file) + " " + fields[4];
        boolean lostMode = fields[3].equals("x") && !Files.isExecutable(file);
        if (!now.equals(line) && (lostMode || !Digests.crc32(file).equals(fields[0]))) {
          return false;
        }
        renewed.add(now);
      }
      boolean complete = !lines.isEmpty() && lines.indexOf(END) == renewed.size() - 1;
      if (complete && !renewed.equals(lines) && Files.isWritable(seal.resolveSibling("."))) {
        Path next = Files.write(seal.resolveSibling("seal." + System.nanoTime()), renewed);
        Files.move(next, seal, StandardCopyOption.ATOMIC_MOVE);
      }
      return complete;
    } catch (IOException | IllegalArgumentException damaged) {
      return false;
    }
  }

  private static String stamp(Path file) throws IOException {
    var attributes = Files.readAttributes(file, BasicFileAttributes.class);
    return attributes.size()
        + " "
        + attributes.lastModifiedTime().toMillis()
        + (Files.isExecutable(file) ? " x" : " -");
  }
}
