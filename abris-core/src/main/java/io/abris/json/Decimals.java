package io.abris.json;

import static io.abris.json.JsonOutput.EIGHT_DIGITS;

import io.abris.schema.Logical;
import io.abris.sink.Sink;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Decimals as exact numbers, with all the places of their scale and no exponent. */
final class Decimals {
  /** The most digits that 128 bits always hold. */
  private static final int MAX_IN_TWO_WORDS = 38;

  private static final long LOW_HALF = 0xFFFF_FFFFL;
  private static final int GROUPS = 5;

  private Decimals() {}

  static Sink sink(Logical.Decimal type, Position at) {
    int scale = type.scale();
    if (type.precision() <= Logical.Decimal.LONG_PRECISION) {
      long one = Digits.powerOfTen(scale);
      return (Sink.OfLong)
          (into, index, unscaled) -> writeLong(at.start(into, index), unscaled, one, scale);
    }
    if (type.precision() <= MAX_IN_TWO_WORDS) {
      return (Sink.OfBytes)
          (into, index, bytes, offset, length) ->
              writeTwoWords(at.start(into, index), bytes, offset, offset + length, scale);
    }
    return (Sink.OfBytes)
        (into, index, bytes, offset, length) -> {
          BigDecimal value = new BigDecimal(new BigInteger(bytes, offset, length), scale);
          at.start(into, index).writeAscii(value.toPlainString());
        };
  }

  private static void writeLong(JsonOutput out, long unscaled, long one, int scale) {
    if (unscaled < 0) {
      out.write('-');
    }
    out.writeNumber(Math.abs(unscaled) / one);
    if (scale > 0) {
      out.write('.');
      out.writeDigits(Math.abs(unscaled) % one, scale);
    }
  }

  /** Divides the digits off, eight at a time, in a fraction of the time that BigDecimal takes. */
  private static void writeTwoWords(JsonOutput out, byte[] bytes, int from, int to, int scale) {
    long sign = bytes[from] >> 7;
    long high = sign;
    long low = sign;
    for (int at = from; at < to; at++) {
      high = (high << Byte.SIZE) | (low >>> (Long.SIZE - Byte.SIZE));
      low = (low << Byte.SIZE) | (bytes[at] & 0xFF);
    }
    out.writeWord('-', (int) -sign);
    high = (high ^ sign) - (low == 0 ? sign : 0);
    low = (low ^ sign) - sign;

    byte[] digits = new byte[GROUPS * Long.BYTES];
    for (int group = GROUPS - 1; group >= 0; group--) {
      long middle = ((high % EIGHT_DIGITS) << Integer.SIZE) | (low >>> Integer.SIZE);
      long last = ((middle % EIGHT_DIGITS) << Integer.SIZE) | (low & LOW_HALF);
      high /= EIGHT_DIGITS;
      low = ((middle / EIGHT_DIGITS) << Integer.SIZE) | (last / EIGHT_DIGITS);
      JsonOutput.WORD.set(digits, group * Long.BYTES, Digits.eight(last % EIGHT_DIGITS));
    }
    int point = digits.length - scale;
    int first = 0;
    while (first < point - 1 && digits[first] == '0') {
      first++;
    }
    out.write(digits, first, point - first);
    if (scale > 0) {
      out.write('.');
      out.write(digits, point, scale);
    }
  }
}
