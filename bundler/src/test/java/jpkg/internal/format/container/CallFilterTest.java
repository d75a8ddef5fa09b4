package jpkg.internal.format.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CallFilterTest {
  @ParameterizedTest
  @CsvSource({
    "X64, e80a000000e805000000, e80a000000e80a000000",
    "ARM64, 0300009402000094, 0300009403000094"
  })
  void twoCallsOfOneFunctionLookAlike(CallFilter filter, String code, String filtered) {
    assertThat(filter.apply(HexFormat.of().parseHex(code)))
        .asHexString()
        .isEqualToIgnoringCase(filtered);
  }

  @ParameterizedTest
  @EnumSource
  void anyBytesComeBack(CallFilter filter) {
    var random = new Random(7);
    byte[] likely = HexFormat.of().parseHex("e8e900ff9497017f");
    for (int size = 0; size < 2000; size++) {
      var bytes = new byte[size];
      for (int i = 0; i < size; i++) {
        bytes[i] = likely[random.nextInt(likely.length)];
      }
      assertThat(filter.undo(filter.apply(bytes))).isEqualTo(bytes);
    }
  }
}
