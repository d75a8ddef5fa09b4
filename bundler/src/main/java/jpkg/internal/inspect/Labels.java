package jpkg.internal.inspect;

import com.google.gson.JsonObject;
import jpkg.internal.model.Component;
import jpkg.internal.model.Reason;

/** How all views name packages and reasons. */
final class Labels {
  private Labels() {}

  static String of(Component component) {
    return component.name() + (component.version() == null ? "" : " " + component.version());
  }

  static JsonObject json(Component component) {
    var json = new JsonObject();
    json.addProperty("name", component.name());
    json.addProperty("version", component.version());
    json.addProperty("license", component.license());
    return json;
  }

  static JsonObject json(String path, Reason reason) {
    var json = new JsonObject();
    json.addProperty("path", path);
    json.addProperty("rule", reason.rule().name());
    json.addProperty("from", reason.from());
    json.addProperty("line", reason.line() == 0 ? null : reason.line());
    json.addProperty("detail", reason.detail());
    return json;
  }

  /** Right-aligned, for a column of figures. */
  static String padded(String text, int width) {
    return " ".repeat(Math.max(0, width - text.length())) + text;
  }
}
