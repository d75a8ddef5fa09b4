package jpkg.internal.vfs;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

  public BackpackWriter(Compression compression) {
    this(compression, MEMORY_BUDGET);
  }

  BackpackWriter(Compression compression, long memoryBudget) {
    spool = new Spool(memoryBudget);
    this.compression = compression;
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
    BlobEncoder encoder = encoders.get(samples);
    if (encoder == null) {
      encoder = new BlobEncoder(compression, Dictionary.train(samples), spool);
      encoders.put(samples, encoder);
    }
    encoder.encodeAll(contents);
    return Layout.of(entries, encoder::blobOf, encoder.dictionary());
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
