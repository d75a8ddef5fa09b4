package jpkg.internal.vfs;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Writes the backpacks of one build. A {@link Content} object that several of them hold is hashed
 * and compressed once.
 */
public final class BackpackWriter implements Closeable {
  /** The largest {@link FileTree#sizeBound} that the format can hold beside a dictionary. */
  public static final long MAX_SIZE = Format.MAX_SIZE - (1 << 20);

  private static final long MEMORY_BUDGET = 64 << 20;

  private final Spool spool;
  private final Compression compression;

  /** By the samples that their dictionary was trained on. */
  private final Map<List<Content>, BlobEncoder> encoders = new HashMap<>();

  private final BlobEncoder forCold;

  public BackpackWriter(Compression compression) {
    this(compression, MEMORY_BUDGET);
  }

  BackpackWriter(Compression compression, long memoryBudget) {
    spool = new Spool(memoryBudget);
    this.compression = compression;
    forCold = new BlobEncoder(Codec.QUICK_ZSTD, null, spool);
  }

  /** Compresses contents that a tree will call cold, while the caller waits for its other parts. */
  public synchronized void prepare(List<Content> cold) throws IOException {
    forCold.encodeAll(cold);
  }

  /** Callers take turns, since one call keeps every core busy. */
  public synchronized Backpack write(FileTree tree) throws IOException {
    if (tree.sizeBound() > MAX_SIZE) {
      throw new IOException("a backpack must be under 4 GiB");
    }
    List<FileTree.Named> entries = tree.breadthFirst();
    List<Content> contents = contentsOf(entries);
    List<Content> samples =
        compression == Compression.ZSTD ? Dictionary.samples(contents) : List.of();
    BlobEncoder usual = encoderFor(samples);
    Predicate<Content> isCold = tree::isCold;
    forCold.encodeAll(contents.stream().filter(isCold).toList());
    usual.encodeAll(contents.stream().filter(isCold.negate()).toList());
    return Layout.of(
        entries,
        content -> (isCold.test(content) ? forCold : usual).blobOf(content),
        usual.dictionary());
  }

  private BlobEncoder encoderFor(List<Content> samples) throws IOException {
    BlobEncoder encoder = encoders.get(samples);
    if (encoder == null) {
      Codec codec =
          switch (compression) {
            case NONE -> Codec.RAW;
            case GZIP -> Codec.GZIP;
            case ZSTD -> Codec.ZSTD;
          };
      encoder = new BlobEncoder(codec, Dictionary.train(samples), spool);
      encoders.put(samples, encoder);
    }
    return encoder;
  }

  private static List<Content> contentsOf(List<FileTree.Named> entries) {
    var contents = new ArrayList<Content>();
    for (FileTree.Named entry : entries) {
      if (entry.node() instanceof FileTree.FileNode file) {
        contents.add(file.content());
        if (file.attachment() != null) {
          contents.add(file.attachment());
        }
      }
    }
    return contents;
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
