package jpkg.internal.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  private static final List<String> IDS =
      Stream.of(DiagnosticId.values()).map(DiagnosticId::toString).toList();

  /** An id of one word is also plain English, so it counts only between quotes or brackets. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?<![\\w-])[a-z]\\w*(-\\w+)+|(?<=[\"\\[])[a-z]+(?=[\"\\]])|(?<=DiagnosticId\\.)\\w+");

  @Test
  void eachEntryOfTheManualIsForOneId() throws IOException {
    String page = Files.readString(Path.of("../docs/troubleshooting.md"));
    assertThat(Pattern.compile("(?m)^### `(.+)`").matcher(page).results().map(it -> it.group(1)))
        .isNotEmpty()
        .doesNotHaveDuplicates()
        .isSubsetOf(IDS);
  }

  @Test
  void everyIdIsNamedByATest() throws IOException {
    Set<String> named = new HashSet<>();
    for (String module : List.of("bundler", "fetch", "samples")) {
      try (Stream<Path> files = Files.walk(Path.of("..", module, "src/test/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          NAME.matcher(Files.readString(file)).results().forEach(it -> named.add(it.group()));
        }
      }
    }
    assertThat(DiagnosticId.values())
        .filteredOn(id -> !named.contains(id.toString()) && !named.contains(id.name()))
        .isEmpty();
  }
}
