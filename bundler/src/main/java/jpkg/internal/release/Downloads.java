package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Objects;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Where a release's files will be published.
 *
 * @param folder a URL in ASCII, with no slash at its end
 */
record Downloads(String folder) {
  /** What the flag says, or else the GitHub release of the app's repository. */
  static Downloads of(@Nullable String given, Edition edition) {
    if (given != null) {
      return new Downloads(webAddress("--download-url", given).replaceFirst("/+$", ""));
    }
    String project = edition.metadata().gitHubProject();
    if (project == null) {
      throw new Failure(
          DiagnosticId.MISSING_FIELD,
          "installers need to know where the archives will be, and the app names no GitHub"
              + " repository",
          "Give --download-url, or set \"repository\" in package.json.");
    }
    return new Downloads(project + "/releases/download/v" + escape(edition.version()));
  }

  /** The app's home page, or else its repository's, or else this folder. */
  String homepage(Edition edition) {
    String own = edition.metadata().homepage();
    return own != null
        ? own
        : Objects.requireNonNullElse(edition.metadata().gitHubProject(), folder);
  }

  String of(String fileName) {
    return folder + "/" + escape(fileName);
  }

  /** The URL in ASCII, if it is one that a path can be added to. */
  static String webAddress(String flag, String url) {
    try {
      var parsed = new URI(url);
      if (url.matches("(?i)https?://[^/?#]+[^?#]*")) {
        return parsed.toASCIIString();
      }
    } catch (URISyntaxException e) {
      // The same message serves.
    }
    throw Failure.usage(
        flag + " can't be \"" + url + "\"",
        "Give an https:// or http:// address with no query, and write a space as %20.");
  }

  private static String escape(String name) {
    return URLEncoder.encode(name, UTF_8);
  }
}
