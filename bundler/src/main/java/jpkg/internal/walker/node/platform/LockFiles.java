package jpkg.internal.walker.node.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.json.Json;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** Reads the releases that the lock files of npm, pnpm, Yarn and Bun record. */
final class LockFiles {
  private static final String MODULES = "node_modules/";
  private static final String NAME = "((?:@[^/@\\s]+/)?[^/@\\s\"']+)";
  private static final String VERSION = "(\\d+\\.\\d+\\.\\d+[\\p{Alnum}.+-]*)";

  private final List<Release> releases = new ArrayList<>();
  private final Pattern integrity = Pattern.compile("sha\\d+-[\\p{Alnum}+/]{27,}=*");

  private LockFiles() {}

  /** Reads those of the nearest folder that has any, which in a workspace is its root. */
  static List<Release> readNearest(Path start) throws IOException {
    var locks = new LockFiles();
    boolean found = false;
    for (Path folder = start; folder != null && !found; folder = folder.getParent()) {
      for (String name :
          List.of(
              "npm-shrinkwrap.json",
              "package-lock.json",
              "pnpm-lock.yaml",
              "yarn.lock",
              "bun.lock")) {
        if (Files.isRegularFile(folder.resolve(name))) {
          locks.read(folder.resolve(name), name);
          found = true;
        }
      }
    }
    return locks.releases;
  }

  private void read(Path file, String name) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    if (name.endsWith(".json")) {
      if (Json.parse(bytes, file.toString()) instanceof JsonObject lock) {
        readNpm(lock.get(lock.has("packages") ? "packages" : "dependencies"));
      }
      return;
    }
    String text = new String(bytes, UTF_8).replace("\r\n", "\n");
    switch (name) {
      case "pnpm-lock.yaml" -> readPnpm(text);
      case "yarn.lock" -> readYarn(text);
      default -> readBun(text);
    }
  }

  /** Version 1 nests its entries and records no platforms. Later ones list them by path. */
  private void readNpm(@Nullable JsonElement table) {
    if (!(table instanceof JsonObject entries)) {
      return;
    }
    for (Map.Entry<String, JsonElement> entry : entries.entrySet()) {
      if (entry.getValue() instanceof JsonObject object) {
        var fields = new PackageJson(object);
        String version = fields.version();
        String name = fields.name();
        int folder = entry.getKey().lastIndexOf(MODULES);
        if (name == null) {
          name = entry.getKey().substring(folder < 0 ? 0 : folder + MODULES.length());
        }
        if (version != null) {
          Restriction restriction = folder < 0 ? null : Restriction.of(fields);
          releases.add(new Release(name, version, fields.text("integrity"), restriction));
        }
        readNpm(object.get("dependencies"));
      }
    }
  }

  /** Keys are {@code name@version}, {@code /name@version} or {@code /name/version}, by age. */
  private void readPnpm(String text) {
    Pattern key = Pattern.compile(" {2}['\"]?/?" + NAME + "[@/]" + VERSION);
    for (String block : text.split("\n(?= {0,2}\\S)", -1)) {
      Matcher head = key.matcher(block);
      if (head.lookingAt() && block.contains("resolution:")) {
        var restriction =
            new Restriction(list(block, "os"), list(block, "cpu"), list(block, "libc"));
        releases.add(new Release(head.group(1), head.group(2), integrity(block), restriction));
      }
    }
  }

  /** Yarn 1 records no platforms. Later versions do, but their checksums are not of tarballs. */
  private void readYarn(String text) {
    Pattern key = Pattern.compile("\"?" + NAME + "@(?:npm:" + NAME + "@)?");
    Pattern version = Pattern.compile("\n {2}version:? \"?" + VERSION);
    for (String block : text.split("\n(?=\\S)", -1)) {
      Matcher head = key.matcher(block);
      Matcher locked = version.matcher(block);
      if (head.lookingAt() && locked.find()) {
        Restriction restriction =
            block.contains("\n  resolution:")
                ? new Restriction(
                    conditions(block, "os"), conditions(block, "cpu"), conditions(block, "libc"))
                : null;
        String name = head.group(head.group(2) != null ? 2 : 1);
        releases.add(new Release(name, locked.group(1), integrity(block), restriction));
      }
    }
  }

  /** Each package is a line: {@code "key": ["name@version", "", {"os": "linux"}, "sha512-…"],}. */
  private void readBun(String text) {
    Pattern key = Pattern.compile("\": \\[\"" + NAME + "@" + VERSION + "\"");
    for (String line : text.split("\n", -1)) {
      Matcher head = key.matcher(line);
      if (head.find()) {
        var restriction = new Restriction(list(line, "\"os\""), list(line, "\"cpu\""), List.of());
        releases.add(new Release(head.group(1), head.group(2), integrity(line), restriction));
      }
    }
  }

  private @Nullable String integrity(String block) {
    Matcher found = integrity.matcher(block);
    return found.find() ? found.group() : null;
  }

  /** The words after a key: in brackets, in quotes, or one to a line after hyphens. */
  private static List<String> list(String block, String key) {
    if (!block.contains(" " + key + ":")) {
      return List.of();
    }
    Matcher value =
        Pattern.compile(" " + key + ":(\\s*\\[[^]]*]| \"[^\"]*\"|(?:\\s+- .*)++)").matcher(block);
    return value.find() ? matches("(!?\\w+)", value.group(1)) : List.of();
  }

  private static List<String> conditions(String block, String key) {
    int line = block.indexOf("\n  conditions:");
    return line < 0
        ? List.of()
        : matches("(!?\\b" + key + "=\\w+)", block.substring(line)).stream()
            .map(condition -> condition.replace(key + "=", ""))
            .toList();
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
