package jpkg.internal.producer.jvm;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.format.Branding;
import jpkg.internal.format.Icon;
import jpkg.internal.format.VersionInfo;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.Component;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.jvm.JarManifest;
import jpkg.internal.model.jvm.Launch;
import jpkg.internal.producer.node.BaseRuntime;
import jpkg.internal.producer.node.SeaApp;
import jpkg.internal.producer.node.SeaProducer;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * Windows needs a real program, so there a stock Node starts the JVM.
 *
 * @param script makes that Node's main script from its manifest
 */
public record WindowsLauncher(
    NodeRuntime node,
    @Nullable Icon icon,
    boolean hidesConsole,
    Function<JsonObject, String> script)
    implements Launcher {
  @Override
  public Assembly.Producer producer(Launch launch) {
    var manifest = new JsonObject();
    manifest.addProperty("name", launch.cacheName());
    manifest.addProperty("hidesConsole", hidesConsole);
    String main = script.apply(manifest);
    return (backpack, file) -> {
      byte[] digest = HexFormat.of().parseHex(backpack.digest());
      // Without the "--", Node would take --env-file and the like from the app's arguments.
      List<String> options = List.of("--expose-internals", "--no-warnings", "--");
      var app = new SeaApp(main, options, Map.of(), backpack, digest);
      SeaProducer.produce(BaseRuntime.forLauncher(node), app, branding(launch)).writeTo(file);
    };
  }

  @Override
  public Shipment withOwnParts(Shipment shipment) throws IOException {
    String root = "node-launcher";
    var components = new ArrayList<>(shipment.components());
    components.add(
        new Component(root, "generic", "node", node.target().nodeVersion(), "MIT", false));
    var files = new ArrayList<>(shipment.files());
    if (node.license() != null) {
      var license = new ShippedFile.Data(Content.of(node.license()), false);
      var reason = new Reason(Reason.Rule.RUNTIME, null, 0, "");
      files.add(new ShippedFile(root + "/LICENSE", license, reason, root));
      files.sort(Comparator.comparing(ShippedFile::path));
    }
    return new Shipment(shipment.root(), shipment.entry(), files, components);
  }

  private Branding branding(Launch launch) {
    JarManifest manifest = launch.app().manifest();
    String product = manifest.get("Implementation-Title").orElse(launch.name());
    String version = Objects.toString(launch.app().shipment().components().get(0).version(), "");
    String vendor = manifest.get("Implementation-Vendor").orElse("");
    return new Branding(
        launch.name(), icon, new VersionInfo(product, version, product, vendor, ""), hidesConsole);
  }
}
