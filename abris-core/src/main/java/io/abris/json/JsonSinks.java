package io.abris.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.abris.schema.AlikeFields;
import io.abris.schema.Logical;
import io.abris.sink.Sink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;

/** Makes the sinks that write a schema's values into a {@link JsonOutput}. */
final class JsonSinks {
  private final IdentityHashMap<Schema, List<Sink>> records = new IdentityHashMap<>();

  Sink of(Schema type, Position at) {
    Logical logical = Logical.of(type);
    if (logical instanceof Logical.Decimal decimal) {
      return Decimals.sink(decimal, at);
    }
    if (logical instanceof Logical.Temporal temporal) {
      Temporals format = Temporals.of(temporal);
      return integer(type, (into, index, value) -> format.write(at.start(into, index), value));
    }
    return switch (type.getType()) {
      case NULL -> (Sink.OfNull) (into, index) -> Literal.NULL.writeTo(at.start(into, index));
      case BOOLEAN ->
          (Sink.OfBoolean)
              (into, index, value) -> Literal.writeBoolean(at.start(into, index), value);
      case INT, LONG ->
          integer(type, (into, index, value) -> at.start(into, index).writeNumber(value));
      case FLOAT ->
          (Sink.OfFloat)
              (into, index, value) ->
                  floating(
                      at.start(into, index),
                      NumberOutput.toString(value, true),
                      Float.isFinite(value));
      case DOUBLE ->
          (Sink.OfDouble)
              (into, index, value) ->
                  floating(
                      at.start(into, index),
                      NumberOutput.toString(value, true),
                      Double.isFinite(value));
      case STRING, ENUM ->
          (Sink.OfString)
              (into, index, source, offset, length) ->
                  at.start(into, index).writeString(source, offset, length);
      case BYTES, FIXED ->
          (Sink.OfBytes)
              (into, index, source, offset, length) ->
                  base64(at.start(into, index), ByteBuffer.wrap(source, offset, length));
      case RECORD -> new Containers.RecordSink(at, fields(type));
      case ARRAY -> new Containers.ArraySink(at, of(type.getElementType(), Position.ELEMENT));
      case MAP -> new Containers.MapSink(at, of(type.getValueType(), Position.MAP_VALUE));
      case UNION -> new Sink.OfUnion(type.getTypes().stream().map(b -> of(b, at)).toList());
    };
  }

  private List<Sink> fields(Schema record) {
    List<Sink> sinks = records.get(record);
    if (sinks == null) {
      sinks = new ArrayList<>();
      records.put(record, sinks);
      Position at = Position.fields(record.getFields().stream().map(Schema.Field::name).toList());
      AlikeFields<Sink> alike = new AlikeFields<>();
      for (Schema.Field field : record.getFields()) {
        sinks.add(alike.ofType(field.schema(), () -> of(field.schema(), at)));
      }
    }
    return sinks;
  }

  private static void base64(JsonOutput out, ByteBuffer bytes) {
    ByteBuffer text = Base64.getEncoder().encode(bytes);
    out.write('"');
    out.write(text.array(), text.arrayOffset(), text.remaining());
    out.write('"');
  }

  private static Sink integer(Schema type, Sink.OfLong sink) {
    return type.getType() == Schema.Type.INT ? (Sink.OfInt) sink::put : sink;
  }

  /**
   * JSON has no NaN or infinity, so those are strings. The digits are Jackson's, which are the
   * shortest and come several times faster than Java 17's.
   */
  private static void floating(JsonOutput out, String text, boolean finite) {
    out.writeAscii(finite ? text : '"' + text + '"');
  }
}
