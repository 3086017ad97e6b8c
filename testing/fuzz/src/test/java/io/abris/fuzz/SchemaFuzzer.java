package io.abris.fuzz;

import static io.abris.fuzz.Subject.requireAvrosValue;
import static io.abris.fuzz.Subject.requireEqual;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import io.abris.ErrorKind;
import io.abris.UnusableSchemaException;
import io.abris.config.AbrisConfig;
import io.abris.config.FromAvroConfig;
import io.abris.schema.SchemaText;
import io.abris.testing.Avro;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** The planner and compiler, on pairs of odd schemas that need not fit each other. */
public final class SchemaFuzzer {
  private SchemaFuzzer() {}

  public static void fuzzerTestOneInput(FuzzedDataProvider data) {
    boolean byShape = data.consumeBoolean();
    byte[] start = data.consumeBytes(data.consumeInt(0, 7));
    byte[] edits = data.consumeBytes(2 * data.consumeInt(0, 3));
    byte[] choices = data.consumeBytes(64);
    byte[] changed = Arrays.copyOf(choices, choices.length + 1);
    for (int i = 0; i + 1 < edits.length; i += 2) {
      changed[(edits[i] & 0xFF) % changed.length] = edits[i + 1];
    }
    // Zeros end any value, so most bodies are sound.
    byte[] body = Arrays.copyOf(start, start.length + 64);

    Schema writer;
    Schema reader;
    try {
      writer = SchemaText.parse(OddSchemas.from(choices)).schema();
      reader = SchemaText.parse(OddSchemas.from(changed)).schema();
    } catch (UnusableSchemaException notAvro) {
      return;
    }
    try {
      check(writer, reader, byShape, body);
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(writer + " as " + reader + (byShape ? " by shape" : ""), e);
    }
  }

  private static void check(Schema writer, Schema reader, boolean byShape, byte[] body) {
    FromAvroConfig config =
        AbrisConfig.fromSimpleAvro()
            .withOption("allow.trailing.bytes", "true")
            .withWriterSchema(writer);
    Subject.Outcome own = new Subject(config, false).read(body);
    Subject.Outcome resolved = new Subject(config.withReaderSchema(reader), byShape).read(body);
    if (isPastALimit(own) || isPastALimit(resolved)) {
      return;
    }
    if (own.error() != null) {
      requireEqual(ErrorKind.CORRUPT, own.error().kind());
      requireEqual(ErrorKind.CORRUPT, resolved.error() == null ? null : resolved.error().kind());
      return;
    }
    if (resolved.error() != null && resolved.error().kind() != ErrorKind.INCOMPATIBLE) {
      throw new AssertionError("Blamed sound bytes", resolved.error());
    }
    Object expected;
    try {
      expected = Avro.decode(writer, writer, body);
    } catch (StackOverflowError endless) {
      return; // Avro has no grammar for a record that always holds itself, even in an unused
      // branch.
    }
    requireAvrosValue(expected, own.value());
  }

  private static boolean isPastALimit(Subject.Outcome outcome) {
    return outcome.error() != null && outcome.error().reason().contains("take no bytes");
  }

  static List<byte[]> seeds() {
    Random random = new Random(1);
    return IntStream.range(0, 16)
        .mapToObj(
            i -> {
              byte[] seed = new byte[56];
              random.nextBytes(seed);
              return seed;
            })
        .toList();
  }
}
