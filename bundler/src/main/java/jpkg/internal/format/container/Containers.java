package jpkg.internal.format.container;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jpkg.internal.format.BinaryFile;

/** Every way in which any release of jpkg has put a backpack into a file. */
public final class Containers {
  private Containers() {}

  /** Whether jpkg made this executable. It reads headers only. */
  public static boolean isPackagedApp(Path file) {
    try {
      var binary = BinaryFile.of(file);
      return open(binary).isPresent() || CompactFile.in(binary).isPresent();
    } catch (IOException foreignOrUnreadable) {
      return false;
    }
  }

  public static Optional<Container.Payload> open(BinaryFile file) throws IOException {
    for (var container : List.<Container>of(new SeaContainer(), new ShellContainer())) {
      var payload = container.open(file);
      if (payload.isPresent()) {
        return payload;
      }
    }
    return Optional.empty();
  }
}
