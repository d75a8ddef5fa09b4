package jpkg.internal.vfs;

import com.github.luben.zstd.ZstdDictTrainer;
import com.github.luben.zstd.ZstdException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What small files have in common. Alone, each is too short for zstd to learn much from. */
final class Dictionary {
  /** Larger files gain next to nothing. */
  static final int LARGEST_FILE = 128 << 10;

  private static final int LARGEST_SAMPLE = 32 << 10;
  private static final int FEWEST_SAMPLES = 100;
  private static final int SAMPLE_BUDGET = 4 << 20;
  private static final int LARGEST_SIZE = 110 << 10;
  private static final int SAMPLE_BYTES_PER_BYTE = 20;

  private final Blob blob;
  private final Codec codec;

  private Dictionary(byte[] bytes) {
    blob = new Blob(Content.of(bytes), bytes.length, Format.RAW, Format.hash(bytes));
    codec = Codec.ZSTD.with(bytes);
  }

  /**
   * Small files, evenly spread over the tree. Generated contents differ by target, so leaving them
   * out lets targets share one dictionary.
   */
  static List<Content> samples(List<Content> contents) {
    List<Content> small =
        contents.stream()
            .filter(content -> content instanceof FileContent)
            .filter(content -> content.size() > 0 && content.size() <= LARGEST_SAMPLE)
            .toList();
    long stride = 1 + small.stream().mapToLong(Content::size).sum() / SAMPLE_BUDGET;
    var samples = new ArrayList<Content>();
    for (long i = 0; i < small.size(); i += stride) {
      samples.add(small.get((int) i));
    }
    return samples.size() < FEWEST_SAMPLES ? List.of() : samples;
  }

  /** The same samples in the same order give the same dictionary; none if they are too poor. */
  static @Nullable Dictionary train(List<Content> samples) throws IOException {
    if (samples.isEmpty()) {
      return null;
    }
    int total = (int) Math.min(samples.stream().mapToLong(Content::size).sum(), 2 * SAMPLE_BUDGET);
    var trainer = new ZstdDictTrainer(total, Math.min(total / SAMPLE_BYTES_PER_BYTE, LARGEST_SIZE));
    for (Content sample : samples) {
      trainer.addSample(sample.readAll());
    }
    try {
      return new Dictionary(trainer.trainSamples());
    } catch (ZstdException tooLittleToLearnFrom) {
      return null;
    }
  }

  Blob blob() {
    return blob;
  }

  Codec codec() {
    return codec;
  }
}
