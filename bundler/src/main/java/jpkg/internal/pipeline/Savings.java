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
import jpkg.internal.vfs.FileContent;
import jpkg.internal.walker.node.NodeWalker;

/** What {@code --compress} and {@code --prune} would save, worked out without doing either. */
final class Savings {
  private static final long WORTH_SAYING = 10_000_000;
  private static final int SAMPLES = 64;
  private static final int SAMPLE_SIZE = 16 << 10;

  private Savings() {}

  static List<Saving> of(Shipment shipment, BuildRequest request) {
    long total = shipment.files().stream().mapToLong(ShipmentChecks::sizeOf).sum();
    var savings = new ArrayList<Saving>();
    if (total > WORTH_SAYING && !request.has(Options.COMPRESS)) {
      savings.add(new Saving("--compress zstd", byCompression(shipment, total), false));
      if (!request.isOn(Options.PRUNE)) {
        savings.add(new Saving("--prune", NodeWalker.prunable(shipment), true));
      }
    }
    savings.removeIf(saving -> saving.bytes() < WORTH_SAYING);
    return List.copyOf(savings);
  }

  /** Deflates samples at even distances. On blocks this small it does a little worse than zstd. */
  private static long byCompression(Shipment shipment, long total) {
    long distance = total / SAMPLES;
    long next = distance / 2;
    double saved = 0;
    for (ShippedFile file : shipment.files()) {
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
