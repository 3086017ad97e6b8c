package io.abris.records;

import static org.assertj.core.api.Assertions.assertThat;

import io.abris.BadMessageException;
import io.abris.ErrorKind;
import io.abris.testing.Avro;
import io.abris.testing.Evolution;
import io.abris.testing.RandomSchemas;
import io.abris.testing.RandomValues;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.avro.Schema;
import org.apache.avro.util.Utf8;

/** The compiled readers against Apache Avro's, on random schemas, evolutions and values. */
class OracleTest {

  @Property(tries = 600, seed = "1", shrinking = ShrinkingMode.OFF)
  void agreesOnSoundMessages(@ForAll long seed) {
    Random random = new Random(seed);
    Schema writer = new RandomSchemas(random, true).any();
    Schema reader = random.nextInt(4) == 0 ? writer : Evolution.evolve(writer, random);
    AvroDecoder<Object> decoder = Decoders.of(writer, reader);
    for (int i = 0; i < 6; i++) {
      Object value = RandomValues.varied(random).next(writer);
      byte[] body = Avro.encode(writer, value);
      Object avros = Avro.decode(writer, reader, body);
      Object expected = avros instanceof Utf8 bare ? bare.toString() : avros;
      assertThat(decoder.decode(body)).as("%s as %s", writer, reader).isEqualTo(expected);
      assertThat(decoder.decode(Avro.encodeInBlocks(writer, value))).isEqualTo(expected);
    }
  }

  @Property(tries = 300, seed = "2", shrinking = ShrinkingMode.OFF)
  void givesAvrosValueOrAnErrorForDamagedMessages(@ForAll long seed) {
    Random random = new Random(seed);
    Schema writer = new RandomSchemas(random, true).record();
    Schema reader = Evolution.evolve(writer, random);
    AvroDecoder<Object> decoder = Decoders.of(writer, reader);
    byte[] sound = Avro.encode(writer, RandomValues.varied(random).next(writer));
    for (int i = 0; i < 40; i++) {
      byte[] damaged = sound.clone();
      damaged[random.nextInt(sound.length)] ^= (byte) (1 << random.nextInt(8));
      try {
        assertThat(decoder.decode(damaged)).isEqualTo(Avro.decode(writer, reader, damaged));
      } catch (BadMessageException e) {
        assertThat(e.kind()).isEqualTo(ErrorKind.CORRUPT);
      }
      byte[] cut = Arrays.copyOf(sound, random.nextInt(sound.length));
      assertThat(Decoders.error(decoder, cut).kind()).isEqualTo(ErrorKind.CORRUPT);
    }
    assertThat(decoder.decode(sound)).isEqualTo(Avro.decode(writer, reader, sound));
  }
}
