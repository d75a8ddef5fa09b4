package jpkg.internal.producer.compact;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.Branding;
import jpkg.internal.format.ExecutableFormat;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.ScanCache;
import jpkg.internal.format.container.CompactFile;
import jpkg.internal.format.container.StubPlan;
import jpkg.internal.format.container.Stubs;
import jpkg.internal.vfs.Content;

/** A platform's stub, with a plan and its frames inside. */
public record Stubbed(Platform platform, StubPlan plan, Frames frames, Branding branding) {
  /** {@code scratch} is a file that it may fill, and that the caller removes. */
  public void write(Path scratch, FileChannel out, LongConsumer progress) throws IOException {
    // One file serves for both, since a format reads no further than its base's headers point.
    byte[] stub = Stubs.of(platform);
    try (var spool = Files.newOutputStream(scratch)) {
      spool.write(stub);
      frames.writeTo(spool, progress);
    }
    var spooled = BinaryFile.of(scratch);
    BinaryFile plain = frames.file();
    byte[] header = CompactFile.header(plan, plain.size(), Digests.of(plain.path(), "SHA-256"));
    Content payload =
        Content.concat(List.of(Content.of(header), spooled.between(stub.length, spooled.size())));
    ExecutableFormat format = ExecutableFormats.of(platform.os());
    if (payload.size() > format.payloadLimit()) {
      throw new Failure(
          DiagnosticId.PAYLOAD_TOO_LARGE,
          "with its runtime, the app is more than an executable for " + platform + " can unpack",
          "Keep large data outside the executable.");
    }
    format.embed(spooled, ScanCache.NONE, CompactFile.SLOT, payload, branding).writeTo(out);
  }
}
