package jpkg.internal.walker.node.common;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;

/** A package that the walk has met. */
public record NodePackage(
    DiskEntry root, boolean own, PackageJson manifest, Map<String, Need> needs) {
  /** How much a package needs one that it declares. */
  public enum Need {
    REQUIRED,
    /** It ships if it is installed. */
    IF_INSTALLED,
    /** It ships if it is installed for more than development. */
    OPTIONAL_PEER
  }

  public static Map<String, Need> needsOf(PackageJson manifest) {
    var needs = new LinkedHashMap<String, Need>();
    for (String name : manifest.table("peerDependencies").keySet()) {
      needs.put(name, Need.IF_INSTALLED);
    }
    if (manifest.json().get("peerDependenciesMeta") instanceof JsonObject peers) {
      for (String name : peers.keySet()) {
        if (peers.get(name) instanceof JsonObject meta
            && new JsonPrimitive(true).equals(meta.get("optional"))) {
          needs.put(name, Need.OPTIONAL_PEER);
        }
      }
    }
    for (String key : List.of("bundleDependencies", "bundledDependencies")) {
      for (String name : manifest.strings(key)) {
        needs.put(name, Need.IF_INSTALLED);
      }
    }
    for (String name : manifest.table("dependencies").keySet()) {
      needs.put(name, Need.REQUIRED);
    }
    for (String name : manifest.table("optionalDependencies").keySet()) {
      needs.put(name, Need.IF_INSTALLED);
    }
    needs.keySet().removeIf(name -> !isName(name));
    return Collections.unmodifiableMap(needs);
  }

  /** A key such as "//" is a comment, and no name may lead out of node_modules. */
  public static boolean isName(String key) {
    return !key.isEmpty() && !key.startsWith("/") && !key.contains("..");
  }

  public String name() {
    String declared = manifest.name();
    return declared != null ? declared : own ? "app" : installedName();
  }

  /** The name that it is required by, which an alias makes differ from its own. */
  public String installedName() {
    String scope = root.folder().name();
    return scope.startsWith("@") ? scope + "/" + root.name() : root.name();
  }
}
