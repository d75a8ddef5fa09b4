package jpkg.internal.signing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CausesTest {
  @Test
  void blanksSecretsAndLeavesTheRestForAnEmptyPassword() {
    var failure = new IOException("refused hunter2", new IOException("no\nkey"));
    assertThat(Causes.of(failure, List.of("", "hunter2"))).isEqualTo("refused ***: no key");
  }
}
