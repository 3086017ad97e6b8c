package io.abris.compile;

import static io.abris.compile.Words.HIGH_BITS;

import io.abris.sink.ShortBytes;
import java.util.Arrays;
import java.util.List;

/** Checks text. Engines keep its bytes as they are, and turn bad ones into U+FFFD much later. */
final class Utf8 {
  // The states of an automaton, each the position of its six bits in a transition.
  private static final int BETWEEN = 6;
  private static final int ONE_MORE = 12;
  private static final int TWO_MORE = 18;
  private static final int THREE_MORE = 24;
  private static final int AFTER_E0 = 30;
  private static final int AFTER_ED = 36;
  private static final int AFTER_F0 = 42;
  private static final int AFTER_F4 = 48;

  /**
   * For each kind of pair of bytes, the next state from every state, so that two bytes take one
   * shift and no branch.
   */
  private static final long[] TRANSITIONS = new long[256];

  /** The kind of each pair of bytes, first byte lowest. */
  private static final byte[] KINDS = new byte[1 << 16];

  static {
    long[] single = transitions();
    List<Long> kinds = Arrays.stream(single).distinct().boxed().toList();
    int[] kindOf = Arrays.stream(single).mapToInt(kinds::indexOf).toArray();
    for (int pair = 0; pair < KINDS.length; pair++) {
      KINDS[pair] = (byte) (kindOf[pair & 0xFF] | (kindOf[pair >>> 8] << 4));
    }
    for (int first = 0; first < kinds.size(); first++) {
      for (int second = 0; second < kinds.size(); second++) {
        TRANSITIONS[first | (second << 4)] = inTurn(kinds.get(first), kinds.get(second));
      }
    }
  }

  private Utf8() {}

  static boolean isValid(byte[] bytes, int offset, int length) {
    if (ShortBytes.fits(bytes, offset, length)) {
      long all =
          ShortBytes.word(bytes, offset, length, 0)
              | ShortBytes.word(bytes, offset, length, 1)
              | ShortBytes.word(bytes, offset, length, 2)
              | ShortBytes.word(bytes, offset, length, 3);
      if ((all & HIGH_BITS) == 0) {
        return true;
      }
    }
    return isValidLong(bytes, offset, offset + length);
  }

  private static boolean isValidLong(byte[] bytes, int offset, int end) {
    int at = offset;
    while (at <= end - 32 && isAscii32(bytes, at)) {
      at += 32;
    }
    if (end - at < 32 && end - offset >= 32 && isAscii32(bytes, end - 32)) {
      return true;
    }
    long state = BETWEEN;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      state = after(state, Words.get(bytes, at));
    }
    // Zeros are whole characters, so padding the last word changes nothing.
    return (after(state, lastBytes(bytes, at, end)) & 63) == BETWEEN;
  }

  /** Only the low six bits of a shift count matter, so the state needs no masking until the end. */
  private static long after(long state, long word) {
    long first = TRANSITIONS[KINDS[(char) word] & 0xFF] >>> state;
    long second = TRANSITIONS[KINDS[(int) word >>> 16] & 0xFF] >>> first;
    long third = TRANSITIONS[KINDS[(char) (word >>> 32)] & 0xFF] >>> second;
    return TRANSITIONS[KINDS[(int) (word >>> 48)] & 0xFF] >>> third;
  }

  /** Up to seven bytes as a word, padded with zeros. */
  private static long lastBytes(byte[] bytes, int from, int end) {
    if (end >= Long.BYTES) {
      return Words.get(bytes, end - Long.BYTES) >>> Byte.SIZE >>> (Byte.SIZE * (7 - end + from));
    }
    long word = 0;
    for (int at = end - 1; at >= from; at--) {
      word = (word << Byte.SIZE) | (bytes[at] & 0xFF);
    }
    return word;
  }

  private static boolean isAscii32(byte[] bytes, int at) {
    long all =
        Words.get(bytes, at)
            | Words.get(bytes, at + 8)
            | Words.get(bytes, at + 16)
            | Words.get(bytes, at + 24);
    return (all & HIGH_BITS) == 0;
  }

  /**
   * The well-formed sequences of the Unicode Standard, table 3-7. Anything else stays in state 0.
   */
  private static long[] transitions() {
    long[] table = new long[256];
    allow(table, BETWEEN, 0x00, 0x7F, BETWEEN);
    allow(table, BETWEEN, 0xC2, 0xDF, ONE_MORE);
    allow(table, BETWEEN, 0xE0, 0xE0, AFTER_E0);
    allow(table, BETWEEN, 0xE1, 0xEC, TWO_MORE);
    allow(table, BETWEEN, 0xED, 0xED, AFTER_ED);
    allow(table, BETWEEN, 0xEE, 0xEF, TWO_MORE);
    allow(table, BETWEEN, 0xF0, 0xF0, AFTER_F0);
    allow(table, BETWEEN, 0xF1, 0xF3, THREE_MORE);
    allow(table, BETWEEN, 0xF4, 0xF4, AFTER_F4);
    allow(table, ONE_MORE, 0x80, 0xBF, BETWEEN);
    allow(table, TWO_MORE, 0x80, 0xBF, ONE_MORE);
    allow(table, THREE_MORE, 0x80, 0xBF, TWO_MORE);
    allow(table, AFTER_E0, 0xA0, 0xBF, ONE_MORE);
    allow(table, AFTER_ED, 0x80, 0x9F, ONE_MORE);
    allow(table, AFTER_F0, 0x90, 0xBF, TWO_MORE);
    allow(table, AFTER_F4, 0x80, 0x8F, TWO_MORE);
    return table;
  }

  private static long inTurn(long first, long second) {
    long both = 0;
    for (int state = BETWEEN; state <= AFTER_F4; state += 6) {
      both |= ((second >>> (first >>> state)) & 63) << state;
    }
    return both;
  }

  private static void allow(long[] table, int state, int firstByte, int lastByte, int next) {
    for (int b = firstByte; b <= lastByte; b++) {
      table[b] |= (long) next << state;
    }
  }
}
