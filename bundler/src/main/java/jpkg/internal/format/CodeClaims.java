package jpkg.internal.format;

import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a macOS signature says of a program, beside the hashes of its pages.
 *
 * @param team the publisher's id at Apple
 * @param entitlements the exceptions to the hardened runtime, which is on if there are any
 */
public record CodeClaims(String identifier, @Nullable String team, List<String> entitlements) {
  static final int REQUIREMENTS = 2;
  static final int ENTITLEMENTS = 5;
  static final int DER_ENTITLEMENTS = 7;

  static CodeClaims adHoc(String identifier) {
    return new CodeClaims(identifier, null, List.of());
  }

  boolean isHardened() {
    return !entitlements.isEmpty();
  }

  /** Each by its slot in the signature. */
  SortedMap<Integer, byte[]> blobs() throws IOException {
    var blobs = new TreeMap<Integer, byte[]>();
    blobs.put(
        REQUIREMENTS,
        team == null ? Requirements.none() : Requirements.ofDeveloperId(identifier, team));
    if (isHardened()) {
      blobs.put(ENTITLEMENTS, Entitlements.asXml(entitlements));
      blobs.put(DER_ENTITLEMENTS, Entitlements.asDer(entitlements));
    }
    return blobs;
  }
}
