package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import jpkg.internal.vfs.Content;

/**
 * One entry of an archive.
 *
 * @param name with a slash at its end for a folder
 * @param mode with the bits that tell its kind
 * @param link where it leads, or nothing if it is no link
 * @param owner the number of its user and its group
 */
record Packed(String name, int mode, Content content, String link, int owner) {
  /** The time of every entry, so that archives repeat as executables do. */
  static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  static final long TIME_MILLIS = TIME.toInstant(ZoneOffset.UTC).toEpochMilli();

  private static final Content NOTHING = Content.of(new byte[0]);

  static Packed file(String name, Content content) {
    return new Packed(name, 0100644, content, "", 0);
  }

  static Packed text(String name, String text) {
    return file(name, Content.of(text.getBytes(UTF_8)));
  }

  static Packed program(String name, Content content) {
    return new Packed(name, 0100755, content, "", 0);
  }

  static Packed link(String name, String target) {
    return new Packed(name, 0120777, NOTHING, target, 0);
  }

  static Packed folder(String name, int owner) {
    return new Packed(name + "/", 040755, NOTHING, "", owner);
  }

  /** The same entries, in a folder. */
  static List<Packed> under(String folder, List<Packed> entries) {
    return entries.stream()
        .map(it -> new Packed(folder + "/" + it.name, it.mode, it.content, it.link, it.owner))
        .toList();
  }
}
