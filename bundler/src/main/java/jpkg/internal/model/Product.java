package jpkg.internal.model;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.glob.GlobList;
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
   * @param library absent if it is only a program
   * @param manuals its man pages, which a hook may yet write
   */
  public record Npm(JsonObject publishing, @Nullable Library library, List<Path> manuals) {}

  /**
   * The part of a package that others import.
   *
   * @param fields those of package.json that concern it
   * @param files what npm would publish; absent for all files
   * @param unpublished the dependencies that no registry has
   */
  public record Library(JsonObject fields, @Nullable GlobList files, List<String> unpublished) {}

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
