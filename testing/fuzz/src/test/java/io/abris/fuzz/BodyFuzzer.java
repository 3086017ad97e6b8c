package io.abris.fuzz;

import static io.abris.fuzz.Subject.requireAvrosValue;
import static io.abris.fuzz.Subject.requireEqual;

import io.abris.ErrorKind;
import io.abris.config.AbrisConfig;
import io.abris.testing.Avro;
import io.abris.testing.Evolution;
import io.abris.testing.RandomSchemas;
import io.abris.testing.RandomValues;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** The compiled readers against Avro's. The first byte picks two schemas; the rest is a datum. */
public final class BodyFuzzer {
  /** What abris refuses on purpose, though Avro writes it. */
  private static final Pattern STRICTER = Pattern.compile("UTF-8|digits|time of day|nests more");

  private static final Pair[] PAIRS = new Pair[256];

  static {
    // Avro allocates whatever length a message declares.
    for (String what : List.of("bytes", "string", "collectionItems")) {
      System.setProperty("org.apache.avro.limits." + what + ".maxLength", "10000");
    }
  }

  private BodyFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0) {
      return;
    }
    int number = input[0] & 0xFF;
    if (PAIRS[number] == null) {
      PAIRS[number] = Pair.of(number);
    }
    Pair pair = PAIRS[number];
    byte[] body = Arrays.copyOfRange(input, 1, input.length);
    Subject.Outcome outcome = pair.subject.read(body);
    if (outcome.error() == null) {
      requireAvrosValue(Avro.decode(pair.writer, pair.reader, body), outcome.value());
      return;
    }
    requireEqual(ErrorKind.CORRUPT, outcome.error().kind());
    if (!STRICTER.matcher(outcome.error().reason()).find() && avroWrites(pair.writer, body)) {
      throw new AssertionError("Refused a sound message", outcome.error());
    }
    requireAvrosValue(pair.soundValue, pair.subject.read(pair.sound).value());
  }

  /** Sound messages for the first {@code count} pairs, half of them in blocks. */
  static List<byte[]> seeds(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            number -> {
              byte[] body = sample(writer(number), number);
              return ByteBuffer.allocate(1 + body.length).put((byte) number).put(body).array();
            })
        .toList();
  }

  private static boolean avroWrites(Schema schema, byte[] body) {
    try {
      return Arrays.equals(body, Avro.encode(schema, Avro.decode(schema, schema, body)));
    } catch (RuntimeException | StackOverflowError refused) {
      return false;
    }
  }

  private static Schema writer(int number) {
    return new RandomSchemas(new Random(number * 7919L), true).any();
  }

  private static byte[] sample(Schema writer, int number) {
    Object value = RandomValues.typical(new Random(number)).next(writer);
    return number % 2 == 0 ? Avro.encode(writer, value) : Avro.encodeInBlocks(writer, value);
  }

  private record Pair(
      Schema writer, Schema reader, Subject subject, byte[] sound, Object soundValue) {
    static Pair of(int number) {
      Schema writer = BodyFuzzer.writer(number);
      Schema reader = Evolution.evolve(writer, new Random(number));
      Subject subject =
          new Subject(
              AbrisConfig.fromSimpleAvro().withWriterSchema(writer).withReaderSchema(reader),
              false);
      byte[] sound = sample(writer, number);
      return new Pair(writer, reader, subject, sound, Avro.decode(writer, reader, sound));
    }
  }
}
