package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import jpkg.internal.fetch.Digests;
import jpkg.internal.packer.node.BootstrapModules.Module;

/** Joins the bootstrap's modules into the scripts that its linker.js expects. */
final class Bootstrap {

  private static final String MAIN = "main";

  /** Nearly every app has a home, though main.js asks first. */
  private static final String HOME = "home/index";

  private static final String SAVED_CODE = "loader/saved/bootstrap";
  private static final Map<String, Module> MODULES = BootstrapModules.load();
  private static final Map<Boolean, SortedMap<String, byte[]>> ASSETS = new ConcurrentHashMap<>();
  private static final String COMPILER = linkCompiler();

  private Bootstrap() {}

  /** A function of the parent's state that starts the bootstrap there. */
  static String start(JsonObject manifest) {
    return "(parentState => {const manifest = " + manifest + ";\n" + module("start").body() + "})";
  }

  /**
   * The asset "core" starts the bootstrap, and holds what every start needs. Each other module is
   * an asset of its own.
   *
   * @param savesOwnCode whether the core is to hold only what loads the rest from saved code
   */
  static SortedMap<String, byte[]> assets(boolean savesOwnCode) {
    return ASSETS.computeIfAbsent(savesOwnCode, Bootstrap::link);
  }

  private static SortedMap<String, byte[]> link(boolean savesOwnCode) {
    var main = modules(MAIN, false);
    main.putAll(modules(HOME, false));
    var core = savesOwnCode ? modules(SAVED_CODE, false) : main;
    var others = modules(MAIN, true);
    others.keySet().removeAll(core.keySet());
    others.keySet().removeAll(main.keySet());

    var assets = new TreeMap<String, String>();
    if (savesOwnCode) {
      main.keySet().removeAll(core.keySet());
      assets.put("core", "return " + linked(core, MAIN, SAVED_CODE));
      assets.put(MAIN, "return " + definitions(main));
    } else {
      assets.put("core", "return " + linked(core, MAIN));
    }
    others.forEach((id, module) -> assets.put(id, "return " + definitions(Map.of(id, module))));
    var encoded = new TreeMap<String, byte[]>();
    assets.forEach((name, script) -> encoded.put(name, script.getBytes(UTF_8)));
    return Collections.unmodifiableSortedMap(encoded);
  }

  /** Stands for all that decides its code caches, but the runtime and its flags. */
  static byte[] digest() {
    return Digest.BYTES.clone();
  }

  private static final class Digest {
    static final byte[] BYTES = compute();

    private static byte[] compute() {
      MessageDigest digest = Digests.startSha256();
      assets(false)
          .forEach(
              (name, script) -> {
                digest.update(name.getBytes(UTF_8));
                digest.update(script);
              });
      return digest.digest(COMPILER.getBytes(UTF_8));
    }
  }

  /** A script for {@code node --expose-internals} that makes code caches. */
  static String compiler() {
    return COMPILER;
  }

  private static String linkCompiler() {
    String first = "build/compile";
    return linked(modules(first, true), first)
        + "({internalBinding: process.getBuiltinModule('internal/test/binding').internalBinding})";
  }

  private static String linked(Map<String, Module> modules, String... toRun) {
    return "(function (services) {const linker = {};"
        + (module("linker").definition() + "(linker);")
        + ("linker.exports(" + definitions(modules) + ", services, ")
        + ("'" + String.join("', '", toRun) + "')})");
  }

  private static String definitions(Map<String, Module> modules) {
    var script = new StringBuilder("{__proto__: null");
    modules.forEach((id, module) -> script.append(",\n'" + id + "': " + module.definition()));
    return script.append("}").toString();
  }

  private static SortedMap<String, Module> modules(String first, boolean lazyOnesToo) {
    var found = new TreeMap<String, Module>();
    collect(first, lazyOnesToo, found);
    return found;
  }

  private static Module module(String id) {
    return Objects.requireNonNull(MODULES.get(id), id);
  }

  private static void collect(String id, boolean lazyOnesToo, Map<String, Module> found) {
    if (found.containsKey(id)) {
      return;
    }
    Module module = module(id);
    found.put(id, module);
    module.needs().forEach(next -> collect(next, lazyOnesToo, found));
    if (lazyOnesToo) {
      module.mayNeed().forEach(next -> collect(next, true, found));
    }
  }
}
