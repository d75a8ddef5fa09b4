package jpkg.internal.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  @Test
  void theManualHasOneEntryForEachId() throws IOException {
    String page = Files.readString(Path.of("../docs/troubleshooting.md"));
    assertThat(
            Pattern.compile("(?m)^### `(.+)`\n\n?[^#\n]")
                .matcher(page)
                .results()
                .map(entry -> entry.group(1)))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(DiagnosticId.values()).map(DiagnosticId::toString).toList());
  }
}
