package jpkg.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jpkg.internal.format.TinyBase;
import jpkg.internal.inspect.SampleExecutable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectCommandTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @BeforeEach
  void writeExecutable() throws IOException {
    new SampleExecutable().write(TinyBase.PE, folder);
  }

  @Test
  void listIsNothingButTheList() {
    assertThat(run("inspect tool --list")).isZero();
    assertThat(out.toString(UTF_8).lines()).hasSize(8).allMatch(line -> line.matches(" +\\d+  .+"));
  }

  @Test
  void jsonIsOneObjectAndWarningsStayOutOfIt() {
    assertThat(run("inspect tool --json --list --why names --licenses")).isZero();
    assertThat(json().keySet()).contains("ok", "target", "packages", "files", "why", "licenses");
    assertThat(err.toString(UTF_8)).startsWith("warning");
  }

  @Test
  void jsonTellsOfFailureToo() {
    assertThat(run("inspect node --json")).isEqualTo(1);
    assertThat(json().get("ok").getAsBoolean()).isFalse();
    assertThat(json().get("diagnostics").toString()).contains("not-packaged");
  }

  @ParameterizedTest
  @CsvSource({
    "inspect, 2, EXECUTABLE",
    "inspect tool --sbom --list, 2, --list",
    "inspect missing, 1, no such file",
    "inspect tool --list --why left-pad, 1, left-pad"
  })
  void mistakesPrintOnlyAnError(String line, int exitCode, String cause) {
    assertThat(run(line)).isEqualTo(exitCode);
    assertThat(out.size()).isZero();
    assertThat(err.toString(UTF_8)).startsWith("error").contains(cause);
  }

  private JsonObject json() {
    return JsonParser.parseString(out.toString(UTF_8)).getAsJsonObject();
  }

  private int run(String line) {
    return Main.run(List.of(line.split(" ", -1)), new Console(out, err, folder, Map.of(), false));
  }
}
