package jpkg.internal.vfs;

import java.io.IOException;

/** The bytes are not a whole backpack of a version that this reader knows. */
public final class DamagedBackpackException extends IOException {
  private static final long serialVersionUID = 1;

  DamagedBackpackException(String reason) {
    super(reason);
  }

  static void require(boolean holds, String reason) throws DamagedBackpackException {
    if (!holds) {
      throw new DamagedBackpackException(reason);
    }
  }
}
