package jpkg.internal.config.node;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.fetch.DefaultNode;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.RequestedTarget;
import jpkg.internal.fetch.Targets;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** Settles which Node, on which platforms, a project is built for. */
public final class NodeTargets {
  private NodeTargets() {}

  public static List<RequestedTarget> of(
      BuildRequest request, Path project, FetchListener listener) {

    return new Targets(request.dialect().targets(), () -> defaultNode(project, listener))
        .parse(request.targetsOrDefault());
  }

  private static String defaultNode(Path project, FetchListener listener) {
    try {
      return DefaultNode.choose(nvmrc(project), engines(project), listener);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One outside the repository would make the output depend on where the checkout stands. */
  private static @Nullable String nvmrc(Path project) throws IOException {
    Path top = project;
    while (top != null && !Files.exists(top.resolve(".git"))) {
      top = top.getParent();
    }
    for (Path folder = project; folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve(".nvmrc"))) {
        return new String(Files.readAllBytes(folder.resolve(".nvmrc")), StandardCharsets.UTF_8);
      }
      if (top == null || folder.equals(top)) {
        break;
      }
    }
    return null;
  }

  private static @Nullable String engines(Path project) throws IOException {
    Path manifest = project.resolve("package.json");
    return Files.isRegularFile(manifest)
        ? PackageJson.parse(Files.readAllBytes(manifest), "package.json")
            .table("engines")
            .get("node")
        : null;
  }
}
