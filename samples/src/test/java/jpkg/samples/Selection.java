package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jpkg.samples.harness.Apps;

/** Which part of the corpus runs, and how: the system properties cases, nodes and flags. */
final class Selection {
  private static final List<String> DEFAULT_APPS =
      List.of("hello", "typescript", "eslint", "prettier", "marked", "figlet");
  private static final List<String> DEFAULT_TOOLS = List.of("uglify-js");

  private Selection() {}

  static List<String> probes() throws IOException {
    return select("probes", names("probes"));
  }

  /** The probes that also run in the other modes. */
  static List<String> probesInModes() throws IOException {
    return select("probes", List.of("through-a-shell", "worker-options"));
  }

  /** CI has no time for every probe once more, so {@code all} means only a sample. */
  static List<String> probesOnMusl() throws IOException {
    List<String> sample =
        List.of(
            "children-of-every-kind",
            "es-modules",
            "fork-and-exec-path",
            "fs-every-read",
            "spawn-packed-program",
            "sqlite-and-wasi",
            "through-a-shell",
            "workers");
    return words("cases", "", ",").contains("all") ? sample : select("probes", sample);
  }

  static List<String> apps() throws IOException {
    return select("apps", DEFAULT_APPS);
  }

  /** The larger tools install hundreds of megabytes, so {@code all} means only the default one. */
  static List<String> tools() throws IOException {
    return words("cases", "", ",").contains("all") ? DEFAULT_TOOLS : select("tools", DEFAULT_TOOLS);
  }

  static List<String> servers() throws IOException {
    List<String> cheap = List.of("express-classic", "fastify-notes");
    return words("cases", "", ",").contains("all") ? cheap : select("servers", cheap);
  }

  static List<String> appsToCheck() throws IOException {
    List<String> sample = List.of("prettier", "sharp");
    return words("cases", "", ",").contains("all") ? sample : select("apps", sample);
  }

  static List<String> serversToCheck() throws IOException {
    List<String> sample = List.of("express-classic");
    if (words("cases", "", ",").contains("all")) {
      return sample;
    }
    // Verdaccio's settings and plugin are in the case's home, which the check doesn't get.
    return select("servers", sample).stream().filter(name -> !name.equals("verdaccio")).toList();
  }

  static List<String> nodes(String byDefault) {
    return words("nodes", byDefault, ",");
  }

  static List<String> flags() {
    return words("flags", "", " ");
  }

  private static List<String> select(String kind, List<String> byDefault) throws IOException {
    List<String> wanted = words("cases", "", ",");
    if (wanted.isEmpty()) {
      return byDefault;
    }
    List<String> known = new ArrayList<>(List.of("all", "apps", "probes", "tools", "servers"));
    known.addAll(names("servers"));
    known.addAll(names("apps"));
    known.addAll(names("probes"));
    known.addAll(names("tools"));
    assertThat(wanted).as("-Dcases").isSubsetOf(known);
    boolean everyOne = wanted.contains("all") || wanted.contains(kind);
    return names(kind).stream().filter(name -> everyOne || wanted.contains(name)).toList();
  }

  private static List<String> names(String kind) throws IOException {
    try (Stream<Path> cases = Files.list(Apps.SAMPLES.resolve(kind))) {
      return cases
          .map(path -> path.getFileName().toString().replace(".txtar", ""))
          .sorted()
          .toList();
    }
  }

  private static List<String> words(String property, String byDefault, String separator) {
    return Stream.of(System.getProperty(property, byDefault).split(separator))
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
