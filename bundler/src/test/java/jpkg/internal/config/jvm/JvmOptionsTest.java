package jpkg.internal.config.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmOptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -Xmx1g,-Dmode=fast                    | -Xmx1g -Dmode=fast
          Xmx1g,Dlist=a,b,enable-preview        | -Xmx1g -Dlist=a,b --enable-preview
          -Xlog:gc,safepoint,-ea                | -Xlog:gc,safepoint -ea
          -Dbase=DC=example,DC=org              | -Dbase=DC=example,DC=org
          --add-opens java.base/java.io=a,b     | --add-opens=java.base/java.io=a,b
          """)
  void commasSeparateFlagsButNotTheirValues(String given, String flags) {
    assertThat(String.join(" ", parse(given).all())).isEqualTo(flags);
  }

  @Test
  void flagsBringTheirModules() {
    String flags =
        "--add-opens=java.desktop/java.awt=ALL-UNNAMED,-agentlib:jdwp=a=b,-XX:StartFlightRecording";
    assertThat(parse(flags).modules()).contains("java.desktop", "jdk.jdwp.agent", "jdk.jfr");
    assertThat(parse("-Dmodule=java.desktop").modules()).isEmpty();
  }

  private static JvmOptions parse(String list) {
    return JvmOptions.parse(List.of(list.split(",")));
  }
}
