package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import jpkg.internal.scan.RequireCall;
import org.jspecify.annotations.Nullable;

/** Turns the bootstrap's CommonJS files into the scripts that its linker.js expects. */
public final class Bootstrap {

  private static @Nullable SortedMap<String, String> assets;

  /**
   * A file as a function for the linker.
   *
   * @param needs the modules that it requires whenever it loads
   * @param mayNeed those that it requires only on use
   */
  private record Module(String definition, List<String> needs, List<String> mayNeed) {}

  private Bootstrap() {}

  /** A function of a thread's heritage that starts the bootstrap there. */
  static String start(JsonObject manifest) {
    return "(heritage => {const manifest = "
        + manifest
        + ";\n"
        + new String(source("start"), UTF_8)
        + "})";
  }

  /** What every start needs is the one asset "core". Each other module is an asset of its own. */
  static synchronized SortedMap<String, String> assets() {
    if (assets == null) {
      var core = new TreeMap<String, Module>();
      collect("main", false, core);
      var all = new TreeMap<String, Module>();
      collect("main", true, all);
      assets = new TreeMap<>();
      assets.put("core", "return " + linked(core, "main"));
      for (var module : all.entrySet()) {
        if (!core.containsKey(module.getKey())) {
          assets.put(module.getKey(), "return " + module.getValue().definition());
        }
      }
    }
    return assets;
  }

  /** A script for {@code node --expose-internals} that makes code caches. */
  static String compiler() {
    return standalone("build/compile", new JsonObject());
  }

  /** A module and all that it requires, as one script for {@code node --expose-internals}. */
  public static String standalone(String first, JsonObject manifest) {
    var modules = new TreeMap<String, Module>();
    collect(first, true, modules);
    return "("
        + linked(modules, first)
        + ")({internalBinding: process.getBuiltinModule('internal/test/binding').internalBinding,"
        + (" manifest: " + manifest + "})");
  }

  private static String linked(Map<String, Module> modules, String first) {
    var script = new StringBuilder("services => {const linker = {};(");
    script.append(read("linker").definition()).append(")(linker);linker.exports({__proto__: null");
    modules.forEach((id, module) -> script.append(",\n'" + id + "': " + module.definition()));
    return script.append("}, services, '" + first + "')}").toString();
  }

  private static void collect(String id, boolean lazyOnesToo, Map<String, Module> found) {
    if (found.containsKey(id)) {
      return;
    }
    Module module = read(id);
    found.put(id, module);
    module.needs().forEach(next -> collect(next, lazyOnesToo, found));
    if (lazyOnesToo) {
      module.mayNeed().forEach(next -> collect(next, true, found));
    }
  }

  /** Makes relative specifiers into ids, so that the linker has no paths to resolve. */
  private static Module read(String id) {
    byte[] source = source(id);
    var text = new StringBuilder("function (module, require, host) {");
    var needs = new ArrayList<String>();
    var mayNeed = new ArrayList<String>();
    int copied = 0;
    for (RequireCall call : RequireCall.in(source)) {
      if (call.specifier().startsWith(".")) {
        String file = URI.create(id).resolve(call.specifier()).toString();
        String required = file.substring(0, file.length() - ".js".length());
        (call.unconditional() ? needs : mayNeed).add(required);
        text.append(new String(source, copied, call.start() - copied, UTF_8)).append(required);
        copied = call.end();
      }
    }
    text.append(new String(source, copied, source.length - copied, UTF_8));
    return new Module(text + "}", needs, mayNeed);
  }

  private static byte[] source(String id) {
    try (InputStream in = Bootstrap.class.getResourceAsStream("/jpkg/bootstrap/" + id + ".js")) {
      return Objects.requireNonNull(in, id).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
