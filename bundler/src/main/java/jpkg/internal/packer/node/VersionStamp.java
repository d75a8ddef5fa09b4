package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.SlashPaths;

/** Writes {@code --app-version} into the package.json that ships. */
public final class VersionStamp {
  private VersionStamp() {}

  /** {@code folder} is the project's. */
  public static Shipment apply(Shipment shipment, Path folder, String version) throws IOException {
    String own = SlashPaths.relative(shipment.root(), folder.resolve(PackageJson.FILE_NAME));
    var files = new ArrayList<ShippedFile>();
    for (ShippedFile file : shipment.files()) {
      if (file.path().equals(own) && file.body() instanceof ShippedFile.Data data) {
        JsonObject json = PackageJson.parse(data.content().readAll(), own).json();
        json.addProperty("version", version);
        var gson =
            new GsonBuilder().setPrettyPrinting().serializeNulls().disableHtmlEscaping().create();
        Content stamped = Content.of((gson.toJson(json) + "\n").getBytes(UTF_8));
        file =
            new ShippedFile(
                own, new ShippedFile.Data(stamped, false), file.reason(), file.component());
      }
      files.add(file);
    }
    return AppVersion.replace(
        new Shipment(shipment.root(), shipment.entry(), files, shipment.components()), version);
  }
}
