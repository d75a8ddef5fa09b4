package jpkg.internal.packer.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompilerTest {
  @Test
  void aNodeThatDiesMidwayIsQuoted(@TempDir Path folder) throws IOException {
    Path node =
        Files.writeString(
            folder.resolve("node"),
            "#!/bin/sh\n: > caches; echo 'RangeError: no memory'; exit 1\n");
    node.toFile().setExecutable(true);

    var runtime = new NodeRuntime(new Target("24.0.0", Platform.host()), node, null, folder);
    Failure failure =
        catchThrowableOfType(
            Failure.class,
            () -> new Compiler(runtime, List.of(), null).compile(List.of(), List.of()));

    assertThat(failure.error().id()).hasToString("compile-failed");
    assertThat(failure).hasMessageContaining("RangeError: no memory");
  }
}
