package jpkg.internal.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The images of an {@code .ico} file. */
public final class Icon {
  private static final int HEADER_SIZE = 6;
  private static final int ENTRY_SIZE = 16;
  private static final int DESCRIPTION_SIZE = 12;
  private static final long ICO_MAGIC = 0x00010000;
  private static final long PNG_MAGIC = 0x474E5089;
  private static final int SMALLEST_BITMAP_HEADER = 40;
  private static final int LARGEST_BITMAP_HEADER = 124;
  private static final int LARGEST_FILE = 16 << 20;
  private static final int MOST_IMAGES = 256;

  private final byte[] group;
  private final List<byte[]> images;

  private Icon(byte[] group, List<byte[]> images) {
    this.group = group;
    this.images = images;
  }

  /** Throws {@link FormatException} for anything but a whole {@code .ico} file. */
  public static Icon read(BinaryFile file) throws IOException {
    long magic = file.size() < HEADER_SIZE ? 0 : file.read(0, 4).u32(0);
    if (magic != ICO_MAGIC) {
      throw new FormatException(
          magic == PNG_MAGIC ? "it is a PNG image, not an .ico file" : "it is not an .ico file");
    }
    if (file.size() > LARGEST_FILE) {
      throw new FormatException("it is larger than 16 MiB");
    }
    var ico = file.read(0, file.size());
    int count = ico.u16(4);
    if (count == 0 || count > MOST_IMAGES) {
      throw new FormatException("it holds " + count + " images, and must hold 1 to " + MOST_IMAGES);
    }
    var group = new StructWriter().u32(ICO_MAGIC).u16(count);
    var images = new ArrayList<byte[]>();
    long total = 0;
    for (int id = 1; id <= count; id++) {
      var entry = ico.part(HEADER_SIZE + (id - 1L) * ENTRY_SIZE, ENTRY_SIZE);
      var image = ico.part(entry.u32(12), entry.u32(8));
      total += image.size();
      if (total > LARGEST_FILE || !isPngOrBitmap(image.u32(0))) {
        throw new FormatException("its image number " + id + " is damaged");
      }
      group.bytes(entry.part(0, DESCRIPTION_SIZE).toBytes()).u16(id);
      images.add(image.toBytes());
    }
    return new Icon(group.toBytes(), images);
  }

  private static boolean isPngOrBitmap(long firstWord) {
    return firstWord == PNG_MAGIC
        || (firstWord >= SMALLEST_BITMAP_HEADER && firstWord <= LARGEST_BITMAP_HEADER);
  }

  /** The directory of the images, which names them by their position from 1. */
  byte[] group() {
    return group;
  }

  List<byte[]> images() {
    return images;
  }
}
