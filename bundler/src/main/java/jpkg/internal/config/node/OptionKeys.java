package jpkg.internal.config.node;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;

/** The keys of one configuration that stand for flags. A key is its flag's name in camel case. */
final class OptionKeys {
  private static final Pattern HYPHEN = Pattern.compile("-(.)");

  /** As in pkg, this one starts from the current folder. */
  private static final String PKG_OUT_PATH = "outputPath";

  private final Map<String, Option<?>> options = new LinkedHashMap<>();
  private final Fields fields;

  /** Checks each key's type. */
  OptionKeys(Fields fields, Dialect dialect) {
    this.fields = fields;
    options.putAll(all());
    options.keySet().removeAll(dialect.ignoredKeys());
    options.forEach(this::words);
  }

  /** Of two keys for one option, the first counts. */
  static Map<String, Option<?>> all() {
    var keys = new LinkedHashMap<String, Option<?>>();
    for (Option<?> option : Options.withKeys()) {
      String name = option.toString().substring("--".length());
      if (option.isSwitch() && name.startsWith("no-")) {
        keys.put(camelCase(name.substring("no-".length())), option);
      }
      keys.put(camelCase(name), option);
    }
    keys.put("target", Options.TARGETS);
    keys.put(PKG_OUT_PATH, Options.OUT_PATH);
    keys.put("noDictionary", Options.NO_DICT);
    return keys;
  }

  private static String camelCase(String name) {
    return HYPHEN.matcher(name).replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT));
  }

  static String keyOf(Option<?> option) {
    return camelCase(option.toString().substring("--".length()));
  }

  boolean sets(Option<?> option) {
    return options.entrySet().stream()
        .anyMatch(row -> row.getValue().equals(option) && !words(row.getKey(), option).isEmpty());
  }

  boolean has(Option<?> option) {
    return fields.get(keyOf(option)) != null;
  }

  Set<String> names() {
    return options.keySet();
  }

  /**
   * The request, with each option that it hasn't set.
   *
   * @param folder the configuration's own, where its paths start
   */
  BuildRequest fillIn(
      BuildRequest request, Set<Option<?>> overruled, Path folder, Reporter reporter) {
    for (Map.Entry<String, Option<?>> row : options.entrySet()) {
      String key = row.getKey();
      Option<?> option = row.getValue();
      List<String> words = words(key, option);
      if (words.isEmpty() || request.has(option) || overruled.contains(option)) {
        continue;
      }
      try {
        request =
            option.equals(Options.COMPRESS)
                ? request.with(Options.COMPRESS, PkgCompression.translate(words.get(0), reporter))
                : request.withWords(
                    option, words, key.equals(PKG_OUT_PATH) ? request.folder() : folder);
      } catch (Failure refused) {
        throw fields.invalid(key, "is wrong: " + refused.error().cause(), refused.error().fix());
      }
    }
    return request;
  }

  /** None if the key is absent or empty. */
  private List<String> words(String key, Option<?> option) {
    JsonElement value = fields.get(key);
    if (option.equals(Options.ENV) && value instanceof JsonObject) {
      return assignments(fields.object(key));
    }
    return switch (option.shape()) {
      case SWITCH -> switched(key, option);
      case SUFFIX ->
          value instanceof JsonPrimitive given && given.isBoolean()
              ? switched(key, option)
              : text(key);
      case TEXT, PATH -> text(key);
      case LIST -> Option.splitAtCommas(fields.strings(key));
      case TEXTS, PATHS -> fields.strings(key).stream().filter(text -> !text.isBlank()).toList();
    };
  }

  private List<String> switched(String key, Option<?> option) {
    Boolean on = fields.flag(key);
    return on == null ? List.of() : List.of(option.wordFor(on != key.matches("no[A-Z].*")));
  }

  private List<String> text(String key) {
    String text = fields.text(key);
    return text == null || text.isBlank() ? List.of() : List.of(text);
  }

  private static List<String> assignments(Fields variables) {
    var assignments = new ArrayList<String>();
    for (String name : variables.json().keySet()) {
      if (variables.get(name) instanceof JsonPrimitive value) {
        assignments.add(name + "=" + value.getAsString());
      } else if (variables.get(name) != null) {
        throw variables.wrongType(name, "a string");
      }
    }
    return assignments;
  }
}
