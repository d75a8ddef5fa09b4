package jpkg.internal.pipeline.check;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One line of what trace.cjs logs.
 *
 * @param relative whether the app named it from the working folder
 */
record FileUse(Access access, Path file, boolean relative) {
  enum Access {
    READ,
    LIST,
    WRITE
  }

  /**
   * Nothing for what is no path, as a child's argument may be, or for a line that a kill cut short.
   */
  static Optional<FileUse> parse(String line) {
    try {
      JsonObject json = JsonParser.parseString(line).getAsJsonObject();
      return Optional.of(
          new FileUse(
              Access.valueOf(json.get("manner").getAsString()),
              Path.of(json.get("file").getAsString()),
              json.get("relative").getAsBoolean()));
    } catch (JsonParseException | InvalidPathException e) {
      return Optional.empty();
    }
  }
}
