package jpkg.internal.resolve;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.scan.Urls;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** One run of Node's resolution algorithm, for {@code require} or for {@code import}. */
public final class Resolver {
  public static final String NODE_MODULES = DiskEntry.NODE_MODULES;
  private static final String NO_FILE = "there is no such file";

  private final Manifests manifests;
  private final boolean esm;
  private final boolean loosely;
  private final List<DiskEntry> trail = new ArrayList<>();
  private boolean plain = true;

  private Resolver(Manifests manifests, boolean esm, boolean loosely) {
    this.manifests = manifests;
    this.esm = esm;
    this.loosely = loosely;
  }

  /** Resolves a specifier for a module in {@code folder}. */
  public static Resolution resolve(
      Manifests manifests, DiskEntry folder, String specifier, boolean esm) {
    return new Resolver(manifests, esm, false).run(folder, specifier);
  }

  /** As {@link #resolve}, on a disk that ignores letter case and takes backslashes. */
  public static Resolution resolveLoosely(
      Manifests manifests, DiskEntry folder, String specifier, boolean esm) {
    return new Resolver(manifests, esm, true).run(folder, SlashPaths.ofWritten(specifier));
  }

  /** The real folder of the package that {@code folder} sees under this name. */
  public static @Nullable DiskEntry findPackage(
      DiskEntry folder, String name, List<DiskEntry> links) {
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      var passed = new ArrayList<DiskEntry>();
      DiskEntry found =
          above.child(NODE_MODULES) == null
              ? null
              : above.find(NODE_MODULES + "/" + name, passed, false);
      if (found != null && found.isFolder()) {
        links.addAll(passed);
        return found;
      }
    }
    return null;
  }

  /** The package's name at the start of a bare specifier. */
  public static String packageName(String specifier) {
    int slash = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
    return slash < 0 ? specifier : specifier.substring(0, slash);
  }

  /** The folders and links that stand for packages in a node_modules. */
  public static List<DiskEntry> placesIn(DiskEntry modules) {
    var places = new ArrayList<DiskEntry>();
    for (DiskEntry child : modules.children()) {
      if (child.name().startsWith("@")) {
        places.addAll(child.children());
      } else if (!child.name().equals(InstalledCommand.FOLDER)) {
        places.add(child);
      }
    }
    return places;
  }

  public static boolean isRelative(String specifier) {
    return specifier.equals(".")
        || specifier.equals("..")
        || specifier.startsWith("./")
        || specifier.startsWith("../");
  }

  private Resolution run(DiskEntry folder, String specifier) {
    if (Builtins.has(specifier) || specifier.startsWith("/") || SubpathMap.hasScheme(specifier)) {
      return new Resolution.External();
    }
    try {
      DiskEntry file = esm ? forImport(folder, specifier) : forRequire(folder, specifier);
      return file == null
          ? new Resolution.External()
          : new Resolution.Found(file, List.copyOf(trail), plain);
    } catch (Unresolvable e) {
      return new Resolution.Failed(String.valueOf(e.getMessage()));
    } catch (Failure e) {
      return new Resolution.Failed(e.diagnostics().get(0).file() + " is broken: " + e.getMessage());
    }
  }

  private @Nullable DiskEntry forRequire(DiskEntry folder, String specifier) throws Unresolvable {
    if (specifier.isEmpty()) {
      throw new Unresolvable("it is empty");
    }
    if (isRelative(specifier)) {
      return orFail(fileOrFolder(folder, specifier), NO_FILE);
    }
    DiskEntry scope = Manifests.scopeOf(folder);
    PackageJson own = scope == null ? null : manifests.in(scope);
    if (scope != null && own != null) {
      if (specifier.startsWith("#") && own.json().get("imports") instanceof JsonObject) {
        return privateName(folder, specifier);
      }
      String name = own.name();
      JsonElement exports = own.exports();
      if (name != null && exports != null && (specifier + "/").startsWith(name + "/")) {
        return exported(scope, exports, specifier.substring(name.length()));
      }
    }
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      int known = trail.size();
      DiskEntry modules = above.name().equals(NODE_MODULES) ? null : find(above, NODE_MODULES);
      DiskEntry file = modules == null ? null : inModules(modules, specifier);
      if (file != null) {
        return file;
      }
      trail.subList(known, trail.size()).clear();
    }
    boolean installed = findPackage(folder, packageName(specifier), new ArrayList<>()) != null;
    throw new Unresolvable(installed ? "its package has no such file" : "it isn't installed");
  }

  private @Nullable DiskEntry inModules(DiskEntry modules, String specifier) throws Unresolvable {
    String name = packageName(specifier);
    DiskEntry root = isPackageName(name) ? find(modules, name) : null;
    PackageJson manifest = root == null ? null : manifestIn(root);
    JsonElement exports = manifest == null ? null : manifest.exports();
    return root != null && exports != null
        ? exported(root, exports, specifier.substring(name.length()))
        : fileOrFolder(modules, specifier);
  }

  private @Nullable DiskEntry fileOrFolder(DiskEntry base, String path) throws Unresolvable {
    String last = path.substring(path.lastIndexOf('/') + 1);
    boolean folderOnly = last.isEmpty() || last.equals(".") || last.equals("..");
    DiskEntry file = folderOnly ? null : withExtension(base, path, true);
    DiskEntry folder = file == null ? find(base, path) : null;
    return folder != null && folder.isFolder() ? main(base, path, folder) : file;
  }

  /** Paths stay relative to {@code base}, since a {@code ..} in main undoes a link on the way. */
  private @Nullable DiskEntry main(DiskEntry base, String path, DiskEntry folder)
      throws Unresolvable {
    PackageJson manifest = manifestIn(folder);
    String main = manifest == null ? null : manifest.text("main");
    DiskEntry index = null;
    if (main != null && !main.isEmpty() && !main.startsWith("/")) {
      String named = path + "/" + main;
      while (named.endsWith("/") || named.endsWith("/.")) {
        named = named.substring(0, named.lastIndexOf('/'));
        plain &= !esm;
      }
      index = withExtension(base, named, true);
      index = index != null ? index : withExtension(base, named + "/index", false);
    }
    index = index != null ? index : withExtension(folder, "index", false);
    if (index == null && main != null && !main.isEmpty()) {
      throw new Unresolvable("its package's \"main\", " + main + ", doesn't exist");
    }
    plain &= main == null || !main.startsWith("/");
    return index;
  }

  private @Nullable DiskEntry withExtension(DiskEntry base, String path, boolean orAsItIs) {
    DiskEntry file = orAsItIs ? file(base, path) : null;
    file = file != null ? file : file(base, path + ".js");
    file = file != null ? file : file(base, path + ".json");
    return file != null ? file : file(base, path + ".node");
  }

  private @Nullable DiskEntry forImport(DiskEntry folder, String specifier) throws Unresolvable {
    if (isRelative(specifier)) {
      return atUrl(folder, specifier);
    }
    return specifier.startsWith("#") ? privateName(folder, specifier) : bare(folder, specifier);
  }

  private @Nullable DiskEntry privateName(DiskEntry folder, String name) throws Unresolvable {
    DiskEntry scope = Manifests.scopeOf(folder);
    PackageJson manifest = scope == null ? null : manifestIn(scope);
    if (scope == null
        || manifest == null
        || name.equals("#")
        || name.endsWith("/")
        || !(manifest.json().get("imports") instanceof JsonObject imports)) {
      throw new Unresolvable("no \"imports\" field defines it");
    }
    plain &= !name.startsWith("#/"); // Node 22 refuses these.
    String target = SubpathMap.imported(imports, name, esm);
    return target.startsWith("./") ? atUrl(scope, target) : bare(scope, target);
  }

  /** A package by the rules of ES modules, which {@code imports} uses for {@code require} too. */
  private @Nullable DiskEntry bare(DiskEntry folder, String specifier) throws Unresolvable {
    if (Builtins.has(specifier)) {
      return null;
    }
    String name = packageName(specifier);
    if (!isPackageName(name)) {
      throw new Unresolvable("it is no valid package name");
    }
    String subpath = specifier.substring(name.length());
    DiskEntry scope = Manifests.scopeOf(folder);
    PackageJson own = scope == null ? null : manifests.in(scope);
    JsonElement ownExports = own != null && name.equals(own.name()) ? own.exports() : null;
    if (scope != null && ownExports != null) {
      return exported(scope, ownExports, subpath);
    }
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      String path = NODE_MODULES + "/" + name;
      DiskEntry root = find(above, path);
      if (root != null && root.isFolder()) {
        PackageJson manifest = manifestIn(root);
        JsonElement exports = manifest == null ? null : manifest.exports();
        if (exports != null) {
          return exported(root, exports, subpath);
        }
        return subpath.isEmpty()
            ? orFail(main(above, path, root), "its package has no main file")
            : atUrl(above, path + subpath);
      }
    }
    throw new Unresolvable("it isn't installed");
  }

  private static boolean isPackageName(String name) {
    return !name.isEmpty()
        && !name.startsWith(".")
        && !name.contains("%")
        && !name.contains("\\")
        && (!name.startsWith("@") || name.contains("/"));
  }

  private DiskEntry exported(DiskEntry root, JsonElement exports, String subpath)
      throws Unresolvable {
    return atUrl(root, SubpathMap.exported(exports, "." + subpath, esm));
  }

  private DiskEntry atUrl(DiskEntry base, String url) throws Unresolvable {
    String path = Urls.path(url);
    String lower = url.toLowerCase(Locale.ROOT);
    if (lower.contains("%2f") || lower.contains("%5c")) {
      throw new Unresolvable("it has an encoded slash");
    }
    plain &= path.equals(url) && !url.contains("%") && url.equals(url.strip());
    DiskEntry file = path.endsWith("/") || path.endsWith("/.") ? null : file(base, path);
    if (file == null
        && esm
        && (find(base, path) != null || withExtension(base, path, false) != null)) {
      throw new Unresolvable("import needs the file's whole name, with its extension");
    }
    return orFail(file, NO_FILE);
  }

  private @Nullable PackageJson manifestIn(DiskEntry folder) throws Unresolvable {
    DiskEntry file = Manifests.fileIn(folder);
    if (file != null) {
      trail.add(file);
    }
    return checked(manifests.in(folder));
  }

  /** Node passes over any field of the wrong type but these two. */
  private static @Nullable PackageJson checked(@Nullable PackageJson manifest) throws Unresolvable {
    for (String key : List.of("name", "type")) {
      if (manifest != null && manifest.json().has(key) && manifest.text(key) == null) {
        throw new Unresolvable("its package's \"" + key + "\" is no string");
      }
    }
    return manifest;
  }

  private @Nullable DiskEntry file(DiskEntry base, String path) {
    int known = trail.size();
    DiskEntry entry = find(base, path);
    if (entry != null && entry.isFile()) {
      return entry;
    }
    trail.subList(known, trail.size()).clear();
    return null;
  }

  private @Nullable DiskEntry find(DiskEntry base, String path) {
    return base.find(path, trail, loosely);
  }

  private static DiskEntry orFail(@Nullable DiskEntry file, String why) throws Unresolvable {
    if (file == null) {
      throw new Unresolvable(why);
    }
    return file;
  }
}
