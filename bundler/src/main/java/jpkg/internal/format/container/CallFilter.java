package jpkg.internal.format.container;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jpkg.internal.fetch.Platform;

/**
 * Rewrites each call in machine code to hold its target, in place of the distance to that. Calls of
 * one function then look alike, and the code compresses better. Any bytes come back unchanged.
 */
public enum CallFilter {
  NONE("none"),
  X64("x86c"),
  ARM64("armb");

  /** No checksum covers it, so no two are within one byte of each other. */
  final String tag;

  CallFilter(String tag) {
    this.tag = tag;
  }

  public static CallFilter of(Platform.Arch cpu) {
    return cpu == Platform.Arch.X64 ? X64 : ARM64;
  }

  public byte[] apply(byte[] bytes) {
    return shift(bytes.clone(), 1);
  }

  /** It works in place. */
  byte[] undo(byte[] bytes) {
    return shift(bytes, -1);
  }

  private byte[] shift(byte[] bytes, int sign) {
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (this == X64) {
      for (int at = 0; at + 5 <= bytes.length; at++) {
        boolean isCallOrJump = (bytes[at] & 0xFE) == 0xE8;
        if (isCallOrJump && (bytes[at + 4] == 0 || bytes[at + 4] == -1)) {
          // The top byte stays one of those two, so that undoing finds the same places.
          words.putInt(at + 1, (words.getInt(at + 1) + sign * at) << 7 >> 7);
        }
        at += isCallOrJump ? 4 : 0;
      }
    } else if (this == ARM64) {
      for (int at = 0; at + 4 <= bytes.length; at += 4) {
        int word = words.getInt(at);
        if (word >>> 26 == 0b100101) {
          words.putInt(at, (word & 0xFC000000) | ((word + sign * (at / 4)) & 0x03FFFFFF));
        }
      }
    }
    return bytes;
  }
}
