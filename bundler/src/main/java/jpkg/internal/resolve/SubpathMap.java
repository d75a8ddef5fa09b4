package jpkg.internal.resolve;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Map;
import jpkg.internal.json.Json;
import jpkg.internal.scan.Urls;
import org.jspecify.annotations.Nullable;

/** Looks a subpath up in {@code exports} or {@code imports}, under the default conditions. */
final class SubpathMap {
  private final String field;
  private final String subpath;
  private final boolean esm;

  /** What the star of the matching key stands for. */
  private @Nullable String star;

  private SubpathMap(String field, String subpath, boolean esm) {
    this.field = field;
    this.subpath = subpath;
    this.esm = esm;
  }

  /** The relative URL that a package exports as {@code .} or {@code ./subpath}. */
  static String exported(JsonElement exports, String subpath, boolean esm) throws Unresolvable {
    int subpaths = 0;
    if (exports instanceof JsonObject object) {
      for (String key : object.keySet()) {
        subpaths += key.startsWith(".") ? 1 : 0;
      }
      if (subpaths > 0 && subpaths < object.size()) {
        throw new Unresolvable("its package's \"exports\" mixes subpaths and conditions");
      }
    }
    JsonObject map = subpaths > 0 ? exports.getAsJsonObject() : new JsonObject();
    if (subpaths == 0) {
      map.add(".", exports);
    }
    return new SubpathMap("exports", subpath, esm).lookUp(map);
  }

  /** The relative URL or package specifier that a {@code #name} stands for. */
  static String imported(JsonObject imports, String name, boolean esm) throws Unresolvable {
    return new SubpathMap("imports", name, esm).lookUp(imports);
  }

  private String lookUp(JsonObject map) throws Unresolvable {
    boolean exact = map.has(subpath) && !subpath.contains("*") && !subpath.endsWith("/");
    String key = exact ? subpath : bestPattern(map);
    String target = key == null ? null : target(map.get(key));
    if (target == null || target.isEmpty()) {
      throw new Unresolvable("its package's \"" + field + "\" has no \"" + subpath + "\"");
    }
    return target;
  }

  private @Nullable String bestPattern(JsonObject map) {
    String best = null;
    for (String key : map.keySet()) {
      int at = key.indexOf('*');
      if (at >= 0
          && at == key.lastIndexOf('*')
          && subpath.length() >= key.length()
          && subpath.startsWith(key.substring(0, at))
          && subpath.endsWith(key.substring(at + 1))
          && (best == null
              || at > best.indexOf('*')
              || (at == best.indexOf('*') && key.length() > best.length()))) {
        best = key;
        star = subpath.substring(at, subpath.length() - (key.length() - at - 1));
      }
    }
    return best;
  }

  /** Null if no condition applies, and empty if the subpath is hidden. */
  private @Nullable String target(JsonElement target) throws Unresolvable {
    if (target instanceof JsonArray choices) {
      return firstValid(choices);
    }
    if (target instanceof JsonObject conditions) {
      return firstApplying(conditions);
    }
    return target.isJsonNull() ? "" : checked(Json.text(target));
  }

  private @Nullable String firstValid(JsonArray choices) throws Unresolvable {
    Unresolvable failure = null;
    boolean hidden = choices.isEmpty();
    for (JsonElement choice : choices) {
      try {
        String target = target(choice);
        if (target != null && !target.isEmpty()) {
          return target;
        }
        if (target != null) {
          hidden = true;
          failure = null;
        }
      } catch (Unresolvable e) {
        if (!e.isInvalidTarget()) {
          throw e;
        }
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return hidden ? "" : null;
  }

  private @Nullable String firstApplying(JsonObject conditions) throws Unresolvable {
    for (String key : conditions.keySet()) {
      if (!key.isEmpty() && Character.isDigit(key.charAt(0)) && key.matches("0|[1-9]\\d{0,8}")) {
        throw new Unresolvable("its package's \"" + field + "\" has a number for a condition");
      }
    }
    for (Map.Entry<String, JsonElement> condition : conditions.entrySet()) {
      String target = applies(condition.getKey()) ? target(condition.getValue()) : null;
      if (target != null) {
        return target;
      }
    }
    return null;
  }

  private boolean applies(String condition) {
    return switch (condition) {
      case "default", "node", "node-addons", "module-sync" -> true;
      default -> condition.equals(esm ? "import" : "require");
    };
  }

  private String checked(@Nullable String target) throws Unresolvable {
    if (target == null
        || !(target.startsWith("./") ? staysInside(target.substring(2)) : namesPackage(target))) {
      throw new Unresolvable("its package's \"" + field + "\" has an invalid target", true);
    }
    if (star != null && target.startsWith("./") && !staysInside(star)) {
      throw new Unresolvable("it leads out of its package");
    }
    return star == null ? target : target.replace("*", star);
  }

  private boolean namesPackage(String target) {
    return field.equals("imports")
        && !target.isEmpty()
        && !target.startsWith("/")
        && !target.startsWith("../")
        && !hasScheme(target);
  }

  private static boolean staysInside(String url) {
    for (String name : Urls.path(url).split("/", -1)) {
      if (name.equals(".") || name.equals("..") || name.equalsIgnoreCase(DiskEntry.NODE_MODULES)) {
        return false;
      }
    }
    return true;
  }

  /** Whether it starts as a URL does, or as a path with a drive letter. */
  static boolean hasScheme(String specifier) {
    return specifier.indexOf(':') > 0 && specifier.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*:.*");
  }
}
