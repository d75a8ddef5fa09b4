package jpkg.internal.producer.compact;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.Branding;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.ScanCache;
import jpkg.internal.format.container.SeaFormat;
import jpkg.internal.format.container.StubPlan;

/**
 * Makes the compact form of a finished Node executable.
 *
 * @param cacheName the name of the app's folder in its users' caches
 * @param entry tells the commands of one package apart there, so that none is cleaned away as
 *     another's old build
 */
public record Compactor(NodeRuntime runtime, String cacheName, String entry, Branding branding) {
  /** Tests lower it, since a runtime takes 40 seconds of one core at this level. */
  private static final int LEVEL = Integer.getInteger("jpkg.compactLevel", 19);

  /**
   * Writes it into an empty file.
   *
   * @param scratch a file that it may fill, and that the caller removes
   * @param progress hears how many bytes of the plain form are done
   */
  public void write(Path plain, Path scratch, FileChannel out, LongConsumer progress)
      throws IOException {
    Platform platform = runtime.target().platform();
    var file = BinaryFile.of(plain);
    long appStart =
        ExecutableFormats.of(platform.os()).find(file, SeaFormat.SLOT).orElseThrow().offset();
    var frames =
        new Frames(file, platform.arch(), LEVEL)
            .cachingRuntime(appStart, new ScanCache(runtime.workFolder()));
    String program =
        Digests.key(entry).substring(0, 8) + "/" + cacheName + platform.executableSuffix();
    var plan = new StubPlan(cacheName).file(program, 0, file.size());
    new Stubbed(platform, plan, frames, branding).write(scratch, out, progress);
  }
}
