package jpkg.internal.producer.node;

import com.google.gson.JsonObject;
import jpkg.internal.format.Branding;
import jpkg.internal.format.Icon;
import jpkg.internal.format.VersionInfo;
import org.jspecify.annotations.Nullable;

/** Makes an executable present itself as the package that it holds, and not as Node. */
public final class PackageBranding {
  private PackageBranding() {}

  /** A field of package.json that is missing, or is not text, is left out. */
  public static Branding of(
      String name,
      @Nullable JsonObject packageJson,
      @Nullable String appVersion,
      @Nullable Icon icon) {
    var json = packageJson == null ? new JsonObject() : packageJson;
    var product = text(json, "productName", name);
    var version =
        new VersionInfo(
            product,
            appVersion != null ? appVersion : text(json, "version", ""),
            text(json, "description", product),
            author(json),
            text(json, "copyright", ""));
    return new Branding(name, icon, version, false);
  }

  /** npm takes an object with a name, or {@code Name <mail> (url)}. */
  private static String author(JsonObject json) {
    return json.get("author") instanceof JsonObject person
        ? text(person, "name", "")
        : text(json, "author", "").replaceAll("<[^<>]*>|\\((https?:|www\\.)[^()]*\\)", "").strip();
  }

  private static String text(JsonObject json, String key, String otherwise) {
    var value = json.get(key);
    boolean isText =
        value != null && value.isJsonPrimitive() && value.getAsJsonPrimitive().isString();
    return isText && !value.getAsString().isBlank() ? value.getAsString().strip() : otherwise;
  }
}
