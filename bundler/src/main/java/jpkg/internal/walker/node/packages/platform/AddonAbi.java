package jpkg.internal.walker.node.packages.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads which Node an addon was compiled for. */
final class AddonAbi {
  /** It uses Node-API, which every Node has, or it does not say. */
  static final int ANY = 0;

  private static final int CHUNK = 1 << 18;
  private static final int OVERLAP = 64;

  private AddonAbi() {}

  /** Its {@code NODE_MODULE_VERSION}, or {@link #ANY}, by the way in which it registers itself. */
  static int read(Path file) throws IOException {
    Pattern export = Pattern.compile("node_register_module_v(\\d{1,4})\0");
    boolean registersOnLoad = false;
    byte[] buffer = new byte[OVERLAP + CHUNK];
    try (InputStream in = Files.newInputStream(file)) {
      for (int count; (count = in.readNBytes(buffer, OVERLAP, CHUNK)) > 0; ) {
        var text = new String(buffer, 0, OVERLAP + count, ISO_8859_1);
        if (text.contains("_register")) {
          if (text.contains("napi_register_module_v") || text.contains("napi_module_register")) {
            return ANY;
          }
          Matcher version = export.matcher(text);
          if (version.find()) {
            return Integer.parseInt(version.group(1));
          }
          registersOnLoad |= text.contains("node_module_register");
        }
        System.arraycopy(buffer, count, buffer, 0, OVERLAP);
      }
    }
    return registersOnLoad ? readModuleRecord(file) : ANY;
  }

  /**
   * Finds the {@code node_module} that an older addon hands to Node as it loads. It is eight words:
   * the version, no handle, a file name, at most one of two functions, a name, and two nulls.
   */
  private static int readModuleRecord(Path file) throws IOException {
    LongBuffer words =
        ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    Set<Integer> versions = new HashSet<>();
    for (int at = 0; at + 8 <= words.limit(); at++) {
      long version = words.get(at);
      if (version >= 46 // Node 4's.
          && version < 256
          && (words.get(at + 1) | words.get(at + 6) | words.get(at + 7)) == 0
          && isAddress(words.get(at + 2))
          && (words.get(at + 3) == 0 || words.get(at + 4) == 0)
          && isAddress(words.get(at + 5))) {
        versions.add((int) version);
      }
    }
    return versions.size() == 1 ? versions.iterator().next() : readBuildConfiguration(file);
  }

  /**
   * Some linkers leave all addresses to the loader, which hides the record. node-gyp kept a note.
   */
  private static int readBuildConfiguration(Path addon) throws IOException {
    Path configuration = addon.resolveSibling("../config.gypi");
    String text = Files.exists(configuration) ? Files.readString(configuration, ISO_8859_1) : "";
    Matcher version = Pattern.compile("\"node_module_version\": (\\d{1,4})").matcher(text);
    return version.find() ? Integer.parseInt(version.group(1)) : ANY;
  }

  private static boolean isAddress(long word) {
    return Long.compareUnsigned(word, 0x400) > 0;
  }
}
