package jpkg.internal.config.node.start;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.node.Workspace;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.InstalledCommand;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolution;
import jpkg.internal.resolve.Resolver;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** A folder of a project, as the scripts that run in it see it. */
final class Checkout {
  final DiskEntry folder;
  private final Manifests manifests;

  private Checkout(DiskEntry folder, Manifests manifests) {
    this.folder = folder;
    this.manifests = manifests;
  }

  static Checkout of(Path path) {
    try {
      DiskEntry folder = DiskEntry.of(path);
      return new Checkout(folder, new Manifests(folder));
    } catch (IOException e) {
      throw new Failure(PackageJson.unreadable(path.toString()));
    }
  }

  Checkout at(DiskEntry other) {
    return new Checkout(other, manifests);
  }

  /** Where {@code cd PATH} leads. */
  @Nullable Checkout enter(String path) {
    DiskEntry other = path.startsWith("/") ? null : folder.find(SlashPaths.ofWritten(path));
    return other != null && other.isFolder() ? at(other) : null;
  }

  /** The folder whose scripts npm runs from here. */
  Checkout scope() {
    return at(Objects.requireNonNullElse(Manifests.scopeOf(folder), folder));
  }

  PackageJson manifest() {
    return Objects.requireNonNullElse(manifests.soundIn(folder), new PackageJson(new JsonObject()));
  }

  /**
   * The package of the workspace around it that has this name, with or without its scope, or this
   * path.
   */
  @Nullable Checkout member(String selector) {
    Workspace workspace = null;
    for (DiskEntry above = folder; above != null && workspace == null; above = above.parent()) {
      workspace = Workspace.at(above, manifests);
    }
    Checkout atPath = enter(selector.replaceAll("^\\{|}$", ""));
    List<Checkout> members =
        workspace == null ? List.of() : workspace.members().stream().map(this::at).toList();
    return Stream.<Predicate<Checkout>>of(
            member -> selector.equals(member.manifest().name()),
            member -> atPath != null && member.folder == atPath.folder,
            member -> String.valueOf(member.manifest().name()).endsWith("/" + selector))
        .flatMap(isMeant -> members.stream().filter(isMeant))
        .findFirst()
        .orElse(null);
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

  @Nullable InstalledCommand command(String name) {
    return InstalledCommand.named(name, folder, manifests);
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
