package jpkg.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Target;
import jpkg.internal.format.Branding;
import jpkg.internal.format.TinyBase;
import jpkg.internal.model.Component;
import jpkg.internal.model.Provenance;
import jpkg.internal.model.ProvenanceWriter;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Reason.Rule;
import jpkg.internal.producer.node.BaseRuntime;
import jpkg.internal.producer.node.SeaApp;
import jpkg.internal.producer.node.SeaProducer;
import jpkg.internal.vfs.BackpackWriter;
import jpkg.internal.vfs.Compression;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.FileTree;

/** A small workspace app on a {@link TinyBase}: all that inspection needs, in a few kilobytes. */
public final class SampleExecutable {
  private static final String MOUNT = "snapshot/app";
  private static final String COLOR = "node_modules/.store/color";
  private static final String NAMES = "node_modules/names";

  private final FileTree tree = new FileTree();
  private final List<Provenance.File> files = new ArrayList<>();
  private final List<Component> components =
      new ArrayList<>(
          List.of(
              new Component("cli", "npm", "tool", "1.0.0", "UNLICENSED", true),
              new Component(COLOR, "npm", "@ui/color", "2.0.0+b1", "(MIT OR CC0-1.0)", false),
              new Component(NAMES, "npm", "names", "3.0.0", "ISC", false)));

  public SampleExecutable() {
    var whole = new Reason(Rule.PACKAGE, COLOR + "/index.js", 0, "@ui/color");
    var required = new Reason(Rule.GRAPH, "cli/main.js", 3, "@ui/color");
    file("cli/main.js", "cli", new Reason(Rule.ENTRY, null, 0, ""), "main");
    file("cli/data/grüße.txt", "cli", new Reason(Rule.CONFIG, null, 0, "data/*"), "hallo");
    file(COLOR + "/index.js", COLOR, required, "x".repeat(300));
    file(COLOR + "/Licence.md", COLOR, whole, "\uFEFFColor's terms\r\nsecond line\r\n");
    file(COLOR + "/vendor/zlib/COPYING", COLOR, whole, "Vendored terms");
    file(COLOR + "/license-header.js", COLOR, whole, "code");
    file(NAMES + "/index.js", NAMES, new Reason(Rule.GRAPH, whole.from(), 1, "names"), "names");
    tree.link(MOUNT + "/cli/node_modules/@ui/color", "../../../" + COLOR);
    files.add(new Provenance.File("cli/node_modules/@ui/color", required, null));
  }

  SampleExecutable withRuntimeLicense() {
    tree.file(Provenance.RUNTIME_LICENSE_PATH, Content.of("Node's terms".getBytes(UTF_8)), false);
    return this;
  }

  SampleExecutable with(Component component) {
    components.add(component);
    return this;
  }

  SampleExecutable withReadme(String text) {
    file(NAMES + "/Readme.md", NAMES, new Reason(Rule.PACKAGE, NAMES + "/index.js", 0, ""), text);
    return this;
  }

  SampleExecutable withJar() throws IOException {
    var jar = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(jar)) {
      zip.putNextEntry(new ZipEntry("META-INF/NOTICE.txt"));
      zip.write("The jar's notice".getBytes(UTF_8));
    }
    tree.file(MOUNT + "/db.jar", Content.of(jar.toByteArray()), false);
    var reason = new Reason(Rule.DEPENDENCY, "cli/main.js", 0, "db.jar");
    files.add(new Provenance.File("db.jar", reason, "db.jar"));
    return with(new Component("db.jar", "maven", "org.example:db", "4.0", null, false));
  }

  private void file(String path, String component, Reason reason, String text) {
    tree.file(MOUNT + "/" + path, Content.of(text.getBytes(UTF_8)), false);
    files.add(new Provenance.File(path, reason, component));
  }

  public Path write(TinyBase base, Path folder) throws IOException {
    files.sort(Comparator.comparing(Provenance.File::path));
    var node = new Component("", "generic", "node", "24.18.1", "MIT", false);
    var provenance =
        new Provenance(
            "0.1.0", "node", "node24.18.1-win-x64", MOUNT, "cli/main.js", node, components, files);
    tree.file(Provenance.PATH, Content.of(ProvenanceWriter.write(provenance)), false);
    var binary = base.writeTo(folder.resolve("node"));
    var runtime = new NodeRuntime(new Target("24.18.1", Platform.host()), binary, null, folder);
    try (var writer = new BackpackWriter(Compression.GZIP)) {
      var backpack = writer.write(tree);
      var digest = HexFormat.of().parseHex(backpack.digest());
      var assets = Map.of("cache", new byte[] {1, 2, 3});
      var app = new SeaApp("start()", List.of("--expose-gc"), assets, backpack, digest);
      var executable = SeaProducer.produce(BaseRuntime.whole(runtime), app, Branding.of("tool"));
      return TinyBase.write(executable, folder.resolve("tool"));
    }
  }
}
