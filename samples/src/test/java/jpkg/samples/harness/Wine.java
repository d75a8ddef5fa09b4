package jpkg.samples.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The tests' own installation of Windows. */
final class Wine {
  private Wine() {}

  /** The variables that select it. It is installed on first use. */
  static synchronized Map<String, String> environment() throws IOException {
    Path prefix = Files.createDirectories(TestCache.ROOT.resolve("wine"));
    // Without the overrides, Wine offers to download Mono and Gecko.
    Map<String, String> variables =
        Map.of(
            "WINEPREFIX", prefix.toString(),
            "WINEDEBUG", "-all",
            "WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    Path installed = prefix.resolve("installed");
    if (!Files.exists(installed)) {
      Command.of("wine", "winecfg", "-v", "win10").env(variables).run().succeeded();
      Files.writeString(installed, "");
    }
    return variables;
  }
}
