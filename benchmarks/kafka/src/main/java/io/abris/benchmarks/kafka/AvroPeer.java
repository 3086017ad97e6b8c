package io.abris.benchmarks.kafka;

import io.abris.testing.Avro;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.util.Utf8;

/**
 * The least that a serde on Apache Avro must do, with Avro's fastest settings: the fast reader,
 * custom coders, and a reused decoder, encoder and buffer. It knows one writer's schema and serves
 * one thread. Like any serde, it handles the prefix, gives a bare string as a String, and returns
 * objects and arrays that are new.
 */
final class AvroPeer {
  private final int id;
  private final byte[] prefix;
  private final DatumReader<Object> reader;
  private final DatumWriter<Object> writer;
  private final BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(new byte[0], null);
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(buffer, null);

  @SuppressWarnings("unchecked") // Avro's factories return raw types.
  AvroPeer(int id, Schema schema, Schema readAs, boolean specific) {
    this.id = id;
    prefix = Avro.frame(id, "");
    GenericData model = new GenericData();
    if (specific) {
      SpecificData generated = SpecificData.getForSchema(schema);
      generated.setCustomCoders(true);
      model = generated;
    }
    model.setFastReaderEnabled(true);
    reader = model.createDatumReader(schema, readAs);
    writer = model.createDatumWriter(schema);
  }

  Object deserialize(byte[] message) throws IOException {
    if (message[0] != 0 || ByteBuffer.wrap(message).getInt(1) != id) {
      throw new IOException("The message has another schema");
    }
    DecoderFactory.get()
        .binaryDecoder(message, prefix.length, message.length - prefix.length, decoder);
    Object value = reader.read(null, decoder);
    return value instanceof Utf8 text ? text.toString() : value;
  }

  byte[] serialize(Object value) throws IOException {
    buffer.reset();
    encoder.writeFixed(prefix);
    writer.write(value, encoder);
    encoder.flush();
    return buffer.toByteArray();
  }
}
