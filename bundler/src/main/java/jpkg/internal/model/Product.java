package jpkg.internal.model;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An app as a release presents it.
 *
 * @param packageName as npm would know it, with its scope
 * @param commands what its users type; the executable is named after the first
 * @param folder where its licence and its README lie, if it has a place for them
 * @param npm absent for a jar
 */
public record Product(
    String name,
    String packageName,
    @Nullable String version,
    PackageMetadata metadata,
    List<String> commands,
    @Nullable Path folder,
    @Nullable Npm npm) {

  /**
   * What a Node app's package.json adds.
   *
   * @param publishing the fields that say whether and where it may be published
   * @param library the fields that let others import it; empty if it is only a program
   * @param manuals its man pages, which a hook may yet write
   */
  public record Npm(JsonObject publishing, JsonObject library, List<Path> manuals) {}

  public Product(
      String name,
      String packageName,
      @Nullable String version,
      PackageMetadata metadata,
      List<String> commands,
      @Nullable Path folder) {
    this(name, packageName, version, metadata, commands, folder, null);
  }

  /** A product whose one command is named like it, under another name. */
  public Product called(String other) {
    return new Product(other, other, version, metadata, List.of(other), folder, npm);
  }
}
