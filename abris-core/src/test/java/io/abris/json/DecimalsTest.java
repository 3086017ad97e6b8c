package io.abris.json;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.abris.MessageHeaders;
import io.abris.decode.DecodingLoop;
import io.abris.testing.Avro;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalsTest {
  @ParameterizedTest
  @CsvSource({"18,0", "18,18", "19,0", "19,19", "38,0", "38,1", "38,10", "38,38", "39,0", "60,45"})
  void writesWhatBigDecimalDoes(int precision, int scale) {
    Schema schema = Avro.parse(Avro.decimal(precision, scale));
    JsonOutput output = new JsonOutput();
    DecodingLoop loop = JsonLayoutTest.loop(schema, output);
    for (BigInteger magnitude : magnitudes(precision)) {
      for (BigInteger unscaled : List.of(magnitude, magnitude.negate())) {
        for (int padding : new int[] {0, 20}) {
          loop.decode(Avro.encode(schema, padded(unscaled, padding)), MessageHeaders.NONE);
          assertThat(output.toByteArray())
              .asString(US_ASCII)
              .isEqualTo(new BigDecimal(unscaled, scale).toPlainString());
        }
      }
    }
  }

  /** Each power of two and of ten, their neighbours, and a random number below each. */
  private static List<BigInteger> magnitudes(int precision) {
    Random random = new Random(1);
    BigInteger limit = BigInteger.TEN.pow(precision);
    List<BigInteger> all = new ArrayList<>();
    for (BigInteger base : List.of(BigInteger.TWO, BigInteger.TEN)) {
      for (BigInteger n = BigInteger.ONE; n.compareTo(limit) <= 0; n = n.multiply(base)) {
        all.addAll(List.of(n.subtract(BigInteger.ONE), n, n.add(BigInteger.ONE)));
        all.add(new BigInteger(n.bitLength(), random));
      }
    }
    return all.stream().filter(n -> n.compareTo(limit) < 0).toList();
  }

  private static ByteBuffer padded(BigInteger value, int padding) {
    byte[] sign = new byte[padding];
    Arrays.fill(sign, (byte) (value.signum() >> 1));
    byte[] shortest = value.toByteArray();
    return ByteBuffer.allocate(padding + shortest.length).put(sign).put(shortest).flip();
  }
}
