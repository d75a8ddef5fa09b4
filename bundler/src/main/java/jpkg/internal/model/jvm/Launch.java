package jpkg.internal.model.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.CacheName;
import jpkg.internal.model.Provenance;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.vfs.Content;

/**
 * What every launcher does. It puts the shipped files under {@code app/} in a folder of the user's
 * cache and the runtime under {@code runtime/}, archives classes once, and starts the JVM.
 */
public final class Launch {
  public static final String MOUNT = "app";

  public static final String CLASS_LIST = "classes.txt";

  /** From this release on, the JVM logs about class-data archives under a second tag. */
  private static final int FIRST_WITH_AOT_LOG = 25;

  private static final int FIRST_WITH_NATIVE_ACCESS = 22;

  private final String name;
  private final JvmApp app;
  private final int java;
  private final List<String> userOptions;
  private final RuntimeImage image;
  private final Content classList;

  /** {@code preloaded} are the classes to archive beyond the runtime's usual ones. */
  public Launch(
      String name,
      JvmApp app,
      int java,
      List<String> userOptions,
      RuntimeImage image,
      List<String> preloaded) {
    this.name = name;
    this.app = app;
    this.java = java;
    this.userOptions = userOptions;
    this.image = image;
    // The JVM gives up on a list with a name that it can't parse.
    this.classList =
        text(
            preloaded.stream()
                .filter(each -> each.matches("[\\w$/]+"))
                .map(each -> each + "\n")
                .collect(Collectors.joining()));
  }

  /** What {@code java -jar} would take from the manifest, as flags. */
  public static List<String> flagsOf(JarManifest manifest) {
    var flags = new ArrayList<String>();
    manifest
        .words("Add-Exports")
        .forEach(each -> flags.add("--add-exports=" + each + "=ALL-UNNAMED"));
    manifest.words("Add-Opens").forEach(each -> flags.add("--add-opens=" + each + "=ALL-UNNAMED"));
    return flags;
  }

  /** Finds what the manifest asks for that no flag can give. */
  public static List<Finding> check(JvmApp app) {
    return app.isExecutableJar() || app.manifest().get("Launcher-Agent-Class").isEmpty()
        ? List.of()
        : List.of(
            Finding.warning(
                    DiagnosticId.AGENT_NOT_STARTED,
                    "Java starts its Launcher-Agent-Class only when it runs the jar alone",
                    "Put the main class and the class path in the manifest.")
                .at(app.shipment().entry()));
  }

  /** The app's files and the runtime, which is made of these modules. */
  public Shipment shipment(String modules) {
    Shipment own = app.shipment();
    var files = new ArrayList<>(own.files());
    var reason = new Reason(Reason.Rule.RUNTIME, null, 0, modules);
    files.add(
        new ShippedFile(image.name(), new ShippedFile.Data(image.archive(), false), reason, null));
    files.sort(Comparator.comparing(ShippedFile::path));
    return new Shipment(own.root(), own.entry(), files, own.components());
  }

  /** With these in it, the backpack's digest stands for all that a launcher does. */
  public Map<String, Content> metaFiles() {
    var json = new JsonObject();
    json.add("options", array(options()));
    json.add("archiveOptions", array(archiveOptions()));
    json.add("classPath", array(classPath()));
    mainClass().ifPresent(main -> json.addProperty("mainClass", main));
    return Map.of(
        "launch.json",
        text(json.toString()),
        Provenance.RUNTIME_OPTIONS_NAME,
        text(String.join("\0", userOptions)),
        CLASS_LIST,
        classList);
  }

  public JvmApp app() {
    return app;
  }

  public RuntimeImage image() {
    return image;
  }

  /** The files that are not the runtime's, by their path in the cache. */
  public Map<String, Content> contents() {
    var contents = new TreeMap<>(Map.of(CLASS_LIST, classList));
    for (ShippedFile file : app.shipment().files()) {
      if (file.body() instanceof ShippedFile.Data data) {
        contents.put("app/" + file.path(), data.content());
      }
    }
    return contents;
  }

  public String name() {
    return name;
  }

  /** The app's folder in the cache. */
  public String cacheName() {
    return CacheName.of(name);
  }

  /** Relative to the app's folder. */
  public List<String> classPath() {
    return app.classPath();
  }

  /** Absent when the first jar is started with {@code -jar}. */
  public Optional<String> mainClass() {
    return app.isExecutableJar() ? Optional.empty() : Optional.of(app.mainClass());
  }

  /** A JVM that can't use the archive does without it, and must not say so in the app's output. */
  public List<String> options() {
    var options = new ArrayList<>(List.of("-Xlog:cds*=off"));
    if (java >= FIRST_WITH_AOT_LOG) {
      options.add("-Xlog:aot*=off");
    }
    if (!app.isExecutableJar()) {
      options.addAll(flagsOf(app.manifest()));
      if (java >= FIRST_WITH_NATIVE_ACCESS
          && app.manifest().get("Enable-Native-Access").isPresent()) {
        options.add("--enable-native-access=ALL-UNNAMED");
      }
    }
    options.addAll(userOptions);
    return options;
  }

  /** The flags on which an archive's layout depends. None of them runs the app's code. */
  public List<String> archiveOptions() {
    return userOptions.stream()
        .filter(
            option -> option.matches("-Xmx.*|-XX:[+-](Use|Unlock|Compact)\\w+|--enable-preview"))
        .toList();
  }

  private static Content text(String text) {
    return Content.of(text.getBytes(UTF_8));
  }

  private static JsonArray array(List<String> values) {
    var array = new JsonArray();
    values.forEach(array::add);
    return array;
  }
}
