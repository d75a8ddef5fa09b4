package jpkg.internal.format.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.Span;
import jpkg.internal.format.StructWriter;

/** Finds jpkg's blob in a Node executable of any format. Other tools' blobs don't count. */
public final class SeaContainer implements Container {
  private static final int SHORTEST_HEADER = 9;
  private static final int LONGEST_HEADER = 10;

  @Override
  public Optional<Payload> open(BinaryFile file) throws IOException {
    var format = ExecutableFormats.of(file).orElse(null);
    var blob = format == null ? null : format.find(file, SeaFormat.SLOT).orElse(null);
    if (format == null || blob == null) {
      return Optional.empty();
    }
    var name = SeaFormat.MAIN_NAME.getBytes(UTF_8);
    var mark = new StructWriter().u64(name.length).bytes(name).toBytes();
    for (int header = SHORTEST_HEADER; header <= LONGEST_HEADER; header++) {
      var place = new Span(blob.offset() + header, mark.length);
      if (place.end() <= blob.end()
          && Arrays.equals(mark, file.read(place.offset(), place.size()).toBytes())) {
        return Optional.of(new SeaBlobReader(file, format.name(), blob, place.end()));
      }
    }
    return Optional.empty();
  }
}
