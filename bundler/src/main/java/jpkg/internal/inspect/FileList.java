package jpkg.internal.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Locale;
import jpkg.internal.vfs.BackpackEntry;

/** Every shipped path, with its size in bytes. */
public record FileList(PackagedApp app) implements View {
  @Override
  public List<String> lines() {
    return app.items().stream().map(FileList::line).toList();
  }

  private static String line(PackagedApp.Item item) {
    var entry = item.entry();
    var suffix =
        switch (entry.kind()) {
          case FILE -> "";
          case FOLDER -> "/";
          case LINK -> " -> " + entry.linkTarget();
        };
    return Labels.padded(Long.toString(entry.size()), 10) + "  " + item.path() + suffix;
  }

  @Override
  public void addTo(JsonObject json) {
    var files = new JsonArray();
    for (var item : app.items()) {
      var entry = item.entry();
      var file = Labels.json(item.path(), item.origin().reason());
      file.addProperty("type", entry.kind().name().toLowerCase(Locale.ROOT));
      file.addProperty("size", entry.size());
      file.addProperty("storedSize", entry.storedSize());
      file.addProperty("executable", entry.executable());
      file.addProperty(
          "linkTarget", entry.kind() == BackpackEntry.Kind.LINK ? entry.linkTarget() : null);
      file.addProperty("package", item.origin().component());
      files.add(file);
    }
    json.add("files", files);
  }
}
