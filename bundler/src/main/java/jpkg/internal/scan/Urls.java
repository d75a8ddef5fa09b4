package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import jpkg.internal.vfs.SlashPaths;

/** Relative URLs, as ES modules name files. */
public final class Urls {
  private Urls() {}

  /** The file path that a relative URL stands for, without its query and fragment. */
  public static String path(String url) {
    int end = 0;
    while (end < url.length() && url.charAt(end) != '?' && url.charAt(end) != '#') {
      end++;
    }
    String path = SlashPaths.ofWritten(url.substring(0, end));
    try {
      return path.contains("%") ? URLDecoder.decode(path.replace("+", "%2B"), UTF_8) : path;
    } catch (IllegalArgumentException malformed) {
      return path;
    }
  }
}
