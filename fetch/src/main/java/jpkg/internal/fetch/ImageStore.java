package jpkg.internal.fetch;

import java.io.IOException;
import java.nio.file.Path;

/** Where the parts of a container image are. Each file that it gives has the digest asked for. */
public interface ImageStore {
  /** The index or the manifest that leads to all else. */
  Path root() throws IOException;

  /** A saved image may list more platforms than it holds. */
  boolean has(String digest);

  Path manifest(String digest) throws IOException;

  Path blob(String digest) throws IOException;
}
