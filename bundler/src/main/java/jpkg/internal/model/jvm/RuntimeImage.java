package jpkg.internal.model.jvm;

import java.util.List;
import jpkg.internal.vfs.Content;

/**
 * A Java runtime that is ready to ship.
 *
 * @param archive a gzipped tar of its files, in the plain ustar format
 * @param notices the licences of its modules
 * @param outsideLibraries what it links that neither it nor every system has
 */
public record RuntimeImage(
    Content archive, List<ImageFile> members, Content notices, List<String> outsideLibraries) {
  /** A file in the archive. */
  public record ImageFile(String path, long size, boolean executable) {}
}
