package jpkg.internal.vfs;

/**
 * A content as a backpack stores it.
 *
 * @param size its length when decoded
 * @param hash SHA-256 of the stored bytes, in hexadecimal
 */
record Blob(Content stored, long size, int codec, String hash) {
  /** Equal for equal contents. The codec tells a compressed file from its own stored bytes. */
  String key() {
    return hash + codec;
  }
}
