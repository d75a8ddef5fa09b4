package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.CacheName;
import jpkg.internal.model.Provenance;
import jpkg.internal.model.node.BuiltStart;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * All that makes one runtime start one app.
 *
 * @param main the executable's main script
 * @param assets the rest of the bootstrap, and its code caches
 * @param metaFiles by their names under meta/
 * @param attachments by shipped path
 * @param replacedContents what ships in place of a source, by shipped path
 */
public record Boot(
    String main,
    List<String> execArgv,
    Map<String, byte[]> assets,
    Map<String, Content> metaFiles,
    Map<String, Content> attachments,
    Map<String, Content> replacedContents,
    List<Finding> diagnostics) {

  private static final List<String> USUAL_FLAGS = List.of("--expose-internals");

  /** Has the bootstrap linked while the build reads the app. */
  public static void linkAhead() {
    var linker = new Thread(Bootstrap::digest, "bootstrap");
    linker.setDaemon(true);
    linker.start();
  }

  /** Has the runtime ready to compile when the walk ends. Absent if this machine can't run it. */
  public static @Nullable CompilerProcess startEarly(NodeRuntime runtime) throws IOException {
    try {
      return runtime.target().platform().isHost()
          ? new CompilerProcess(runtime, USUAL_FLAGS)
          : null;
    } catch (CompilerProcess.NotRunnable reportedLater) {
      return null;
    }
  }

  public static Boot prepare(
      NodeApp app, NodeRuntime runtime, BootOptions options, @Nullable CompilerProcess early)
      throws IOException {
    List<String> execArgv = execArgv(options);
    Bytecode bytecode = Bytecode.make(app, runtime, execArgv, options, early);

    JsonObject manifest = manifest(app, runtime, options);
    manifest.addProperty("bytecode", bytecode.origin());
    String start = Bootstrap.start(manifest);
    var assets = new TreeMap<String, byte[]>(bytecode.bootstrapCaches());
    assets.putAll(Bootstrap.assets(bytecode.origin().equals("user")));
    assets.put("start", start.getBytes(UTF_8));

    var metaFiles = new TreeMap<String, Content>();
    metaFiles.put(
        BuiltStart.FILE_NAME, Content.of(BootStart.noted(app, options.project()).bytes()));
    if (options.unpackPaths() != null) {
      metaFiles.put("unpack.json", listFile(options.unpackPaths()));
    }
    if (!options.prunedPaths().isEmpty()) {
      metaFiles.put("pruned.json", listFile(options.prunedPaths()));
    }
    if (!options.languages().isEmpty()) {
      metaFiles.put(
          Provenance.LOCALES_NAME,
          Content.of(String.join(",", options.languages()).getBytes(UTF_8)));
    }
    return new Boot(
        start + "()",
        // Node looks for --env-file and the like among all arguments, the app's too, up to a "--".
        Stream.concat(execArgv.stream(), Stream.of("--")).toList(),
        assets,
        metaFiles,
        Attachments.of(app, bytecode),
        bytecode.blanks(),
        bytecode.diagnostics());
  }

  private static List<String> execArgv(BootOptions options) {
    var flags = new ArrayList<>(USUAL_FLAGS);
    if (options.sourceless()) {
      // V8 would drop bytecode that has gone unused, counting on the source to bring it back.
      flags.add("--no-flush-bytecode");
    }
    flags.addAll(options.nodeOptions());
    return flags;
  }

  /** The bootstrap's types.d.ts describes the fields. */
  private static JsonObject manifest(NodeApp app, NodeRuntime runtime, BootOptions options)
      throws IOException {
    boolean narrowed = options.unpackPaths() != null;
    boolean staysInSnapshot = narrowed || options.pkgContract();
    var manifest = new JsonObject();
    manifest.addProperty("name", CacheName.of(options.appName()));
    manifest.addProperty("mount", options.mountName());
    manifest.add("options", array(options.nodeOptions()));
    BootStart.describe(app, options.project(), manifest);
    manifest.addProperty(
        "relocated",
        !staysInSnapshot && NativeCode.isIn(app.shipment(), runtime.target().platform()));
    manifest.addProperty("narrowed", narrowed);
    manifest.addProperty("pruned", !options.prunedPaths().isEmpty());
    manifest.addProperty("debug", options.debug());
    if (options.hidesConsole() && runtime.target().platform().os() == Platform.Os.WINDOWS) {
      manifest.addProperty("hidesConsole", true);
    }
    if (!options.languages().isEmpty()) {
      manifest.add("locales", array(options.languages()));
    }
    if (options.pkgContract()) {
      manifest.addProperty("pkg", options.jpkgVersion());
    }
    return manifest;
  }

  private static Content listFile(Collection<String> paths) {
    return Content.of(array(paths).toString().getBytes(UTF_8));
  }

  private static JsonArray array(Collection<String> values) {
    var array = new JsonArray();
    values.forEach(array::add);
    return array;
  }
}
