package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jpkg.internal.scan.Comments;
import jpkg.internal.scan.RequireCall;
import jpkg.internal.vfs.SlashPaths;

/**
 * The bootstrap's files as functions for its linker. Maven runs {@link #main} to prepare them,
 * since reading them all would take a fifth of a short build.
 */
public final class BootstrapModules {
  private static final String RESOURCE = "bootstrap.bin";
  private static final String READ_BY_NODE = "// node-do-not-add-exception-line";

  /**
   * One file, without its comments: every start copies the core's text.
   *
   * @param needs the modules that it requires whenever it loads
   * @param mayNeed those that it requires only on use
   */
  record Module(String body, List<String> needs, List<String> mayNeed) {
    /** V8 compiles a function in parentheses at once, where it would parse another twice. */
    String definition() {
      return "(function (module, require, host, process) {" + body + "})";
    }
  }

  private BootstrapModules() {}

  /** Takes the bootstrap's folder, and the one that this class is compiled into. */
  public static void main(String[] args) throws IOException {
    Path sources = Path.of(args[0]);
    Path table =
        Path.of(args[1], BootstrapModules.class.getPackageName().replace('.', '/'), RESOURCE);
    try (Stream<Path> all = Files.walk(sources);
        var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(table)))) {
      List<Path> files = all.filter(file -> file.toString().endsWith(".js")).sorted().toList();
      out.writeInt(files.size());
      for (Path file : files) {
        String id = withoutExtension(SlashPaths.relative(sources, file));
        Module module = parse(id, Comments.strip(Files.readAllBytes(file), READ_BY_NODE));
        out.writeUTF(id);
        out.writeUTF(String.join(" ", module.needs()));
        out.writeUTF(String.join(" ", module.mayNeed()));
        out.writeInt(module.body().length());
        out.writeBytes(module.body());
      }
    }
  }

  /** By id. */
  static Map<String, Module> load() {
    try (var in =
        new DataInputStream(
            new BufferedInputStream(BootstrapModules.class.getResourceAsStream(RESOURCE)))) {
      var modules = new HashMap<String, Module>();
      for (int left = in.readInt(); left > 0; left--) {
        String id = in.readUTF();
        List<String> needs = ids(in.readUTF());
        List<String> mayNeed = ids(in.readUTF());
        modules.put(
            id, new Module(new String(in.readNBytes(in.readInt()), ISO_8859_1), needs, mayNeed));
      }
      return modules;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> ids(String joined) {
    return joined.isEmpty() ? List.of() : List.of(joined.split(" ", -1));
  }

  private static String withoutExtension(String file) {
    return file.substring(0, file.length() - ".js".length());
  }

  /** Makes relative specifiers into ids, so that the linker has no paths to resolve. */
  private static Module parse(String id, byte[] source) {
    var text = new StringBuilder();
    var needs = new ArrayList<String>();
    var mayNeed = new ArrayList<String>();
    int copied = 0;
    for (RequireCall call : RequireCall.in(source)) {
      if (call.specifier().startsWith(".")) {
        String required = withoutExtension(URI.create(id).resolve(call.specifier()).toString());
        (call.unconditional() ? needs : mayNeed).add(required);
        text.append(new String(source, copied, call.start() - copied, UTF_8)).append(required);
        copied = call.end();
      }
    }
    text.append(new String(source, copied, source.length - copied, UTF_8));
    return new Module(ascii(text.toString()), needs, mayNeed);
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
}
