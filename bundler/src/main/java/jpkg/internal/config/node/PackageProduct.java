package jpkg.internal.config.node;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.node.Project;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** Reads what a release says of a Node app from its package.json. */
public final class PackageProduct {
  private PackageProduct() {}

  /** {@code version} takes the place of the package's own. */
  public static Product of(Project project, List<String> commands, @Nullable String version) {
    var manifest =
        Objects.requireNonNullElse(project.manifest(), new PackageJson(new JsonObject()));
    String declared = manifest.version();
    if (version == null && declared != null) {
      version = AppVersion.ofTag(declared);
      AppVersion.requireSemantic(version);
    }
    String scope = Objects.toString(manifest.name(), "").strip().replaceFirst("[^/]*$", "");
    var metadata =
        new PackageMetadata(
            manifest.text("description"),
            manifest.license(),
            manifest.text("homepage"),
            author(manifest),
            manifest.table("repository").getOrDefault("url", manifest.text("repository")));
    return new Product(
        project.name(), scope + project.name(), version, metadata, commands, project.folder());
  }

  /** npm takes an object, or {@code Name <mail> (url)}. */
  private static String author(PackageJson manifest) {
    Map<String, String> person = manifest.table("author");
    String mail = person.containsKey("email") ? " <" + person.get("email") + ">" : "";
    return Objects.requireNonNullElse(
            manifest.text("author"), person.getOrDefault("name", "") + mail)
        .replaceFirst("\\s*\\((https?:|www\\.)[^()]*\\)\\s*$", "")
        .replaceFirst("\\s*<", " <");
  }
}
