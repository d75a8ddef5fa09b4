package jpkg.internal.model.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import org.jspecify.annotations.Nullable;

/**
 * The main section of a manifest. It is read as its author meant it, where Java would refuse it or
 * lose its last line.
 */
public final class JarManifest {
  public static final String PATH = "META-INF/MANIFEST.MF";

  /** Java reads no longer line, its end included. */
  private static final int LONGEST_LINE = 510;

  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private String otherSections = "";
  private @Nullable String flaw;

  private JarManifest() {}

  public static JarManifest empty() {
    return new JarManifest();
  }

  /** A fold may split a character, so lines are held as one char for each byte. */
  public static JarManifest parse(byte[] bytes, String jar) {
    var manifest = new JarManifest();
    String text = new String(bytes, ISO_8859_1);
    if (text.startsWith(BYTE_ORDER_MARK)) {
      manifest.flaw = "starts with a byte order mark";
      text = text.substring(BYTE_ORDER_MARK.length());
    }
    if (text.indexOf('\0') >= 0) {
      throw broken(jar, "is not UTF-8");
    }
    List<String> lines = text.lines().toList();
    int end = lines.contains("") ? lines.indexOf("") : lines.size();
    if (end == lines.size() && end > 0 && !text.endsWith("\n") && !text.endsWith("\r")) {
      manifest.flaw = "does not end its last line";
    }
    manifest.readHeaders(lines.subList(0, end), jar);
    if (end < lines.size()) {
      manifest.otherSections = String.join("\r\n", lines.subList(end + 1, lines.size())) + "\r\n";
    }
    return manifest;
  }

  private void readHeaders(List<String> lines, String jar) {
    Pattern header = Pattern.compile("([\\w-]{1,70}):( ?)(.*)", Pattern.DOTALL);
    String name = null;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.length() > LONGEST_LINE) {
        flaw = "has a line that is too long";
      }
      Matcher parts = header.matcher(line);
      if (name != null && line.startsWith(" ")) {
        values.merge(name, line.substring(1), String::concat);
      } else if (parts.matches()) {
        name = parts.group(1);
        values.put(name, parts.group(3));
        flaw = parts.group(2).isEmpty() ? "has no space after " + name + ":" : flaw;
      } else {
        throw broken(jar, "has no \"Name: value\" on line " + (i + 1));
      }
    }
  }

  /** The value without the spaces around it, unless that leaves nothing. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name))
        .map(value -> decode(value).strip())
        .filter(value -> !value.isEmpty());
  }

  public List<String> words(String name) {
    return get(name).map(value -> List.of(value.split("\\s+"))).orElse(List.of());
  }

  public boolean isMultiRelease() {
    return get("Multi-Release").orElse("").equalsIgnoreCase("true");
  }

  /** What keeps Java from reading it as it was meant, as a clause about the manifest. */
  public Optional<String> flaw() {
    return Optional.ofNullable(flaw);
  }

  /** The same manifest with no flaw. */
  public byte[] mended() throws IOException {
    var manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    values.forEach((name, value) -> manifest.getMainAttributes().putValue(name, decode(value)));
    var bytes = new ByteArrayOutputStream();
    manifest.write(bytes);
    bytes.write(otherSections.getBytes(ISO_8859_1));
    return bytes.toByteArray();
  }

  private static String decode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private static Failure broken(String jar, String why) {
    return new Failure(
        Finding.error(
                DiagnosticId.BAD_MANIFEST,
                "its " + PATH + " " + why,
                "Save it as UTF-8, with one space at the start of each line that continues another.")
            .at(jar));
  }
}
