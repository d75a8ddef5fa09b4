package jpkg.internal.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import jpkg.internal.model.Component;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Sizes;

/** The runtime, the target, the entry, and where the bytes went. */
public final class Overview implements View {
  private static final class Share {
    final Component component;
    int files;
    long size;
    long storedSize;
    long cacheSize;

    Share(Component component) {
      this.component = component;
    }
  }

  private final PackagedApp app;
  private final List<Share> shares = new ArrayList<>();

  public Overview(PackagedApp app) {
    this.app = app;
    var own = new Share(app.app());
    var byRoot = new LinkedHashMap<String, Share>();
    shares.add(own);
    for (var component : app.provenance().components()) {
      var share = component.equals(own.component) ? own : new Share(component);
      byRoot.putIfAbsent(component.root(), share);
      if (share != own) {
        shares.add(share);
      }
    }
    var runtime = new Share(app.provenance().runtime());
    for (var item : app.items()) {
      boolean isRuntime = item.origin().reason().rule() == Reason.Rule.RUNTIME;
      var share = isRuntime ? runtime : byRoot.getOrDefault(item.origin().component(), own);
      share.files++;
      share.size += item.entry().size();
      share.storedSize += item.entry().storedSize();
      share.cacheSize += item.entry().attachmentSize();
    }
    if (runtime.files > 0) {
      shares.add(runtime);
    }
    shares.sort(Comparator.comparingLong(share -> -share.size));
  }

  @Override
  public List<String> lines() {
    var provenance = app.provenance();
    var lines = new ArrayList<String>();
    lines.add("app      " + Labels.of(app.app()));
    lines.add("runtime  " + Labels.of(provenance.runtime()));
    lines.add("target   " + provenance.target() + " (" + app.format() + ")");
    lines.add("entry    " + provenance.entry());
    if (!app.runtimeOptions().isEmpty()) {
      lines.add("options  " + String.join(" ", app.runtimeOptions()));
    }
    if (!app.locales().isEmpty()) {
      lines.add("locales  " + String.join(", ", app.locales()));
    }
    lines.add("built by jpkg " + provenance.jpkgVersion());
    lines.add("digest   " + app.digest() + " (verified)");
    describe("signed   ", app.signature(), lines);
    Optional<Signature> inner = app.unpackedSignature();
    if (inner.isPresent()) {
      describe("unpacked signed ", inner, lines);
    }
    PlainForm plain = app.plain();
    lines.add(
        "size     "
            + (plain.isUnpacked() ? Sizes.format(plain.givenSize()) + ", compact; unpacked " : "")
            + Sizes.format(plain.size())
            + ", of which the payload is "
            + Sizes.format(app.backpackSize()));
    lines.add("");
    lines.add(row("size", "stored", "code cache", "files", "package"));
    for (var share : shares) {
      lines.add(
          row(
              Sizes.format(share.size),
              Sizes.format(share.storedSize),
              Sizes.format(share.cacheSize),
              Integer.toString(share.files),
              Labels.of(share.component)));
    }
    return lines;
  }

  private static void describe(String label, Optional<Signature> signature, List<String> lines) {
    String start = label;
    for (String line : signature.map(Signature::lines).orElse(List.of("no"))) {
      lines.add(start + line);
      start = " ".repeat(label.length());
    }
  }

  private static String row(String size, String stored, String cache, String files, String name) {
    return Labels.padded(size, 9)
        + Labels.padded(stored, 11)
        + Labels.padded(cache, 12)
        + Labels.padded(files, 8)
        + "  "
        + name;
  }

  @Override
  public void addTo(JsonObject json) {
    var provenance = app.provenance();
    json.addProperty("kind", provenance.kind());
    json.add("app", Labels.json(app.app()));
    json.add("runtime", Labels.json(provenance.runtime()));
    json.addProperty("target", provenance.target());
    json.addProperty("format", app.format());
    json.addProperty("entry", provenance.entry());
    json.addProperty("mount", "/" + provenance.mount());
    var options = new JsonArray();
    app.runtimeOptions().forEach(options::add);
    json.add("options", options);
    if (!app.locales().isEmpty()) {
      var locales = new JsonArray();
      app.locales().forEach(locales::add);
      json.add("locales", locales);
    }
    json.addProperty("jpkgVersion", provenance.jpkgVersion());
    json.addProperty("digest", app.digest());
    json.add("signature", app.signature().map(Signature::json).orElse(null));
    json.addProperty("size", app.plain().givenSize());
    if (app.plain().isUnpacked()) {
      json.addProperty("unpackedSize", app.plain().size());
      json.add("unpackedSignature", app.unpackedSignature().map(Signature::json).orElse(null));
    }
    json.addProperty("payloadSize", app.backpackSize());
    var packages = new JsonArray();
    for (var share : shares) {
      var row = Labels.json(share.component);
      row.addProperty("path", share.component.root());
      row.addProperty("own", share.component.own());
      row.addProperty("files", share.files);
      row.addProperty("size", share.size);
      row.addProperty("storedSize", share.storedSize);
      row.addProperty("codeCacheSize", share.cacheSize);
      packages.add(row);
    }
    json.add("packages", packages);
  }
}
