package jpkg.internal.vfs;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each entry, name and blob of one backpack its place. */
final class Layout {
  private final Function<Content, Blob> encoded;
  private final List<Blob> blobs = new ArrayList<>();
  private final Map<String, Integer> blobNumbers = new HashMap<>();
  private final IdentityHashMap<Content, Long> shares = new IdentityHashMap<>();
  private final ByteArrayOutputStream names = new ByteArrayOutputStream();
  private final Map<String, Integer> nameOffsets = new HashMap<>();

  private Layout(Function<Content, Blob> encoded) {
    this.encoded = encoded;
  }

  static Backpack of(
      List<FileTree.Named> entries, Function<Content, Blob> encoded, @Nullable Blob dictionary) {
    var layout = new Layout(encoded);
    int dictionaryNumber = dictionary == null ? Format.NONE : layout.number(dictionary);
    return layout.assemble(layout.entryTable(entries), dictionaryNumber);
  }

  private byte[] entryTable(List<FileTree.Named> entries) {
    byte[] bytes = new byte[entries.size() * Format.ENTRY_SIZE];
    var table = Format.view(bytes);
    int nextChild = 1;
    for (FileTree.Named entry : entries) {
      table.putInt(offsetOf(entry.name())).putShort((short) utf8(entry.name()).length);
      if (entry.node() instanceof FileTree.FolderNode folder) {
        int count = folder.children().size();
        table.putShort((short) Format.FOLDER_MODE).putInt(nextChild).putInt(count);
        nextChild += count;
      } else if (entry.node() instanceof FileTree.FileNode file) {
        table.putShort((short) (file.executable() ? Format.EXECUTABLE_MODE : Format.FILE_MODE));
        table.putInt(number(file.content()));
        table.putInt(file.attachment() == null ? Format.NONE : number(file.attachment()));
      } else if (entry.node() instanceof FileTree.LinkNode link) {
        table.putShort((short) Format.LINK_MODE);
        table.putInt(offsetOf(link.target())).putInt(utf8(link.target()).length);
      }
    }
    return bytes;
  }

  private Backpack assemble(byte[] entryTable, int dictionary) {
    int indexSize =
        Format.HEADER_SIZE + entryTable.length + blobs.size() * Format.BLOB_SIZE + names.size();
    byte[] bytes = new byte[indexSize];
    var index = Format.view(bytes);
    var parts = new ArrayList<>(List.of(Content.of(bytes)));
    index.position(Format.HEADER_SIZE).put(entryTable);
    var starts = new ArrayList<Long>();
    long end = indexSize;
    for (Blob blob : blobs) {
      long start = Format.align(end);
      starts.add(start);
      index.putInt((int) start).putInt((int) blob.stored().size()).putInt((int) blob.size());
      index.putInt(blob.codec()).put(HexFormat.of().parseHex(blob.hash()));
      parts.add(Content.of(new byte[(int) (start - end)]));
      parts.add(blob.stored());
      end = start + blob.stored().size();
    }
    index.put(names.toByteArray());

    index.rewind().put(Format.MAGIC).putInt(Format.VERSION);
    index.putInt(entryTable.length / Format.ENTRY_SIZE).putInt(blobs.size()).putInt(names.size());
    index.putInt(dictionary).putInt((int) end);
    byte[] digest = Format.digest(bytes, indexSize);
    index.put(digest);
    return new Backpack(
        Content.concat(parts),
        HexFormat.of().formatHex(digest),
        shares,
        content -> starts.get(number(content)));
  }

  private int number(Content content) {
    Blob blob = encoded.apply(content);
    int next = blobs.size();
    int number = number(blob);
    if (number == next) {
      shares.put(content, blob.stored().size());
    }
    return number;
  }

  private int number(Blob blob) {
    Integer earlier = blobNumbers.putIfAbsent(blob.key(), blobs.size());
    if (earlier != null) {
      return earlier;
    }
    blobs.add(blob);
    return blobs.size() - 1;
  }

  private int offsetOf(String name) {
    int end = names.size();
    Integer earlier = nameOffsets.putIfAbsent(name, end);
    if (earlier != null) {
      return earlier;
    }
    names.writeBytes(utf8(name));
    return end;
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
