package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One of ICU's {@code .res} items: a tree of tables and strings. A resource is a type in four bits
 * and an offset. ICU's {@code uresdata.h} describes the format.
 */
public final class IcuBundle {
  private static final int TYPE_SHIFT = 28;
  private static final long OFFSET_MASK = (1L << TYPE_SHIFT) - 1;
  private static final long TABLE = 2;
  private static final long SHORT_TABLE = 5;
  private static final long SHORT_STRING = 6;
  private static final int USES_POOL = 4;

  private static final String ALIAS = "%%ALIAS";
  private static final String PARENT = "%%Parent";

  private final Struct item;
  private final Struct data;
  private final Struct keys;

  /** The 16-bit units, where short tables and strings are. */
  private final Struct units;

  private final @Nullable IcuBundle pool;

  /** Reads an item, which may share keys and strings with the {@code pool.res} of its folder. */
  public IcuBundle(Struct item, @Nullable Struct poolItem) throws FormatException {
    this.item = item;
    data = item.from(item.u16(0));
    long keysStart = 4L * (1 + data.u8(4));
    keys = data.part(keysStart, 4 * index(1) - keysStart);
    units = data.from(4 * index(1));
    pool = poolItem != null && (index(5) & USES_POOL) != 0 ? new IcuBundle(poolItem, null) : null;
  }

  /** A bundle that stands for the one of another locale. */
  public static Struct aliasOf(String locale) {
    var text = new StructWriter().u16(0).u16(1).u16(32).u16(4);
    text.bytes(locale.getBytes(UTF_16LE)).u16(0).align(4);
    int keysEnd = 10;
    int end = keysEnd + text.size() / 4;
    var out = new StructWriter().u16(32).u16(0x27DA).u32(20).u16(0).u16(2).name("ResB", 4);
    out.u32(2).u32(0x0401).zeros(8).u32(SHORT_TABLE << TYPE_SHIFT | 1);
    out.u32(7).u32(keysEnd).u32(end).u32(end).u32(1).u32(0).u32(end);
    return new Struct(out.name(ALIAS, 8).bytes(text.toBytes()).toBytes());
  }

  /** The locale that this one stands for or inherits from, where its name doesn't tell. */
  public Optional<String> link() throws FormatException {
    var entries = table(data.u32(0));
    var link = entries.getOrDefault(ALIAS, entries.get(PARENT));
    return link == null ? Optional.empty() : Optional.of(string(link));
  }

  public boolean holdsOnlyALink() throws FormatException {
    return table(data.u32(0)).size() == 1 && link().isPresent();
  }

  /** A copy of a {@code res_index.res} that lists only some of its locales. */
  public Struct listing(Predicate<String> locales) throws FormatException {
    var copy = new IcuBundle(new Struct(item.toBytes()), null);
    for (long list : table(data.u32(0)).values()) {
      if (list >>> TYPE_SHIFT != SHORT_TABLE) {
        continue;
      }
      long at = 2 * (list & OFFSET_MASK);
      int count = units.u16(at);
      var kept = new ArrayList<Integer>();
      for (int i = 1; i <= count; i++) {
        if (locales.test(key(units.u16(at + 2L * i)))) {
          kept.add(i);
        }
      }
      copy.units.setU16(at, kept.size());
      for (int i : kept) {
        at += 2;
        copy.units.setU16(at, units.u16(2 * ((list & OFFSET_MASK) + i)));
        copy.units.setU16(at + 2L * kept.size(), units.u16(2 * ((list & OFFSET_MASK) + count + i)));
      }
    }
    return copy.item;
  }

  private long index(int number) throws FormatException {
    return data.u32(4 + 4L * number);
  }

  private Map<String, Long> table(long resource) throws FormatException {
    long offset = resource & OFFSET_MASK;
    boolean isShort = resource >>> TYPE_SHIFT == SHORT_TABLE;
    if (!isShort && resource >>> TYPE_SHIFT != TABLE) {
      throw unknownFormat();
    }
    var table = isShort ? units.from(2 * offset) : data.from(4 * offset);
    int count = offset == 0 ? 0 : table.u16(0);
    long values = StructWriter.roundUp(2 + 2L * count, isShort ? 2 : 4);
    var entries = new LinkedHashMap<String, Long>();
    for (long i = 0; i < count; i++) {
      entries.put(
          key(table.u16(2 + 2 * i)),
          isShort ? widen(table.u16(values + 2 * i)) : table.u32(values + 4 * i));
    }
    return entries;
  }

  /** Offsets past the bundle's own keys are in the pool. */
  private String key(int offset) throws FormatException {
    long ownLimit = keys.size() == 0 ? 0 : 4 * index(1);
    return offset < ownLimit || pool == null
        ? data.text(offset)
        : pool.keys.text(offset - ownLimit);
  }

  /** A short table holds only strings, by offsets that count fewer of the pool's. */
  private long widen(int value) throws FormatException {
    long shortLimit = index(5) >>> 16;
    return SHORT_STRING << TYPE_SHIFT
        | (value < shortLimit ? value : value - shortLimit + pooledUnits());
  }

  /** String offsets below this are in the pool. */
  private long pooledUnits() throws FormatException {
    return index(0) >>> 8 | (index(5) & 0xF000) << 12;
  }

  /** Only a long string starts with its length, and no locale's name is long. */
  private String string(long resource) throws FormatException {
    if (resource >>> TYPE_SHIFT != SHORT_STRING) {
      throw unknownFormat();
    }
    long offset = resource & OFFSET_MASK;
    var rest =
        pool != null && offset < pooledUnits()
            ? pool.units.from(2 * offset)
            : units.from(2 * (offset - pooledUnits()));
    var text = new StringBuilder();
    for (int at = 0; rest.u16(at) != 0; at += 2) {
      text.append((char) rest.u16(at));
    }
    return text.toString();
  }

  private static FormatException unknownFormat() {
    return new FormatException("its locale data is in a format that jpkg doesn't know");
  }
}
