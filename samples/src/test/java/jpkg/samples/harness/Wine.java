package jpkg.samples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The tests' own installation of Windows. */
final class Wine {
  /** Where {@code samples/install-wine} puts it. */
  static final Path PROGRAM = TestCache.ROOT.resolve("wine-10/usr/lib/wine/wine64");

  private Wine() {}

  /** The variables that select it. It is installed on first use. */
  static synchronized Map<String, String> environment() throws IOException {
    assertThat(PROGRAM).as("Wine, which samples/install-wine installs").exists();
    Path prefix = Files.createDirectories(TestCache.ROOT.resolve("wine-10-prefix"));
    // Without the overrides, Wine offers to download Mono and Gecko, and asks for a display.
    Map<String, String> variables =
        Map.of(
            "WINEPREFIX", prefix.toString(),
            "WINEDEBUG", "-all",
            "WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winewayland.drv=");
    Path installed = prefix.resolve("installed");
    if (!Files.exists(installed)) {
      Command.of(PROGRAM, "winecfg", "-v", "win10").env(variables).run().succeeded();
      Files.writeString(installed, "");
    }
    return variables;
  }
}
