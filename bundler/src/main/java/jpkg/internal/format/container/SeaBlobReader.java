package jpkg.internal.format.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.format.container.SeaFormat.SEAL_HASH_SIZE;

import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.fetch.Digests;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.Span;

/**
 * Reads what {@link SeaBlob} wrote.
 *
 * @param mainStart the file offset of the main script's length
 */
record SeaBlobReader(BinaryFile file, String format, Span blob, long mainStart)
    implements Container.Payload {
  /** Far more assets or options than any build writes. */
  private static final int LONGEST_LIST = 4096;

  private record Parts(Span seal, List<Span> packs, List<String> execArgv) {}

  @Override
  public List<Span> pieces() throws IOException {
    return parse().packs();
  }

  @Override
  public List<String> runtimeOptions() throws IOException {
    // A lone -- only ends the options.
    return parse().execArgv().stream().filter(option -> !option.equals("--")).toList();
  }

  @Override
  public void verify(byte[] backpackDigest) throws IOException {
    var parts = parse();
    if (file.read(parts.seal().offset(), 1).u8(0) != SeaFormat.SEAL_VERSION) {
      throw new FormatException("its seal is damaged, or comes from a later jpkg");
    }
    var stated = new Span(parts.seal().end() - SEAL_HASH_SIZE, SEAL_HASH_SIZE);
    var unsealed = new ArrayList<>(List.of(stated));
    unsealed.addAll(parts.packs());
    unsealed.add(new Span(blob.end(), 0));
    var hash = Digests.startSha256();
    long next = blob.offset();
    for (var gap : unsealed) {
      hash.update(file.read(next, gap.offset() - next).toBytes());
      next = gap.end();
    }
    if (!MessageDigest.isEqual(hash.digest(backpackDigest), bytes(stated))) {
      throw new FormatException("its start-up code or options do not match their seal");
    }
  }

  private Parts parse() throws IOException {
    var in = new Cursor();
    in.field();
    Span seal = null;
    var packs = new ArrayList<Span>();
    for (long left = in.count(); left > 0; left--) {
      var key = in.text();
      var data = in.field();
      if (key.equals(SeaFormat.SEAL_KEY)) {
        seal = data;
      } else if (key.equals(SeaFormat.packKey(packs.size()))) {
        packs.add(data);
      }
    }
    var execArgv = new ArrayList<String>();
    for (long left = in.count(); left > 0; left--) {
      execArgv.add(in.text());
    }
    if (seal == null || seal.size() <= SEAL_HASH_SIZE) {
      throw new FormatException("its seal is missing");
    }
    return new Parts(seal, packs, execArgv);
  }

  private byte[] bytes(Span span) throws IOException {
    return file.read(span.offset(), span.size()).toBytes();
  }

  private final class Cursor {
    private long position = mainStart;

    long count() throws IOException {
      long count = number();
      if (count > LONGEST_LIST) {
        throw new FormatException("its payload lists impossibly many parts");
      }
      return count;
    }

    Span field() throws IOException {
      return take(number());
    }

    String text() throws IOException {
      return new String(bytes(field()), UTF_8);
    }

    private long number() throws IOException {
      return file.read(take(8).offset(), 8).u64(0);
    }

    private Span take(long size) throws FormatException {
      if (size > blob.end() - position) {
        throw new FormatException("a part of its payload runs past the payload's end");
      }
      position += size;
      return new Span(position - size, size);
    }
  }
}
