package jpkg.internal.pipeline;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.Saving;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.vfs.FileContent;
import jpkg.internal.walker.node.NodeWalker;

/** What {@code --compress} and {@code --prune} would save, worked out without doing either. */
final class Savings {
  private static final long WORTH_SAYING = 10_000_000;

  /** Types, maps and docs are compressed anyway, to about this fraction. */
  private static final int PRUNABLE_SHRINKS_BY = 4;

  private static final int SAMPLES = 64;
  private static final int SAMPLE_SIZE = 16 << 10;

  private Savings() {}

  static List<Saving> of(NodeApp app, BuildRequest request) {
    Shipment shipment = app.shipment();
    var savings = new ArrayList<Saving>();
    if (sizeOf(shipment.files()) > WORTH_SAYING && !request.has(Options.COMPRESS)) {
      List<ShippedFile> raw =
          shipment.files().stream()
              .filter(file -> app.likelyScripts().contains(file.path()))
              .toList();
      if (sizeOf(raw) > WORTH_SAYING) {
        savings.add(new Saving("--compress zstd", byCompression(raw), false));
      }
      if (!request.isOn(Options.PRUNE)) {
        savings.add(
            new Saving("--prune", NodeWalker.prunable(shipment) / PRUNABLE_SHRINKS_BY, true));
      }
    }
    savings.removeIf(saving -> saving.bytes() < WORTH_SAYING);
    return List.copyOf(savings);
  }

  private static long sizeOf(List<ShippedFile> files) {
    return files.stream().mapToLong(ShipmentChecks::sizeOf).sum();
  }

  /** Deflates samples at even distances. On blocks this small it does a little worse than zstd. */
  private static long byCompression(List<ShippedFile> files) {
    long distance = sizeOf(files) / SAMPLES;
    long next = distance / 2;
    double saved = 0;
    for (ShippedFile file : files) {
      long size = ShipmentChecks.sizeOf(file);
      for (; next < size; next += distance) {
        if (file.body() instanceof ShippedFile.Data data
            && data.content() instanceof FileContent disk) {
          saved += distance * shareSaved(disk, next - next % SAMPLE_SIZE);
        }
      }
      next -= size;
    }
    return (long) saved;
  }

  private static double shareSaved(FileContent content, long offset) {
    byte[] sample = new byte[(int) Math.min(SAMPLE_SIZE, content.size() - offset)];
    try (var file = new RandomAccessFile(content.file().toFile(), "r")) {
      file.seek(offset);
      file.readFully(sample);
    } catch (IOException e) {
      return 0; // The packer reports a file that can't be read.
    }
    var deflater = new Deflater();
    deflater.setInput(sample);
    deflater.finish();
    int deflated = deflater.deflate(new byte[sample.length]);
    deflater.end();
    return 1 - (double) deflated / sample.length;
  }
}
