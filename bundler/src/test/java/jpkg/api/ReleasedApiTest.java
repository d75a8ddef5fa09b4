package jpkg.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReleasedApiTest {
  /** A release adds lines to the list, and never changes one. */
  @Test
  void keepsEveryMemberThatWasReleased() throws IOException {
    var members =
        Stream.of(
                BuildResult.class,
                Diagnostic.class,
                Jpkg.class,
                JpkgException.class,
                ProgressListener.class)
            .flatMap(type -> Stream.of(type.getNestMembers()))
            .flatMap(ReleasedApiTest::membersOf)
            .toList();
    assertThat(members)
        .containsAll(Files.readAllLines(Path.of("src/test/resources/jpkg/api/released.txt")));
  }

  private static Stream<String> membersOf(Class<?> type) {
    return Stream.of(
            Stream.of(type.getDeclaredMethods()).map(Method::toGenericString),
            Stream.of(type.getConstructors()).map(Constructor::toGenericString),
            Stream.of(type.getFields()).map(Field::toGenericString))
        .flatMap(each -> each);
  }
}
