package jpkg.internal.release;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.ReleaseFormat;
import org.jspecify.annotations.Nullable;

/** A formula for a tap, which installs from the release's archives. */
final class Homebrew {
  private static final String LICENSE_ID = "[A-Za-z0-9][\\w.+-]*";

  private Homebrew() {}

  static Artifact of(Edition edition, Downloads downloads) {
    var format = ReleaseFormat.HOMEBREW;
    List<Platform> platforms = edition.platformsFor(format, Platform.Os.MACOS, Platform.Os.LINUX);
    String name = edition.name().toLowerCase(Locale.ROOT);
    Edition.requireName(name, "[a-z].*[a-z0-9+]|[a-z]", format, "starts with a letter");
    return Artifact.text(
        name + ".rb",
        format.toString(),
        null,
        shelf ->
            Texts.template(
                "formula.rb.txt",
                Map.of(
                    "CLASS", className(name),
                    "DESCRIPTION", Texts.ruby(edition.description()),
                    "HOMEPAGE", Texts.ruby(downloads.homepage(edition)),
                    "VERSION", Texts.ruby(edition.version()),
                    "LICENSE", license(edition.metadata().license()),
                    "SOURCES", sources(edition, platforms, downloads, shelf),
                    "PROGRAM", Texts.ruby(edition.product().commands().get(0)),
                    "LINKS",
                        links(edition)
                            + (edition.manuals().isEmpty()
                                ? ""
                                : "\n    man.install Dir[\"man/*\"]"))));
  }

  /** The class that Homebrew looks for in a file of this name. */
  private static String className(String name) {
    return Pattern.compile("(?:^|[-_.]+)([a-z0-9])")
        .matcher(name)
        .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT))
        .replace('+', 'x')
        .replaceAll("\\W", "");
  }

  private static String license(@Nullable String declared) {
    String bare = declared == null ? "" : declared.replaceAll("^\\((.*)\\)$", "$1");
    for (var join : Map.of(" OR ", "any_of", " AND ", "all_of").entrySet()) {
      if (bare.matches(LICENSE_ID + "(" + join.getKey() + LICENSE_ID + ")+")) {
        return join.getValue() + ": [\"" + bare.replace(join.getKey(), "\", \"") + "\"]";
      }
    }
    boolean isId = bare.matches(LICENSE_ID) && !bare.equals("UNLICENSED");
    return isId ? Texts.ruby(bare) : ":cannot_represent";
  }

  private static String sources(
      Edition edition, List<Platform> platforms, Downloads downloads, Shelf shelf) {
    var systems = new TreeMap<Platform.Os, String>();
    for (Platform platform : platforms) {
      String file = edition.download(platform);
      String source =
          ("    on_" + (platform.arch() == Platform.Arch.X64 ? "intel" : "arm") + " do\n")
              + ("      url " + Texts.ruby(downloads.of(file)) + "\n")
              + ("      sha256 " + Texts.ruby(shelf.sha256(file)) + "\n")
              + "    end\n";
      systems.merge(platform.os(), source, String::concat);
    }
    var blocks = new StringJoiner("\n");
    systems.forEach(
        (os, sources) -> blocks.add("  on_" + os.token() + " do\n" + sources + "  end\n"));
    return blocks.toString();
  }

  private static String links(Edition edition) {
    String program = Texts.ruby(edition.product().commands().get(0));
    return edition.otherCommands().stream()
        .map(command -> "\n    bin.install_symlink " + program + " => " + Texts.ruby(command))
        .collect(Collectors.joining());
  }
}
