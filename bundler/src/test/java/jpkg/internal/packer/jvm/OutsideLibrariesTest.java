package jpkg.internal.packer.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutsideLibrariesTest {
  @TempDir Path image;

  @Test
  void aMacLibraryMayLinkTheSystemsAndTheImagesOwn() throws IOException {
    String brewed = "/opt/homebrew/lib/libfreetype.6.dylib";
    var file = ByteBuffer.allocate(512).order(ByteOrder.LITTLE_ENDIAN);
    file.putInt(0xfeedfacf).putInt(16, 3).putInt(20, 3 * 96).position(32);
    for (String name : List.of("/usr/lib/libSystem.B.dylib", "@rpath/libjvm.dylib", brewed)) {
      int start = file.position();
      file.putInt(12).putInt(96).putInt(24).put(start + 24, name.getBytes(UTF_8));
      file.position(start + 96);
    }
    Path library = Files.write(image.resolve("libfontmanager.dylib"), file.array());
    assertThat(OutsideLibraries.of(List.of(library))).containsExactly(brewed);
  }
}
