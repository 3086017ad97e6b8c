package io.abris.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Text that is known beforehand, kept as words so that writing it takes no loop. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Literal(long first, long second, long third, int length, byte[] text) {
  private static final int MAX_AS_WORDS = 3 * Long.BYTES;

  static final Literal NULL = of("null".getBytes(US_ASCII));
  static final Literal TRUE = of("true".getBytes(US_ASCII));
  static final Literal FALSE = of("false".getBytes(US_ASCII));

  static Literal of(byte[] text) {
    ByteBuffer words =
        ByteBuffer.wrap(Arrays.copyOf(text, MAX_AS_WORDS)).order(ByteOrder.LITTLE_ENDIAN);
    return new Literal(words.getLong(), words.getLong(), words.getLong(), text.length, text);
  }

  static void writeBoolean(JsonOutput out, boolean value) {
    int one = value ? 1 : 0;
    out.writeWord(FALSE.first + one * (TRUE.first - FALSE.first), FALSE.length - one);
  }

  void writeTo(JsonOutput out) {
    if (length > MAX_AS_WORDS) {
      out.write(text, 0, length);
    } else {
      out.writeWords(first, second, third, length);
    }
  }
}
