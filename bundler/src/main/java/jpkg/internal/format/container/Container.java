package jpkg.internal.format.container;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.Span;

/** One way in which a finished file carries a backpack. */
public interface Container {
  /**
   * Reads headers only. Gives nothing for a file that jpkg did not make in this way, and throws
   * {@link FormatException} when the headers are too damaged to tell.
   */
  Optional<Payload> open(BinaryFile file) throws IOException;

  /** A backpack in its place. */
  interface Payload {
    /** The kind of file, for people: {@code ELF}. */
    String format();

    /** The runs of the file that, joined, are the backpack. */
    List<Span> pieces() throws IOException;

    /** The flags that the runtime starts with. */
    List<String> runtimeOptions() throws IOException;

    /**
     * Checks what the build wrote around the backpack, and that it was written for this backpack.
     * Throws {@link FormatException} on damage.
     */
    void verify(byte[] backpackDigest) throws IOException;
  }
}
