package jpkg.internal.vfs;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes the backpacks of one build. A {@link Content} object that several of them hold is hashed
 * and compressed once.
 */
public final class BackpackWriter implements Closeable {
  /** The largest {@link FileTree#sizeBound} that the format can hold. */
  public static final long MAX_SIZE = Format.MAX_SIZE;

  private static final long MEMORY_BUDGET = 64 << 20;

  private final Spool spool;
  private final BlobEncoder encoder;
  private final Map<Content, Blob> blobs = new IdentityHashMap<>();

  public BackpackWriter(Compression compression) {
    this(compression, MEMORY_BUDGET);
  }

  BackpackWriter(Compression compression, long memoryBudget) {
    spool = new Spool(memoryBudget);
    encoder = new BlobEncoder(compression, spool);
  }

  /** Callers take turns, since one call keeps every core busy. */
  public synchronized Backpack write(FileTree tree) throws IOException {
    if (tree.sizeBound() > MAX_SIZE) {
      throw new IOException("a backpack must be under 4 GiB");
    }
    List<FileTree.Named> entries = tree.breadthFirst();
    encodeNew(contentsOf(entries));
    return Layout.of(entries, content -> Objects.requireNonNull(blobs.get(content)), null);
  }

  private static List<Content> contentsOf(List<FileTree.Named> entries) {
    var contents = new ArrayList<Content>();
    for (FileTree.Named entry : entries) {
      if (entry.node() instanceof FileTree.File file) {
        contents.add(file.content());
        if (file.attachment() != null) {
          contents.add(file.attachment());
        }
      }
    }
    return contents;
  }

  private void encodeNew(List<Content> contents) throws IOException {
    List<Content> fresh = contents.stream().filter(content -> !blobs.containsKey(content)).toList();
    try {
      List<Blob> encoded = fresh.parallelStream().map(this::encode).toList();
      for (int i = 0; i < fresh.size(); i++) {
        blobs.put(fresh.get(i), encoded.get(i));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Blob encode(Content content) {
    try {
      return encoder.encode(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
