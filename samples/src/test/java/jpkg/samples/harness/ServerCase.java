package jpkg.samples.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.GsonBuilder;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** A server of the corpus. Packaged, it must answer as {@code npm start} does in its checkout. */
public final class ServerCase {
  /** {@code case.json}; docs/testing.md gives the format. */
  private static final class ServerSpec {
    List<Visitor.Question> requests = List.of();
    List<Visitor.Question> afterRestart = List.of();
    String start = "npm start --";
    List<String> args = List.of();
    String folder = "";
    List<String> flags = List.of();
    List<String> writes = List.of();
    List<String> neverShips = List.of();
    double maxPayloadMb;
  }

  private static final Map<String, String> QUIET =
      Map.of(
          "NEXT_TELEMETRY_DISABLED", "1",
          "NUXT_TELEMETRY_DISABLED", "1",
          "ASTRO_TELEMETRY_DISABLED", "1",
          "npm_config_update_notifier", "false",
          "npm_config_audit", "false");

  private final Path source;
  private final Path scratch;
  private final ServerSpec spec;

  public ServerCase(String name, Path scratch) throws IOException {
    this.source = Apps.SAMPLES.resolve("servers").resolve(name);
    this.scratch = scratch;
    spec =
        new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .create()
            .fromJson(Files.readString(source.resolve("case.json")), ServerSpec.class);
  }

  /** Builds for a target of this machine, and fails the test on any difference from plain Node. */
  public void check(String target, List<String> flags) throws IOException {
    Path checkout = Trees.copy(built(), scratch.resolve("checkout"));
    Path app = checkout.resolve(spec.folder);
    Path executable = Jpkg.build(app, target, scratch.resolve("server"), spec.flags, flags);
    checkContents(executable, target);

    dropPrivateFiles(checkout);
    Map<String, String> expected =
        observe(
            app,
            sandbox ->
                sandbox
                    .command(Path.of("/bin/sh"), "-c", spec.start + " \"$@\"", "start")
                    .env("PATH", pathWith(target)));
    Trees.delete(checkout);
    Path home = Files.createDirectories(scratch.resolve("home"));
    assertThat(observe(home, sandbox -> sandbox.command(executable)))
        .containsExactlyEntriesOf(expected);
  }

  /** Runs {@code jpkg check} on the case's GET requests, with the developer's files in place. */
  public Result runJpkgCheck() throws IOException {
    Path app = Trees.copy(built(), scratch.resolve("checkout")).resolve(spec.folder);
    Path executable = Jpkg.build(app, "host", scratch.resolve("server"), spec.flags);
    // The developer's databases are mere markers, which no server can open.
    for (String name : spec.writes) {
      if (name.matches(".*\\.(db|sqlite3?)")) {
        Files.deleteIfExists(app.resolve(name));
      }
    }
    Command check = Jpkg.command("check", executable, app).env(QUIET);
    Stream.concat(spec.requests.stream(), spec.afterRestart.stream())
        .filter(question -> question.method.equals("GET"))
        .forEach(question -> check.args("--get", question.path));
    return check.args("--", spec.args).run();
  }

  /** The checkout, installed and built. It is kept until the case changes. */
  private Path built() throws IOException {
    Path app = source.resolve("app");
    var contents = new ByteArrayOutputStream();
    for (Path file : Trees.list(app)) {
      contents.write(app.relativize(file).toString().getBytes(UTF_8));
      contents.write(Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0]);
    }
    return TestCache.folder(
        "server-" + UUID.nameUUIDFromBytes(contents.toByteArray()),
        (files, unused) -> {
          layOut(app, files);
          for (String step : List.of("ci", "run build --if-present")) {
            Command.of("npm", step.split(" "))
                .in(files)
                .env(QUIET)
                .env("PATH", pathWith("host"))
                .run()
                .succeeded();
          }
        });
  }

  private static String pathWith(String target) {
    return StockNode.binary(target).getParent() + File.pathSeparator + System.getenv("PATH");
  }

  /** A case keeps these two without their dots, so that git leaves its files alone. */
  private static void layOut(Path from, Path to) throws IOException {
    for (Path file : Files.exists(from) ? Trees.list(from) : List.<Path>of()) {
      if (Files.isRegularFile(file)) {
        Path copy =
            to.resolve(
                from.relativize(file).toString().replaceFirst("(?<![^/])(gitignore|env)$", ".$1"));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  private void checkContents(Path executable, String target) throws IOException {
    String packed = Files.readString(executable, ISO_8859_1);
    assertThat(spec.neverShips).as("private markers").noneMatch(packed::contains);
    if (spec.maxPayloadMb > 0) {
      Path hello = Jpkg.build(Apps.SAMPLES.resolve("hello"), target, scratch.resolve("hello"));
      assertThat((Files.size(executable) - Files.size(hello)) / 1e6)
          .as("the payload in MB")
          .isLessThanOrEqualTo(spec.maxPayloadMb);
    }
  }

  /** Makes the checkout a fresh deployment: none of the developer's files, and no stale pages. */
  private void dropPrivateFiles(Path checkout) throws IOException {
    var unseen = new HashSet<>(spec.neverShips);
    for (Path file : Trees.list(checkout)) {
      if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
          && !checkout.relativize(file).toString().contains("node_modules")) {
        String text = Files.readString(file, ISO_8859_1);
        Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        if (spec.neverShips.stream().anyMatch(text::contains)) {
          unseen.removeIf(text::contains);
          Files.delete(file);
        }
      }
    }
    assertThat(unseen).as("markers that no file of the case holds").isEmpty();
  }

  /** Starts the server twice in one folder, each time for a new user. */
  private Map<String, String> observe(Path folder, Function<Sandbox, Command> server)
      throws IOException {
    layOut(source.resolve("home"), folder);
    var answers = new LinkedHashMap<String, String>();
    for (List<Visitor.Question> questions : List.of(spec.requests, spec.afterRestart)) {
      var sandbox = new Sandbox(Files.createTempDirectory(scratch, "user"), folder);
      try (var visitor = new Visitor(server.apply(sandbox).args(spec.args).env(QUIET))) {
        for (Visitor.Question question : questions) {
          visitor
              .ask(question)
              .forEach((path, answer) -> answers.put(answers.size() + " " + path, answer));
        }
        assertThat(visitor.serverOutput()).doesNotContain("EROFS", "EACCES");
      }
    }
    assertThat(spec.writes).allSatisfy(name -> assertThat(folder.resolve(name)).isRegularFile());
    return answers;
  }
}
