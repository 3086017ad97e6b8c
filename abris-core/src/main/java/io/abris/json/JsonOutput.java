package io.abris.json;

import io.abris.sink.BadValueException;
import io.abris.sink.Output;
import io.abris.sink.ShortBytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** One message's JSON text in UTF-8, in a buffer that is reused. */
public final class JsonOutput implements Output {
  private static final int INITIAL_SIZE = 256;
  private static final int MAX_RETAINED = 16 << 20;

  /**
   * Names and symbols repeat in JSON, so a few bytes can stand for more text than the heap holds.
   */
  private static final int MAX_SIZE = 64 << 20;

  static final long EIGHT_DIGITS = 100_000_000;
  private static final long ONES = 0x0101010101010101L;
  static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final PendingKeys keys = new PendingKeys();
  private byte[] bytes = new byte[INITIAL_SIZE];
  private int length;
  private boolean rescuedField;

  @Override
  public void reset(int messageLength) {
    if (bytes.length > MAX_RETAINED) {
      bytes = new byte[INITIAL_SIZE];
    }
    length = 0;
    rescuedField = false;
    keys.clear();
  }

  /** The buffer, whose first {@link #length} bytes are the text until the next message. */
  public byte[] buffer() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** A copy of the text. */
  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, length);
  }

  /** Whether {@link RescuedFields}' sinks met a new field, and not just the way to one. */
  public boolean hasRescuedField() {
    return rescuedField;
  }

  void markRescuedField() {
    rescuedField = true;
  }

  void write(char ascii) {
    reserve(1);
    bytes[length++] = (byte) ascii;
  }

  /** Writes the low {@code count} bytes of a word, lowest first. */
  void writeWord(long word, int count) {
    reserve(Long.BYTES);
    WORD.set(bytes, length, word);
    length += count;
  }

  /** As {@link #writeWord}, for up to three. */
  void writeWords(long first, long second, long third, int count) {
    reserve(3 * Long.BYTES);
    WORD.set(bytes, length, first);
    if (count > Long.BYTES) {
      WORD.set(bytes, length + Long.BYTES, second);
    }
    if (count > 2 * Long.BYTES) {
      WORD.set(bytes, length + 2 * Long.BYTES, third);
    }
    length += count;
  }

  void write(byte[] text, int offset, int count) {
    reserve(count);
    System.arraycopy(text, offset, bytes, length, count);
    length += count;
  }

  @SuppressWarnings("deprecation") // It drops the high byte of each char, and ASCII has none.
  void writeAscii(String text) {
    reserve(text.length());
    text.getBytes(0, text.length(), bytes, length);
    length += text.length();
  }

  void writeNumber(long value) {
    if (value == Long.MIN_VALUE) {
      writeAscii(Long.toString(value));
      return;
    }
    writeWord('-', (int) (value >>> 63));
    long magnitude = Math.abs(value);
    writeDigits(magnitude, Digits.count(magnitude));
  }

  /** Writes a number that is not negative as {@code count} digits, with leading zeros. */
  void writeDigits(long value, int count) {
    if (count <= 8) {
      writeUpToEight(value, count);
      return;
    }
    long high = value / EIGHT_DIGITS;
    if (count <= 16) {
      writeUpToEight(high, count - 8);
    } else {
      writeUpToEight(high / EIGHT_DIGITS, count - 16);
      writeUpToEight(high % EIGHT_DIGITS, 8);
    }
    writeUpToEight(value - high * EIGHT_DIGITS, 8);
  }

  private void writeUpToEight(long value, int count) {
    writeWord(Digits.eight(value) >>> (Long.SIZE - Byte.SIZE * count), count);
  }

  /** Writes UTF-8 as a quoted string. */
  void writeString(byte[] text, int offset, int count) {
    if (ShortBytes.fits(text, offset, count)) {
      reserve(ShortBytes.MAX_LENGTH + 2);
      byte[] to = bytes;
      int at = length + 1;
      long hits = 0;
      for (int i = 0; i < ShortBytes.MAX_LENGTH / Long.BYTES; i++) {
        long word = (long) WORD.get(text, offset + Long.BYTES * i);
        WORD.set(to, at + Long.BYTES * i, word);
        hits |= specials(word) & ShortBytes.mask(count, i);
      }
      if (hits == 0) {
        to[at - 1] = '"';
        to[at + count] = '"';
        length = at + count + 1;
        return;
      }
    }
    writeEscaped(text, offset, offset + count);
  }

  private void writeEscaped(byte[] text, int offset, int end) {
    write('"');
    int start = offset;
    while (start < end) {
      int special = nextSpecial(text, start, end);
      write(text, start, special - start);
      if (special < end) {
        writeEscape(text[special]);
      }
      start = special + 1;
    }
    write('"');
  }

  /** The index of the next quote, backslash or control character; {@code end} if there is none. */
  private static int nextSpecial(byte[] text, int from, int end) {
    int at = from;
    for (; at < end && at <= text.length - Long.BYTES; at += Long.BYTES) {
      long hits = specials((long) WORD.get(text, at));
      if (hits != 0) {
        return Math.min(end, at + Long.numberOfTrailingZeros(hits) / Byte.SIZE);
      }
    }
    while (at < end && (text[at] & 0xFF) >= ' ' && text[at] != '"' && text[at] != '\\') {
      at++;
    }
    return Math.min(at, end);
  }

  /**
   * Sets the top bit of the first byte that needs an escape, and of none before it. Flipping bit 1
   * puts the quote just above the control characters, so that one subtraction finds them all.
   */
  private static long specials(long word) {
    long quoteOrControl = (word ^ (2 * ONES)) - 0x21 * ONES;
    long backslash = (word ^ ('\\' * ONES)) - ONES;
    return (quoteOrControl | backslash) & ~word & (ONES << 7);
  }

  private void writeEscape(byte special) {
    writeAscii(
        switch (special) {
          case '"' -> "\\\"";
          case '\\' -> "\\\\";
          case '\n' -> "\\n";
          case '\r' -> "\\r";
          case '\t' -> "\\t";
          default -> "\\u00" + (special >> 4) + Character.forDigit(special & 15, 16);
        });
  }

  private void reserve(int count) {
    if (count > bytes.length - length) {
      grow((long) length + count);
    }
  }

  private void grow(long needed) {
    if (needed > MAX_SIZE) {
      throw BadValueException.corrupt(
          "the value's JSON is larger than " + (MAX_SIZE >> 20) + " MB");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, 2 * needed));
  }
}
