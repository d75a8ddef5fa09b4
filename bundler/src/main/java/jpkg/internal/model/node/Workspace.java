package jpkg.internal.model.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.glob.Glob;
import jpkg.internal.glob.GlobList;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.Manifests;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import org.jspecify.annotations.Nullable;

/** Which packages a folder lists as the members of its workspace. */
public record Workspace(DiskEntry root, GlobList globs) {
  private static final int DEEPEST_MEMBER = 5;
  private static final int YAML_HEAD = 1 << 16;
  private static final Pattern PNPM_LIST =
      Pattern.compile("(?m)^\\W*packages\\W?:((?:.*+\\R(?=[\\s#\\]-]))*+.*)");
  private static final Pattern PNPM_ITEM =
      Pattern.compile("#.*|[-\\[,]\\s*[\"']?([^\\s\"'#,\\]]+)");

  /** The one whose root this folder is. */
  public static @Nullable Workspace at(DiskEntry root, Manifests manifests) {
    DiskEntry yaml = root.child("pnpm-workspace.yaml");
    PackageJson manifest = manifests.soundIn(root);
    List<String> globs;
    if (yaml != null) {
      Matcher list = PNPM_LIST.matcher(new String(yaml.head(YAML_HEAD), UTF_8));
      globs =
          PNPM_ITEM
              .matcher(list.find() ? list.group(1) : "")
              .results()
              .map(item -> item.group(1))
              .filter(Objects::nonNull)
              .toList();
    } else if (manifest == null || !manifest.json().has("workspaces")) {
      return null;
    } else {
      globs =
          manifest.json().get("workspaces") instanceof JsonObject yarn
              ? new PackageJson(yarn).strings("packages")
              : manifest.strings("workspaces");
    }
    return new Workspace(
        root,
        GlobList.of(
            globs.stream().filter(glob -> glob.length() <= Glob.MAX_LENGTH).toList(), Glob::of));
  }

  public boolean covers(DiskEntry folder) {
    return globs.covers(root.pathTo(folder));
  }

  /** The folders with a package.json that it covers, the nearest first. */
  public List<DiskEntry> members() {
    var members = new ArrayList<DiskEntry>();
    List<DiskEntry> level = List.of(root);
    for (int depth = 0; depth < DEEPEST_MEMBER; depth++) {
      level =
          level.stream()
              .flatMap(folder -> folder.children().stream())
              .filter(DiskEntry::isFolder)
              .filter(
                  folder ->
                      !folder.name().startsWith(".")
                          && !folder.name().equals(Resolver.NODE_MODULES))
              .toList();
      level.stream()
          .filter(folder -> Manifests.fileIn(folder) != null && covers(folder))
          .forEach(members::add);
    }
    return members;
  }
}
