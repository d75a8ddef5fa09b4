package jpkg.internal.walker.node.packages.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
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
  private static final String YARN_KEY = NAME + "@(?:npm:" + NAME + "@)?";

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
    if (name.equals("bun.lock")) {
      readBun(text);
    } else if (name.equals("pnpm-lock.yaml")) {
      YamlMap.parse(text, file).forEach(this::readPnpm);
    } else if (text.contains("__metadata:")) {
      YamlMap.parse(text, file).forEach(this::readYarn);
    } else {
      readYarn1(text);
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
          PlatformRestriction restriction = folder < 0 ? null : PlatformRestriction.of(fields);
          releases.add(new Release(name, version, fields.text("integrity"), restriction));
        }
        readNpm(object.get("dependencies"));
      }
    }
  }

  /** Keys are {@code name@version}, {@code /name@version} or {@code /name/version}, by age. */
  private void readPnpm(YamlMap lock) {
    Pattern key = Pattern.compile("/?" + NAME + "[@/]" + VERSION);
    YamlMap packages = lock.map("packages");
    for (String id : packages.keys()) {
      Matcher head = key.matcher(id);
      YamlMap entry = packages.map(id);
      if (head.lookingAt()) {
        var restriction =
            new PlatformRestriction(entry.list("os"), entry.list("cpu"), entry.list("libc"));
        String sum = integrity(entry.map("resolution").text("integrity"));
        releases.add(new Release(head.group(1), head.group(2), sum, restriction));
      }
    }
  }

  /** Its checksums are not those of tarballs. */
  private void readYarn(YamlMap lock) {
    Pattern key = Pattern.compile(YARN_KEY);
    for (String id : lock.keys()) {
      Matcher head = key.matcher(id);
      String version = lock.map(id).text("version");
      if (head.lookingAt() && !version.isEmpty()) {
        String when = lock.map(id).text("conditions");
        var restriction =
            new PlatformRestriction(
                conditions(when, "os"), conditions(when, "cpu"), conditions(when, "libc"));
        releases.add(new Release(yarnName(head), version, null, restriction));
      }
    }
  }

  /** Yarn 1 has a format of its own, and records no platforms. */
  private void readYarn1(String text) {
    Pattern key = Pattern.compile("\"?" + YARN_KEY);
    Pattern version = Pattern.compile("\n {2}version \"?" + VERSION);
    for (String block : text.split("\n(?=\\S)", -1)) {
      Matcher head = key.matcher(block);
      Matcher locked = version.matcher(block);
      if (head.lookingAt() && locked.find()) {
        releases.add(new Release(yarnName(head), locked.group(1), integrity(block), null));
      }
    }
  }

  private static String yarnName(Matcher key) {
    return key.group(key.group(2) != null ? 2 : 1);
  }

  /** Each package is a line: {@code "key": ["name@version", "", {"os": "linux"}, "sha512-…"],}. */
  private void readBun(String text) {
    Pattern key = Pattern.compile("\": \\[\"" + NAME + "@" + VERSION + "\"");
    for (String line : text.split("\n", -1)) {
      Matcher head = key.matcher(line);
      if (head.find()) {
        var restriction =
            new PlatformRestriction(list(line, "\"os\""), list(line, "\"cpu\""), List.of());
        releases.add(new Release(head.group(1), head.group(2), integrity(line), restriction));
      }
    }
  }

  private @Nullable String integrity(String block) {
    Matcher found = integrity.matcher(block);
    return found.find() ? found.group() : null;
  }

  /** The words after a key, in brackets or in quotes. */
  private static List<String> list(String line, String key) {
    Matcher value = Pattern.compile(" " + key + ": (\\[[^]]*]|\"[^\"]*\")").matcher(line);
    return value.find() ? matches("!?\\w+", value.group(1)) : List.of();
  }

  private static List<String> conditions(String all, String key) {
    return matches("!?\\b" + key + "=\\w+", all).stream()
        .map(each -> each.replace(key + "=", ""))
        .toList();
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(MatchResult::group).toList();
  }
}
