package jpkg.internal.config.node;

import com.google.gson.FormattingStyle;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.model.Option;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/**
 * Settings that a project's configuration is to get. Those that it has stay as they are.
 *
 * @param added the keys that it lacked
 * @param text the file with them, as npm would write it; absent if that is a script, or lacks
 *     nothing
 */
public record NewSettings(Path file, JsonObject added, @Nullable String text) {
  private static final Pattern INDENT = Pattern.compile("\\n([ \\t]+)\"");

  public static NewSettings of(OpenProject opened, Map<Option<?>, List<String>> wanted)
      throws IOException {
    Path file = opened.config().file();
    var added = new JsonObject();
    wanted.forEach(
        (option, words) -> {
          boolean isList = option.shape() == Option.Shape.LIST;
          OptionKeys keys = opened.config().keys();
          // An empty list says nothing, so it may be filled.
          if (!keys.sets(option) && !(words.isEmpty() && keys.has(option))) {
            added.add(
                OptionKeys.keyOf(option), new Gson().toJsonTree(isList ? words : words.get(0)));
          }
        });
    boolean isScript = file.toString().matches(".*\\.[cm]?[jt]s");
    return new NewSettings(file, added, added.isEmpty() || isScript ? null : with(file, added));
  }

  public boolean adds(Option<?> option) {
    return added.has(OptionKeys.keyOf(option));
  }

  private static String with(Path file, JsonObject added) throws IOException {
    String before = Files.readString(file);
    // This parser keeps each number as it is spelled.
    JsonObject json = JsonParser.parseString(before).getAsJsonObject();
    if (file.endsWith(PackageJson.FILE_NAME) && !(json.get("pkg") instanceof JsonObject)) {
      json.add("pkg", new JsonObject());
    }
    (json.get("pkg") instanceof JsonObject field ? field : json).asMap().putAll(added.asMap());
    Matcher indent = INDENT.matcher(before);
    String lineEnd = before.contains("\r\n") ? "\r\n" : "\n";
    var style =
        FormattingStyle.PRETTY
            .withNewline(lineEnd)
            .withIndent(indent.find() ? indent.group(1) : "  ");
    Gson gson =
        new GsonBuilder().setFormattingStyle(style).serializeNulls().disableHtmlEscaping().create();
    return (before.startsWith("\ufeff") ? "\ufeff" : "") + gson.toJson(json) + lineEnd;
  }
}
