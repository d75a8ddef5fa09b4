package jpkg.internal.model.node;

import java.nio.file.Path;
import jpkg.internal.glob.GlobList;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** What a project's configuration says of the files that ship. */
public interface Configuration {
  /** The source. It doesn't exist if the project has neither a config nor a package.json. */
  Path file();

  /** What the globs and patches are relative to. */
  Path folder();

  /** The source as a whole, if it has the form of a package.json. */
  @Nullable PackageJson wrapper();

  PackageRules rules();

  IgnoredPaths ignore();

  /** The rules that take the place of a package's own {@code pkg} field. */
  @Nullable PackageRules dictionary(String packageName);

  /**
   * A dependency's own {@code pkg} field. The user can't mend a faulty one, so it is passed over.
   */
  @Nullable PackageRules rulesOfDependency(PackageJson manifest, Path folder, String file);

  /** The globs of a manifest's "files" field, if it has one. */
  @Nullable GlobList filesOf(PackageJson manifest, Path folder, String file);

  WalkHooks hooks();
}
