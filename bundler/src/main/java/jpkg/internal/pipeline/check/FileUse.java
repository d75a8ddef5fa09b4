package jpkg.internal.pipeline.check;

import java.nio.file.Path;

/**
 * What a run did with a file, whether or not that was there.
 *
 * @param file the original of the copy that the run saw
 * @param relative whether the app named it from the working folder
 */
record FileUse(Access access, Path file, boolean relative) {
  enum Access {
    READ,
    LIST,
    WRITE,
    /** It asked whether the file exists. */
    SEEK,
    /** A word in a command of its, which may be no path at all. */
    MENTION,
    /** It wrote the path into a pipe or a file. */
    SEND,
    /** It named the original, and got the copy. */
    DIVERTED
  }

  boolean looks() {
    return access == Access.READ || access == Access.LIST || glances();
  }

  boolean glances() {
    return access == Access.SEEK || access == Access.MENTION;
  }
}
