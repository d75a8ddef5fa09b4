package jpkg.internal.producer.compact;

import static jpkg.internal.format.container.CompactFile.FRAME_SIZE;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.ScanCache;
import jpkg.internal.format.Span;
import jpkg.internal.format.container.CallFilter;
import jpkg.internal.format.container.CompactFile;

/** Compresses a file in frames, on every core. */
public final class Frames {
  /** The file's headers state the app's size. */
  private static final int HEAD_SIZE = 64 << 10;

  /** Icons, and tables that mention the app, lie within this many bytes before it. */
  private static final int MARGIN = 512 << 10;

  /** Each takes about 150 MB, so all targets share them. */
  private static final int WORKERS = Math.min(Runtime.getRuntime().availableProcessors(), 8);

  private static final ExecutorService POOL = Executors.newWorkStealingPool(WORKERS);

  private final BinaryFile file;
  private final CallFilter calls;
  private final int level;
  private Span runtime = new Span(0, 0);
  private ScanCache cache = ScanCache.NONE;

  /** {@code level} is zstd's. */
  public Frames(BinaryFile file, Platform.Arch cpu, int level) {
    this.file = file;
    this.calls = CallFilter.of(cpu);
    this.level = level;
  }

  /** Frames that hold only the runtime are the same in every build, and are kept by their hash. */
  Frames cachingRuntime(long appStart, ScanCache kept) {
    runtime = new Span(HEAD_SIZE, (appStart / MARGIN - 1) * MARGIN - HEAD_SIZE);
    cache = kept;
    return this;
  }

  BinaryFile file() {
    return file;
  }

  void writeTo(OutputStream out, LongConsumer progress) throws IOException {
    List<Span> parts = parts();
    Queue<Future<byte[]>> ahead = new ArrayDeque<>();
    try {
      for (int done = 0; done < parts.size(); done++) {
        while (ahead.size() < Math.min(2 * WORKERS, parts.size() - done)) {
          Span part = parts.get(done + ahead.size());
          ahead.add(POOL.submit(() -> frameOf(part)));
        }
        out.write(ahead.remove().get());
        progress.accept(parts.get(done).end());
      }
    } catch (ExecutionException e) {
      throw rethrown(e);
    } catch (InterruptedException e) {
      throw new InterruptedIOException("the build was interrupted");
    } finally {
      ahead.forEach(frame -> frame.cancel(false));
    }
  }

  private List<Span> parts() {
    var parts = new ArrayList<Span>();
    long start = 0;
    for (long edge : List.of(runtime.offset(), runtime.end(), file.size())) {
      for (; start < edge; start = Math.min(edge, start + FRAME_SIZE)) {
        parts.add(new Span(start, Math.min(edge - start, FRAME_SIZE)));
      }
    }
    return parts;
  }

  private byte[] frameOf(Span part) throws IOException {
    byte[] raw = file.read(part.offset(), part.size()).toBytes();
    if (part.offset() < runtime.offset() || part.end() > runtime.end()) {
      return compress(raw);
    }
    String hash = HexFormat.of().formatHex(Digests.startSha256().digest(raw));
    String entry = "frame-1-" + Digests.key(ZstdVersion.VERSION + " " + level + " " + hash);
    byte[] frame = cache.read(entry);
    if (frame.length == 0) {
      frame = compress(raw);
      cache.write(entry, frame);
    }
    return frame;
  }

  /** Quick trials tell machine code, which the filter helps, and videos, which nothing does. */
  private byte[] compress(byte[] raw) {
    byte[] quick = compress(raw, 1);
    if (quick.length > raw.length - raw.length / 64) {
      return CompactFile.frame(CallFilter.NONE, quick);
    }
    byte[] filtered = calls.apply(raw);
    return compress(filtered, 1).length < quick.length
        ? CompactFile.frame(calls, compress(filtered, level))
        : CompactFile.frame(CallFilter.NONE, compress(raw, level));
  }

  private static byte[] compress(byte[] raw, int level) {
    try (var context = new ZstdCompressCtx()) {
      int wholeFrame = Integer.numberOfTrailingZeros(FRAME_SIZE);
      return context.setLevel(level).setWindowLog(wholeFrame).setChecksum(true).compress(raw);
    }
  }

  private static IOException rethrown(ExecutionException failure) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    }
    return failure.getCause() instanceof IOException io ? io : new IOException(failure.getCause());
  }
}
