package io.abris.compile;

import static io.abris.testing.Avro.decimal;
import static io.abris.testing.Avro.hex;
import static io.abris.testing.Avro.record;
import static org.assertj.core.api.Assertions.assertThat;

import io.abris.config.FromAvroConfig;
import io.abris.decode.Loop;
import io.abris.records.Decoders;
import io.abris.sink.Sink;
import io.abris.sink.ValueOutput;
import io.abris.testing.Avro;
import io.abris.testing.Evolution;
import io.abris.testing.RandomSchemas;
import io.abris.testing.RandomValues;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

/** Which messages are bad does not depend on which columns a query selects. */
class DiscardTest {
  @Property(tries = 150, seed = "3", shrinking = ShrinkingMode.OFF)
  void findsTheSameErrorsWhateverIsLeftOut(@ForAll long seed) {
    Random random = new Random(seed);
    Schema writer = new RandomSchemas(random, true).record();
    Schema reader = Evolution.evolve(writer, random);
    String[] some =
        reader.getFields().stream()
            .map(Schema.Field::name)
            .filter(name -> random.nextBoolean())
            .toArray(String[]::new);
    FromAvroConfig config = Decoders.plain(writer, reader);
    Loop whole = new Loop(config, Loop.generic());
    List<Loop> pruned =
        List.of(new Loop(config, Loop.without(some)), new Loop(config, Loop.without("")));
    byte[] sound = Avro.encode(writer, RandomValues.typical(random).next(writer));
    for (int i = 0; i < 30; i++) {
      byte[] damaged = sound.clone();
      damaged[random.nextInt(sound.length)] = (byte) random.nextInt();
      String expected = errorOnly(whole.read(damaged));
      assertThat(pruned)
          .allSatisfy(loop -> assertThat(errorOnly(loop.read(damaged))).isEqualTo(expected));
    }
  }

  @Test
  void keepsTheReadersOwnRefusals() {
    for (List<String> each :
        List.of(
            List.of("'int'", "'float'", "82 80 80 10"),
            List.of("'bytes'", "'string'", "02 ff"),
            List.of(decimal(10, 2), decimal(10, 1), "04 30 39"),
            List.of(decimal(30, 2), decimal(30, 1), "04 30 39"),
            List.of(
                "{'type':'enum','name':'E','symbols':['A']}",
                "{'type':'enum','name':'E','symbols':['B']}",
                "00"))) {
      Loop loop =
          new Loop(
              Decoders.plain(record("v:" + each.get(0)), record("v:" + each.get(1))),
              Loop.without("v"));
      assertThat(loop.read(hex(each.get(2)))).as(each.toString()).isEqualTo("INCOMPATIBLE at v");
    }
  }

  @Test
  void keepsTheEnginesBoundsAndRefusals() {
    Sink.OfInt store = (into, index, value) -> ((ValueOutput) into).set(value);
    Sink ints = new Sink.Bounded(0, 9, "DIGIT", store);
    Sink union = new Sink.OfUnion(List.of(ints, new Sink.Refuse("no text here")));
    for (Sink sink : List.of(union, new Sink.Discard(union))) {
      Loop loop = new Loop(Decoders.plain("['int','string']", "['int','string']"), reader -> sink);
      assertThat(Stream.of("00 12", "00 14", "02 00").map(body -> loop.read(hex(body))))
          .containsExactly(sink == union ? "9" : "null", "CORRUPT", "INCOMPATIBLE");
    }
  }

  private static String errorOnly(String outcome) {
    return outcome.matches("(?s)(CORRUPT|INCOMPATIBLE).*") ? outcome : "sound";
  }
}
