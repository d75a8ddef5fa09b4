package jpkg.internal.producer.node;

import java.io.IOException;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.Branding;
import jpkg.internal.format.Executable;
import jpkg.internal.format.ExecutableFormat;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.ScanCache;
import jpkg.internal.format.container.SeaFormat;

/** Joins a stock Node and an app into one executable. */
public final class SeaProducer {
  private SeaProducer() {}

  /** The most bytes that an executable for the platform can carry. */
  public static long payloadLimit(Platform platform) {
    return ExecutableFormats.of(platform.os()).payloadLimit();
  }

  /** Lays the executable out, and refuses whatever cannot work, before anything is written. */
  public static Executable produce(BaseRuntime base, SeaApp app, Branding branding)
      throws IOException {
    var runtime = base.runtime();
    var node = base.file();
    try {
      var format = ExecutableFormats.of(node).orElse(null);
      if (format == null) {
        throw new FormatException("it is not an ELF, PE or single-CPU Mach-O executable");
      }
      var cache = new ScanCache(runtime.workFolder());
      var hook = SeaHook.of(node, cache);
      var blob = new SeaBlob(app, hook.statesCodeFormat());
      if (blob.size() > format.payloadLimit()) {
        throw tooLarge(runtime, blob.size(), format);
      }
      var armed = node.with(hook.fuseDigit(), (byte) '1');
      return format.embed(armed, cache, SeaFormat.SLOT, blob, branding);
    } catch (FormatException e) {
      throw BaseRuntime.unusable(runtime, e);
    }
  }

  private static Failure tooLarge(NodeRuntime runtime, long size, ExecutableFormat format) {
    return new Failure(
        DiagnosticId.PAYLOAD_TOO_LARGE,
        "the app packs to "
            + ((size + (1 << 20) - 1) >> 20)
            + " MiB, and an executable for "
            + runtime.target().platform()
            + " holds at most "
            + (format.payloadLimit() >> 20)
            + " MiB",
        "Try --compress zstd or --prune, or keep large data outside the executable.");
  }
}
