package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import jpkg.internal.scan.Comments;
import jpkg.internal.scan.RequireCall;

/** Turns the bootstrap's CommonJS files into the scripts that its linker.js expects. */
public final class Bootstrap {

  private static final String MAIN = "main";

  /** Nearly every app has a home, though main.js asks first. */
  private static final String HOME = "home/index";

  private static final String SAVED_CODE = "loader/saved/bootstrap";
  private static final String READ_BY_NODE = "// node-do-not-add-exception-line";
  private static final Map<String, Module> MODULES = new ConcurrentHashMap<>();

  /**
   * A file as a function for the linker.
   *
   * @param needs the modules that it requires whenever it loads
   * @param mayNeed those that it requires only on use
   */
  private record Module(String definition, List<String> needs, List<String> mayNeed) {}

  private Bootstrap() {}

  /** Starts to read the files, so that a build does it while it walks the app. */
  public static void readAhead() {
    var reader = new Thread(() -> modules(MAIN, true), "bootstrap");
    reader.setDaemon(true);
    reader.start();
  }

  /** A function of the parent's state that starts the bootstrap there. */
  static String start(JsonObject manifest) {
    return "(parentState => {const manifest = "
        + manifest
        + ";\n"
        + new String(source("start"), UTF_8)
        + "})";
  }

  /**
   * The asset "core" starts the bootstrap, and holds what every start needs. Each other module is
   * an asset of its own.
   *
   * @param savesOwnCode whether the core is to hold only what loads the rest from saved code
   */
  static SortedMap<String, String> assets(boolean savesOwnCode) {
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
    return assets;
  }

  /** A script for {@code node --expose-internals} that makes code caches. */
  static String compiler() {
    return standalone("build/compile", new JsonObject());
  }

  /** A module and all that it requires, as one script for {@code node --expose-internals}. */
  public static String standalone(String first, JsonObject manifest) {
    return linked(modules(first, true), first)
        + "({internalBinding: process.getBuiltinModule('internal/test/binding').internalBinding,"
        + (" manifest: " + manifest + "})");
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
    return MODULES.computeIfAbsent(id, Bootstrap::read);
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

  /** Makes relative specifiers into ids, so that the linker has no paths to resolve. */
  private static Module read(String id) {
    byte[] source = source(id);
    // V8 compiles a function in parentheses at once, where it would parse another twice.
    var text = new StringBuilder("(function (module, require, host, process) {");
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
    return new Module(ascii(text + "})"), needs, mayNeed);
  }

  /** start.js reads each byte as a character. */
  private static String ascii(String script) {
    if (script.getBytes(UTF_8).length == script.length()) {
      return script;
    }
    var escaped = new StringBuilder(script.length());
    for (int i = 0; i < script.length(); i++) {
      char c = script.charAt(i);
      if (c < 128) {
        escaped.append(c);
      } else {
        escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return escaped.toString();
  }

  /** Every start copies the core's text, and one without a code cache parses it. */
  private static byte[] source(String id) {
    // Asking the class would search all of the JDK's modules first, for each file.
    String name = "jpkg/bootstrap/" + id + ".js";
    try (InputStream in = Bootstrap.class.getModule().getResourceAsStream(name)) {
      return Comments.strip(Objects.requireNonNull(in, id).readAllBytes(), READ_BY_NODE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
