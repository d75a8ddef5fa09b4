package jpkg.internal.format;

import java.io.IOException;
import java.util.Optional;
import jpkg.internal.vfs.Content;

/** A kind of executable file, with its own way to hold a payload. */
public interface ExecutableFormat {
  /** In every format, the payload's address in memory is a multiple of this. */
  int PAYLOAD_ALIGNMENT = 8;

  String name();

  /** The size of the largest payload that the format's loaders can take. */
  long payloadLimit();

  /** Lays out a copy of the base that also holds the payload. It reads only the base's headers. */
  Executable embed(BinaryFile base, ScanCache cache, Slot slot, Content payload, Branding branding)
      throws IOException;

  /** Where the payload lies, as the running program would find it. */
  Optional<Span> find(BinaryFile file, Slot slot) throws IOException;

  /** Reads any program or library with this format's magic, even one that can't be a base. */
  BinaryHeader header(BinaryFile file) throws IOException;

  /** Whether a file that starts with these four bytes claims to be of this format. */
  boolean hasMagic(long firstWord);
}
