package jpkg.api;

import java.nio.file.Path;
import java.util.List;

/**
 * What a build wrote, or what a dry run would write.
 *
 * @param releaseFiles the archives and their checksums
 * @param secretsLeftOut own files that were held back because they look private
 * @param diagnostics notes and warnings
 */
public record BuildResult(
    List<Executable> executables,
    List<Path> releaseFiles,
    List<String> secretsLeftOut,
    List<Diagnostic> diagnostics,
    boolean dryRun) {

  /**
   * The output for one target. Sizes are in bytes. A dry run knows no runtime, code cache or
   * compression, so its sizes are those of the app's files alone.
   *
   * @param target such as {@code node24.18.1-linux-x64}
   * @param runtimeSize all but the payload; for a compact executable, of what it unpacks to
   * @param packages the largest first
   */
  public record Executable(
      String target,
      Path path,
      long size,
      long runtimeSize,
      List<PackageSize> packages,
      List<PackedFile> files,
      int prunedFiles,
      long prunedSize) {}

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
