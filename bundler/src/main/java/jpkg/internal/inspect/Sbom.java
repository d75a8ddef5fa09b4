package jpkg.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import jpkg.internal.model.Component;

/** The bill of materials, as CycloneDX 1.6. It holds no time, so it repeats as the build does. */
public final class Sbom {
  private Sbom() {}

  public static JsonObject of(PackagedApp app) {
    var provenance = app.provenance();
    var bom = new JsonObject();
    bom.addProperty("bomFormat", "CycloneDX");
    bom.addProperty("specVersion", "1.6");
    bom.addProperty(
        "serialNumber", "urn:uuid:" + UUID.nameUUIDFromBytes(app.digest().getBytes(UTF_8)));
    bom.addProperty("version", 1);
    bom.add("metadata", metadata(app));

    var libraries = new TreeMap<String, Component>();
    for (var component : app.components()) {
      libraries.putIfAbsent(Purl.of(component), component);
    }
    libraries.remove(Purl.of(app.app()));
    libraries.remove(Purl.of(provenance.runtime()));
    var components = list(component("platform", provenance.runtime()));
    libraries.values().forEach(library -> components.add(component("library", library)));
    bom.add("components", components);

    var dependencies = new JsonArray();
    var dependents = new JsonArray();
    for (var edges : edges(app).entrySet()) {
      var dependency = new JsonObject();
      var dependsOn = new JsonArray();
      edges.getValue().forEach(dependsOn::add);
      dependency.addProperty("ref", edges.getKey());
      dependency.add("dependsOn", dependsOn);
      dependencies.add(dependency);
      dependents.add(edges.getKey());
    }
    bom.add("dependencies", dependencies);

    // A file keeps only the first reason why it ships, so some edges are missing.
    var composition = new JsonObject();
    composition.addProperty("aggregate", "incomplete");
    composition.add("dependencies", dependents);
    bom.add("compositions", list(composition));
    return bom;
  }

  private static JsonObject metadata(PackagedApp app) {
    var tool = new JsonObject();
    tool.addProperty("type", "application");
    tool.addProperty("name", "jpkg");
    tool.addProperty("version", app.provenance().jpkgVersion());
    var tools = new JsonObject();
    tools.add("components", list(tool));
    var metadata = new JsonObject();
    metadata.add("tools", tools);
    metadata.add("component", component("application", app.app()));
    metadata.add(
        "properties",
        list(
            property("jpkg:target", app.provenance().target()),
            property("jpkg:digest", app.digest())));
    return metadata;
  }

  private static JsonObject component(String type, Component component) {
    var json = new JsonObject();
    var name = component.name();
    json.addProperty("type", type);
    json.addProperty("bom-ref", Purl.of(component));
    int colon = component.ecosystem().equals("maven") ? name.indexOf(':') : -1;
    if (colon >= 0) {
      json.addProperty("group", name.substring(0, colon));
    }
    json.addProperty("name", name.substring(colon + 1));
    if (component.version() != null) {
      json.addProperty("version", component.version());
    }
    json.addProperty("purl", Purl.of(component));
    // Scanners know Node by this name, and not by its package URL.
    if (component.ecosystem().equals("generic") && name.equals("node")) {
      json.addProperty("cpe", "cpe:2.3:a:nodejs:node.js:" + component.version() + ":*:*:*:*:*:*:*");
    }
    if (component.license() != null) {
      json.add("licenses", list(SbomLicense.of(component.license())));
    }
    return json;
  }

  /** Which package brought in which, by package URL. What no package brought in, the app did. */
  private static Map<String, SortedSet<String>> edges(PackagedApp app) {
    var top = Purl.of(app.app());
    var byRoot = new HashMap<String, String>();
    var orphans = new TreeSet<String>();
    orphans.add(Purl.of(app.provenance().runtime()));
    for (var component : app.provenance().components()) {
      byRoot.putIfAbsent(component.root(), Purl.of(component));
    }
    app.components().forEach(component -> orphans.add(Purl.of(component)));
    var lookup = new PathLookup(app);
    var edges = new TreeMap<String, SortedSet<String>>();
    for (var item : app.items()) {
      var asker = lookup.at(item.origin().reason().from());
      var from = asker == null ? null : byRoot.get(asker.origin().component());
      var to = byRoot.get(item.origin().component());
      if (from != null && to != null && !from.equals(to)) {
        edges.computeIfAbsent(from, absent -> new TreeSet<>()).add(to);
        orphans.remove(to);
      }
    }
    orphans.remove(top);
    edges.computeIfAbsent(top, absent -> new TreeSet<>()).addAll(orphans);
    return edges;
  }

  private static JsonObject property(String name, String value) {
    var property = new JsonObject();
    property.addProperty("name", name);
    property.addProperty("value", value);
    return property;
  }

  private static JsonArray list(JsonElement... elements) {
    var list = new JsonArray();
    for (var element : elements) {
      list.add(element);
    }
    return list;
  }
}
