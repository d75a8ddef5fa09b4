package jpkg.internal.walker.node.packages.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.Component;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** A package among the shipped files. */
final class ShippedPackage {
  final Component component;
  final List<ShippedFile> files = new ArrayList<>();

  /** False for one that was fetched for the target. */
  final boolean wasInstalled;

  /** Whether the target has had it taken away. */
  boolean dropped;

  private @Nullable PackageJson manifest;

  ShippedPackage(Component component, boolean wasInstalled) {
    this.wasInstalled = wasInstalled;
    this.component = component;
  }

  String path(String name) {
    return component.root().isEmpty() ? name : component.root() + "/" + name;
  }

  @Nullable ShippedFile file(String name) {
    return fileAt(path(name));
  }

  private @Nullable ShippedFile fileAt(String path) {
    for (ShippedFile file : files) {
      if (file.path().equals(path)) {
        return file;
      }
    }
    return null;
  }

  /** Most packages don't, and this is much cheaper to learn than by parsing. */
  boolean mayConcernPlatforms() {
    var text = new String(manifestBytes(), ISO_8859_1);
    return text.contains("\"os\"")
        || text.contains("\"cpu\"")
        || text.contains("\"libc\"")
        || text.contains("\"optionalDependencies\"");
  }

  PackageJson manifest() {
    if (manifest == null) {
      try {
        manifest = PackageJson.parse(manifestBytes(), path(PackageJson.FILE_NAME));
      } catch (Failure absentOrBroken) {
        manifest = new PackageJson(new JsonObject()); // The walk has said so if it matters.
      }
    }
    return manifest;
  }

  Map<String, String> optionalDependencies() {
    return manifest().table("optionalDependencies");
  }

  /** The names of the dependencies and peers that it says it can do without. */
  Set<String> optionalNames() {
    Set<String> names = new LinkedHashSet<>(optionalDependencies().keySet());
    if (manifest().json().get("peerDependenciesMeta") instanceof JsonObject peers) {
      names.addAll(peers.keySet());
      manifest().table("dependencies").keySet().stream()
          .filter(name -> !optionalDependencies().containsKey(name))
          .forEach(names::remove);
    }
    return names;
  }

  /** The names of the dependencies and peers that it needs. */
  Set<String> requiredNames() {
    Set<String> names = new LinkedHashSet<>(manifest().table("dependencies").keySet());
    names.addAll(manifest().table("peerDependencies").keySet());
    names.removeAll(optionalNames());
    return names;
  }

  /** Whether installing it may have compiled or downloaded code for the installing machine. */
  boolean buildsOnInstall() {
    Set<String> scripts = manifest().table("scripts").keySet();
    return scripts.contains("preinstall")
        || scripts.contains("install")
        || scripts.contains("postinstall")
        || file("binding.gyp") != null;
  }

  private byte[] manifestBytes() {
    return bytesOf(file(PackageJson.FILE_NAME));
  }

  private static byte[] bytesOf(@Nullable ShippedFile file) {
    try {
      return file != null && file.body() instanceof ShippedFile.Data data
          ? data.content().readAll()
          : new byte[0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return component.own() || component.version() == null
        ? component.name()
        : component.name() + "@" + component.version();
  }
}
