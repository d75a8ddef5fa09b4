package jpkg.internal.pipeline.check;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Turns what a run put out into text that is the same wherever the app's files lay. */
final class Texts {
  private static final int LARGEST = 8 << 20;

  /** A stack trace's frames, also as HTML and JSON have them. An executable adds its own. */
  private static final Pattern FRAME =
      Pattern.compile(
          "\\n(?:\\e\\[\\d+m)* {2,}+(?:\\e\\[\\d+m)*at .*(?::\\d+:\\d+|<anonymous>|index \\d+)(?:\\)|\\e\\[\\d+m)*"
              + "|(?:<br>(?: |&nbsp;)++|\\\\n {4})at [^<\"\\\\\\n]*+(?:<anonymous>\\)?[^<\"\\\\\\n]*+)?");

  /** Above an uncaught error, Node quotes the line of its own that threw it. */
  private static final Pattern QUOTED_LINE = Pattern.compile("(?m)^node:.*:\\d+\\n.*\\n *\\^+\\n+");

  /** In the order in which they are made. */
  private final Map<String, String> replacements = new LinkedHashMap<>();

  /**
   * @param program the Node or the executable that ran
   * @param mounts the paths by which the run may have known the subject's root
   */
  Texts(Subject subject, Scratch scratch, Path workingFolder, Path program, List<Path> mounts) {
    Path root = subject.root();
    Path copy = scratch.copyOf(root);
    replacements.put(program.toString(), "node");
    for (Path mount : mounts) {
      if (mount.getRoot().equals(workingFolder.getRoot()) && !mount.equals(copy)) {
        String way = workingFolder.relativize(copy).toString();
        replacements.put(
            workingFolder.relativize(mount) + File.separator,
            way.isEmpty() ? "" : way + File.separator);
      }
    }
    for (Path mount : Stream.concat(mounts.stream(), Stream.of(copy)).toList()) {
      replacements.put(urlOf(mount), urlOf(root));
      replacements.put(mount.toString(), root.toString());
      replacements.put(
          mount.toString().replace("\\", "\\\\"), root.toString().replace("\\", "\\\\"));
    }
    replacements.put(scratch.copyOf(root.getRoot()) + File.separator, root.getRoot().toString());
  }

  private static String urlOf(Path folder) {
    return folder.toUri().toASCIIString().replaceFirst("/$", "");
  }

  /** A file's text or, if it is binary or huge, a line that stands for it. */
  static String of(Path file) throws IOException {
    if (Files.size(file) <= LARGEST) {
      try {
        String text = Files.readString(file);
        if (text.indexOf('\0') < 0) {
          return text;
        }
      } catch (CharacterCodingException binary) {
        // Its checksum stands for it.
      }
    }
    try (var bytes = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
      long size = bytes.transferTo(OutputStream.nullOutputStream());
      return "(%d bytes with the checksum %08x)".formatted(size, bytes.getChecksum().getValue());
    }
  }

  String normalize(String text) {
    String normal = QUOTED_LINE.matcher(FRAME.matcher(text).replaceAll("")).replaceAll("");
    for (Map.Entry<String, String> each : replacements.entrySet()) {
      normal = normal.replace(each.getKey(), each.getValue());
    }
    return normal;
  }
}
