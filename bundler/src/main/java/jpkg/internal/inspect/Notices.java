package jpkg.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Component;

/** The licence texts that must go wherever the executable goes: its packages' and its runtime's. */
public final class Notices implements View {
  private static final int WIDTH = 78;

  private record Notice(Component component, Map<String, byte[]> files) {}

  private final Component app;
  private final Notice runtime;
  private final List<Notice> notices = new ArrayList<>();

  public Notices(PackagedApp packaged) throws IOException {
    app = packaged.app();
    var files = new LicenseFiles(packaged);
    var byLabel = new TreeMap<String, Notice>();
    for (var component : packaged.provenance().components()) {
      var notice = new Notice(component, files.of(component.root()));
      if (!component.own() || !notice.files().isEmpty()) {
        byLabel.putIfAbsent(Labels.of(component), notice);
      }
    }
    runtime =
        new Notice(
            packaged.provenance().runtime(),
            packaged.runtimeLicense().map(text -> Map.of("LICENSE", text)).orElse(Map.of()));
    notices.addAll(byLabel.values());
    notices.add(runtime);
    for (var library : packaged.stubLibraries()) {
      notices.add(
          new Notice(PackagedApp.componentOf(library), Map.of("LICENSE", library.licenseText())));
    }
  }

  @Override
  public List<String> lines() {
    var lines = new ArrayList<>(List.of(Labels.of(app) + " contains the following software."));
    for (var notice : notices) {
      var license = notice.component().license();
      var title = Labels.of(notice.component()) + (license == null ? "" : ": " + license);
      lines.addAll(List.of("", "=".repeat(WIDTH), title, "=".repeat(WIDTH)));
      if (notice.files().isEmpty()) {
        lines.addAll(List.of("", "No licence file came with it."));
      }
      for (var file : notice.files().entrySet()) {
        lines.addAll(List.of("", "--- " + file.getKey() + " ---", ""));
        lines.addAll(text(file.getValue()).stripTrailing().lines().toList());
      }
    }
    return lines;
  }

  @Override
  public void addTo(JsonObject json) {
    var list = new JsonArray();
    for (var notice : notices) {
      var texts = new JsonObject();
      notice.files().forEach((name, bytes) -> texts.addProperty(name, text(bytes)));
      var entry = Labels.json(notice.component());
      entry.add("texts", texts);
      list.add(entry);
    }
    json.add("licenses", list);
  }

  @Override
  public List<Finding> warnings() {
    return runtime.files().isEmpty()
        ? List.of(
            Finding.warning(
                DiagnosticId.NO_RUNTIME_LICENSE,
                "the notices lack the licence of " + Labels.of(runtime.component()),
                "Put its LICENSE beside the file that --runtime names, and build again."))
        : List.of();
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8).replace("\uFEFF", "").replace("\r\n", "\n").replace("\f", "");
  }
}
