package jpkg.internal.format;

import java.io.IOException;

/** A file is not what its format demands. The message is a clause about "it". */
public final class FormatException extends IOException {
  private static final long serialVersionUID = 1;

  public FormatException(String message) {
    super(message);
  }
}
