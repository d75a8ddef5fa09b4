package jpkg.internal.model.node;

import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.Finding;
import org.jspecify.annotations.Nullable;

/** The functions of a JavaScript config that a walk calls. */
public interface WalkHooks {
  boolean transforms();

  /**
   * What {@code transform} makes of a file, or null if it keeps it.
   *
   * @param patched the contents, if they differ from the disk's
   */
  byte @Nullable [] transform(Path file, byte @Nullable [] patched);

  /** Calls a package's {@code log} function, and gives what it logged. */
  List<Finding> log(PackageRules rules, Path packageFolder);
}
