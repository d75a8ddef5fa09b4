package jpkg.internal.producer.compact;

import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.Branding;
import jpkg.internal.format.ExecutableFormat;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.ScanCache;
import jpkg.internal.format.container.CallFilter;
import jpkg.internal.format.container.CompactFile;
import jpkg.internal.format.container.SeaFormat;
import jpkg.internal.format.container.Stubs;
import jpkg.internal.vfs.Content;

/**
 * Puts a finished executable, compressed, into the stub that unpacks it.
 *
 * @param cacheName the name of the app's folder in its users' caches
 */
public record Compactor(NodeRuntime runtime, String cacheName, Branding branding) {
  /**
   * @param scratch a file that it may fill, and that the caller removes
   * @param progress hears how many bytes of the plain form are done
   */
  public void write(Path plain, Path scratch, FileChannel out, LongConsumer progress)
      throws IOException {
    Platform platform = runtime.target().platform();
    ExecutableFormat format = ExecutableFormats.of(platform.os());
    var cache = new ScanCache(runtime.workFolder());
    var file = BinaryFile.of(plain);
    long appStart = format.find(file, SeaFormat.SLOT).orElseThrow().offset();

    // One file serves for both, since a format reads no further than its base's headers point.
    byte[] stub = Stubs.of(platform);
    try (var spool = Files.newOutputStream(scratch)) {
      spool.write(stub);
      new Frames(file, appStart, CallFilter.of(platform.arch()), cache).writeTo(spool, progress);
    }
    var spooled = BinaryFile.of(scratch);
    byte[] header = CompactFile.header(cacheName, file.size(), Digests.of(plain, "SHA-256"));
    Content payload =
        Content.concat(List.of(Content.of(header), spooled.between(stub.length, spooled.size())));
    if (payload.size() > format.payloadLimit()) {
      throw new Failure(
          DiagnosticId.PAYLOAD_TOO_LARGE,
          "the app is too large for a compact executable for " + platform,
          "Drop --compact, or keep large data outside the executable.");
    }
    format.embed(spooled, cache, CompactFile.SLOT, payload, branding).writeTo(out);
  }
}
