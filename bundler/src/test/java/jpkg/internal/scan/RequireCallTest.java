package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RequireCallTest {
  @Test
  void tellsTheCallsThatEveryLoadMakesFromTheRest() {
    byte[] source =
        """
        // Café: require('./comment')
        require("./a");
        const {
          b, c = require('./default'),
        } = require('./b');
        const text = "require('./string')", lazy = () => require('./arrow');
        function later() {
        const d = require('./inner');
        }
        require(`./e`).start(require('./argument'));
        if (flag) require('./condition');
        module.require('./method');
        """
            .getBytes(UTF_8);
    assertThat(RequireCall.in(source))
        .allMatch(
            call ->
                call.specifier()
                    .equals(new String(source, call.start(), call.end() - call.start(), UTF_8)))
        .map(call -> call.specifier() + (call.unconditional() ? "!" : ""))
        .containsExactly(
            "./a!", "./default", "./b!", "./arrow", "./inner", "./e!", "./argument", "./condition");
  }
}
