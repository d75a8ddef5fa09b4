package jpkg.internal.config.node.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** A project's folder, as its scripts see it. */
final class Checkout {
  private static final Pattern OUT_DIR = Pattern.compile("\"outDir\"\\s*:\\s*\"([^\"]+)\"");
  private static final int TSCONFIG_HEAD = 1 << 16;

  final DiskEntry folder;
  private final Manifests manifests;

  Checkout(Path path) {
    try {
      folder = DiskEntry.of(path);
    } catch (IOException e) {
      throw new Failure(PackageJson.unreadable(path.toString()));
    }
    manifests = new Manifests(folder);
  }

  /** The file that {@code node PATH} runs. */
  @Nullable DiskEntry script(String path) {
    String relative = "./" + SlashPaths.ofWritten(path);
    Resolution resolution = Resolver.resolve(manifests, folder, relative, false);
    if (resolution instanceof Resolution.Failed) {
      resolution = Resolver.resolveLoosely(manifests, folder, relative, false);
    }
    return resolution instanceof Resolution.Found found ? found.file() : null;
  }

  /** The program behind a command of node_modules/.bin, where pnpm and Windows keep only shims. */
  @Nullable DiskEntry command(String name) {
    for (DiskEntry above = folder; above != null; above = above.parent()) {
      DiskEntry modules = above.find(Resolver.NODE_MODULES);
      DiskEntry link = modules == null ? null : modules.find(".bin");
      link = link == null ? null : link.child(name);
      if (link != null && link.isLink()) {
        return link.follow();
      }
      for (DiskEntry root : modules == null ? List.<DiskEntry>of() : packagesIn(modules)) {
        PackageJson manifest = manifests.soundIn(root);
        String path = manifest == null ? null : manifest.table("bin").get(name);
        if (manifest != null && path == null && root.name().equals(name)) {
          path = manifest.text("bin");
        }
        if (path != null) {
          return root.find(path);
        }
      }
    }
    return null;
  }

  private static List<DiskEntry> packagesIn(DiskEntry modules) {
    var roots = new ArrayList<DiskEntry>();
    for (DiskEntry child : modules.children()) {
      for (DiskEntry place : child.name().startsWith("@") ? child.children() : List.of(child)) {
        DiskEntry root = place.follow();
        if (root != null && root.isFolder()) {
          roots.add(root);
        }
      }
    }
    return roots;
  }

  /** The paths that exist among the tsconfigs' outDirs, the build scripts' words, and others. */
  List<Path> namedAsOutput(Scripts scripts, List<String> others) {
    var words = new ArrayList<>(others);
    for (DiskEntry file : folder.children()) {
      if (file.isFile() && file.name().matches("tsconfig.*\\.json")) {
        String text = new String(file.head(TSCONFIG_HEAD), UTF_8);
        OUT_DIR.matcher(text).results().forEach(found -> words.add(found.group(1)));
      }
    }
    for (String name : scripts.names()) {
      if (Scripts.isBuild(name)) {
        for (ScriptStep step : scripts.read(name).steps()) {
          boolean removes = step.program().matches("rm|rimraf|del(-cli)?");
          words.addAll(removes ? List.of() : step.arguments());
        }
      }
    }
    var paths = new LinkedHashSet<Path>();
    for (String word : words) {
      // As in --outdir=dist and sass's scss:public/css.
      for (String part : SlashPaths.ofWritten(word).split("[=:]", -1)) {
        DiskEntry named = part.startsWith("/") ? null : folder.find(part);
        if (named != null && !named.contains(folder)) {
          paths.add(named.path());
        }
      }
    }
    return List.copyOf(paths);
  }

  /** A folder that holds a built site's first page. */
  @Nullable String staticSite() {
    for (String name : List.of("dist", "build", "out", ".output/public", "_site")) {
      if (folder.find(name + "/index.html") != null) {
        return name;
      }
    }
    return null;
  }
}
