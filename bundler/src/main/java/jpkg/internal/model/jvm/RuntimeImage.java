package jpkg.internal.model.jvm;

import java.util.List;
import jpkg.internal.vfs.Content;

/**
 * A Java runtime that is ready to ship.
 *
 * @param name the archive's, as it ships
 * @param archive a tar of its files, in the plain ustar format
 * @param notices the licences of its modules
 * @param outsideLibraries what it links that neither it nor every system has
 */
public record RuntimeImage(
    String name,
    Content archive,
    List<ImageFile> members,
    Content notices,
    List<String> outsideLibraries) {
  /** For {@code gzip} and {@code tar} to unpack. */
  public static final String GZIPPED = "java-runtime.tar.gz";

  /** For Windows, where the stub's frames compress it. */
  public static final String PLAIN = "java-runtime.tar";

  /** A file in the archive. */
  public record ImageFile(String path, long size, boolean executable) {}
}
