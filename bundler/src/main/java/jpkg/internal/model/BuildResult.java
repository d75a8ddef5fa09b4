package jpkg.internal.model;

import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.Finding;
import org.jspecify.annotations.Nullable;

/**
 * What a build wrote, or what a dry run would write.
 *
 * @param releaseFiles the archives and their checksums
 * @param role absent where an app can only be a command
 * @param otherCommands the package's commands that the executables don't hold
 * @param diagnostics notes and warnings
 */
public record BuildResult(
    List<Executable> executables,
    List<Path> releaseFiles,
    PrivateFiles privateFiles,
    @Nullable Role role,
    List<String> otherCommands,
    List<Finding> diagnostics,
    boolean dryRun) {

  /** This build, as the part of a release. */
  public BuildResult released(List<Executable> moved, List<Path> files, List<Finding> all) {
    return new BuildResult(moved, files, privateFiles, role, otherCommands, all, dryRun);
  }

  /**
   * The output for one target. Sizes are in bytes. A dry run knows no runtime, code cache or
   * compression, so its sizes are those of the app's files alone.
   *
   * @param target such as {@code node24.18.1-linux-x64}
   * @param unpackedSize what a compact one unpacks to, of which the other sizes are parts; else 0
   * @param runtimeSize all but the payload
   * @param localeSaving what {@code --locales en} would take from that; 0 if the user has chosen
   * @param packages the largest first
   * @param savings what flags that were not given would save
   */
  public record Executable(
      String target,
      Path path,
      long size,
      long unpackedSize,
      long runtimeSize,
      long localeSaving,
      List<PackageSize> packages,
      List<PackedFile> files,
      int prunedFiles,
      long prunedSize,
      List<Saving> savings) {

    /** A signature makes it larger. */
    public Executable movedTo(Path place, long newSize) {
      return new Executable(
          target,
          place,
          newSize,
          unpackedSize,
          unpackedSize > 0 ? runtimeSize : runtimeSize + newSize - size,
          localeSaving,
          packages,
          files,
          prunedFiles,
          prunedSize,
          savings);
    }

    /** What other flags would save is known only of the plain form. */
    public Executable compacted(long compactSize) {
      return new Executable(
          target,
          path,
          compactSize,
          size,
          runtimeSize,
          0,
          packages,
          files,
          prunedFiles,
          prunedSize,
          List.of());
    }
  }

  /**
   * What a package adds to an executable, code cache included.
   *
   * @param own whether it is the user's own code
   */
  public record PackageSize(String name, boolean own, int files, long size) {}

  /**
   * A file or link that ships.
   *
   * @param reason why it ships, in words
   * @param unreferenced whether it ships only because it is own code that nothing excludes
   */
  public record PackedFile(String path, long size, String reason, boolean unreferenced) {}
}
