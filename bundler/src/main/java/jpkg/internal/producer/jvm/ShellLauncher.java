package jpkg.internal.producer.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jpkg.internal.format.container.ShellContainer;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.jvm.Launch;
import jpkg.internal.model.jvm.RuntimeImage;
import jpkg.internal.vfs.Backpack;
import jpkg.internal.vfs.Content;

/** Linux and macOS: {@code launcher.sh}, then what is particular to the app, then the backpack. */
public final class ShellLauncher implements Launcher {
  private static final int DIGEST_LENGTH = 20;

  /** The script states its own size, so that number has a fixed width. */
  private static final int SIZE_WIDTH = 12;

  private static final int PATHS_IN_A_COMMAND = 500;

  @Override
  public Assembly.Producer producer(Launch launch) {
    return (backpack, file) -> {
      String before = functions() + "\njpkg_settings() {\n  script_size=";
      String after =
          "\n" + settings(launch, backpack) + "}\n" + files(launch, backpack) + start(launch);
      String size =
          Long.toString(ShellContainer.sizeWith((before + after).getBytes(UTF_8)) + SIZE_WIDTH);
      byte[] body =
          (before + size + " ".repeat(SIZE_WIDTH - size.length()) + after).getBytes(UTF_8);
      byte[] firstLines =
          ShellContainer.firstLines(body, HexFormat.of().parseHex(backpack.digest()));
      Content.concat(List.of(Content.of(firstLines), Content.of(body), backpack)).writeTo(file);
    };
  }

  private static String functions() throws IOException {
    try (var in = Objects.requireNonNull(ShellLauncher.class.getResourceAsStream("launcher.sh"))) {
      String script = new String(in.readAllBytes(), UTF_8);
      return script.substring(script.indexOf('\n') + 1);
    }
  }

  private static String settings(Launch launch, Backpack backpack) throws IOException {
    return ("  name=" + quote(launch.cacheName()))
        + (" digest=" + backpack.digest().substring(0, DIGEST_LENGTH))
        + (" pack_size=" + backpack.size())
        + (" pack_sum=" + Cksum.of(backpack))
        + (" listed_size=" + listedSizes(launch).values().stream().mapToLong(size -> size).sum())
        + (" runtime_place='" + place(launch.image().archive(), backpack) + "'\n");
  }

  private static String files(Launch launch, Backpack backpack) {
    var lines = new StringBuilder("jpkg_each_file() {\n");
    for (RuntimeImage.ImageFile member : launch.image().members()) {
      String test = member.executable() ? "-x" : "-f";
      lines.append(row(test, "runtime/" + member.path(), member.size()) + "\n");
    }
    launch
        .contents()
        .forEach(
            (path, content) ->
                lines.append(
                    row("-f", path, content.size()) + " " + backpack.offsetOf(content) + "\n"));
    lines.append("}\njpkg_list() {\n");
    List<String> listed = List.copyOf(listedSizes(launch).keySet());
    for (int i = 0; i < listed.size(); i += PATHS_IN_A_COMMAND) {
      List<String> some = listed.subList(i, Math.min(listed.size(), i + PATHS_IN_A_COMMAND));
      lines.append("  ls -ldnL " + quote(some) + "\n");
    }
    return lines + "}\n";
  }

  private static String row(String test, String path, long size) {
    return "  \"$1\" " + test + " " + quote(path) + " " + size;
  }

  /** The files whose sizes each start checks: all that {@code ls} shows in one line. */
  private static Map<String, Long> listedSizes(Launch launch) {
    var sizes = new TreeMap<String, Long>();
    launch
        .image()
        .members()
        .forEach(member -> sizes.put("runtime/" + member.path(), member.size()));
    launch.contents().forEach((path, content) -> sizes.put(path, content.size()));
    sizes.keySet().removeIf(path -> path.contains("\n"));
    return sizes;
  }

  private static String start(Launch launch) {
    String classPath =
        launch.classPath().stream()
            .map(path -> "\"$jpkg_files\"" + quote("/app/" + path))
            .collect(Collectors.joining(":"));
    String what =
        launch
            .mainClass()
            .map(main -> "-cp " + classPath + " " + quote(main))
            .orElse("-jar " + classPath);
    return """
        jpkg_dump_app() { jpkg_dump %1$s -cp %2$s "$@"; }
        jpkg_dump_runtime() { jpkg_dump %1$s; }
        jpkg_locale() { %3$s; }
        jpkg_files=$(jpkg_prepare) || exit
        jpkg_locale
        exec "$jpkg_files/runtime/bin/java" -XX:SharedArchiveFile="$jpkg_files/classes.jsa" %4$s %5$s "$@"
        exit
        """
        .formatted(
            quote(launch.archiveOptions()),
            classPath,
            needsUtf8(launch) ? "jpkg_use_utf8" : "jpkg_use_utf8_for \"$jpkg_files\"",
            quote(launch.options()),
            what);
  }

  /** Java takes this property from the locale alone, so the launcher makes it come true. */
  private static boolean needsUtf8(Launch launch) {
    var texts = new ArrayList<>(launch.options());
    texts.add(launch.app().mainClass());
    launch.app().shipment().files().forEach(file -> texts.add(file.path()));
    return texts.stream()
        .anyMatch(
            text ->
                text.equalsIgnoreCase("-Dsun.jnu.encoding=UTF-8")
                    || text.chars().anyMatch(c -> c > '~'));
  }

  private static String place(Content content, Backpack backpack) {
    return backpack.offsetOf(content) + " " + content.size();
  }

  private static String quote(List<String> words) {
    return words.stream().map(ShellLauncher::quote).collect(Collectors.joining(" "));
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
