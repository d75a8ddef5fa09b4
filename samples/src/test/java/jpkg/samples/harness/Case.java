package jpkg.samples.harness;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An app or a probe of the corpus, laid out in a folder. docs/testing.md gives the format. */
public final class Case {
  /** {@code case.json}. */
  private static final class Spec {
    @Nullable String entry;
    List<String> args = List.of();
    String stdin = "";
    Map<String, String> env = Map.of();
    List<String> outputs = List.of();
    int exit;
    List<String> flags = List.of();
    boolean windows = true;
    boolean pkg = true;
  }

  private static final Gson GSON = new Gson();

  private final Path folder;
  private final Spec spec;

  private Case(Path folder) throws IOException {
    Path file = folder.resolve("case.json");
    this.folder = folder;
    this.spec = Files.exists(file) ? GSON.fromJson(Files.readString(file), Spec.class) : new Spec();
  }

  /** Lays out {@code samples/apps/<name>}, with its packages installed. */
  public static Case app(String name, Path folder) throws IOException {
    return installed("apps/" + name, folder);
  }

  /** Lays out {@code samples/tools/<name>}, whose entry is in node_modules. */
  public static Case tool(String name, Path folder) throws IOException {
    return installed("tools/" + name, folder);
  }

  private static Case installed(String sample, Path folder) throws IOException {
    Trees.copy(Apps.SAMPLES.resolve(sample), folder);
    Trees.delete(folder.resolve("app"));
    Apps.install(sample + "/app", folder.resolve("app"));
    return new Case(folder);
  }

  /** Lays out a probe whose package has another name than "probe", also where it imports itself. */
  public static Case renamedProbe(String name, String packageName, Path folder) throws IOException {
    String text = Files.readString(Apps.SAMPLES.resolve("probes").resolve(name + ".txtar"));
    return of(text.replaceAll("(?<=['\"])probe(?=['\"/])", packageName), folder);
  }

  /** Lays out {@code samples/probes/<name>.txtar}. */
  public static Case probe(String name, Path folder) throws IOException {
    return of(Files.readString(Apps.SAMPLES.resolve("probes").resolve(name + ".txtar")), folder);
  }

  /** Lays out a probe that is given as text. */
  public static Case of(String txtar, Path folder) throws IOException {
    return new Case(Txtar.write(folder, txtar));
  }

  public Path app() {
    return folder.resolve("app");
  }

  /** What jpkg is asked to build. */
  public Path buildInput() {
    return spec.entry == null ? app() : app().resolve(spec.entry);
  }

  public List<String> buildFlags() {
    return spec.flags;
  }

  /** The script that plain Node runs. */
  public Path entry() throws IOException {
    if (spec.entry != null) {
      return buildInput();
    }
    String manifest = Files.readString(app().resolve("package.json"));
    JsonElement bin = GSON.fromJson(manifest, JsonObject.class).get("bin");
    if (bin.isJsonObject()) {
      bin = bin.getAsJsonObject().asMap().values().iterator().next();
    }
    return app().resolve(bin.getAsString());
  }

  public int expectedExit() {
    return spec.exit;
  }

  public boolean appliesOnWindows() {
    return spec.windows;
  }

  public boolean appliesIn(Mode mode) {
    return mode != Mode.PKG || spec.pkg;
  }

  /** Renames the app's folder, so that an executable can't fall back on it. */
  public void hideSources() throws IOException {
    Files.move(app(), folder.resolve("hidden"));
  }

  /** Runs a command with the case's arguments, in {@code cwd} as the case's input replaces it. */
  public Observation observe(Command command, Path cwd) throws IOException {
    if (Files.exists(cwd)) {
      Trees.delete(cwd);
    }
    Trees.copy(Files.createDirectories(folder.resolve("input")), cwd);
    Result result = command.in(cwd).args(spec.args).env(spec.env).stdin(spec.stdin).run();
    Map<String, byte[]> written = new TreeMap<>();
    for (String name : spec.outputs) {
      if (Files.isRegularFile(cwd.resolve(name))) {
        written.put(name, Files.readAllBytes(cwd.resolve(name)));
      }
    }
    return new Observation(result, written);
  }

  List<String> outputs() {
    return spec.outputs;
  }
}
