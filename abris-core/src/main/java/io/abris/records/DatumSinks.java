package io.abris.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.abris.schema.AlikeFields;
import io.abris.schema.Logical;
import io.abris.sink.BadValueException;
import io.abris.sink.Sink;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.util.Utf8;

/** Makes the sinks that build the same Java objects as Avro's own readers do. */
final class DatumSinks {
  private final DatumModel model;
  private final IdentityHashMap<Schema, List<Sink>> records = new IdentityHashMap<>();
  private int recordDepth;

  DatumSinks(DatumModel model) {
    this.model = model;
  }

  Sink of(Schema type, Slot target, DatumModel.Converter conversions) {
    LogicalType logical = type.getLogicalType();
    Conversion<?> conversion = logical == null ? null : conversions.of(logical);
    if (conversion != null
        && conversion.getClass() == Conversions.DecimalConversion.class
        && Logical.of(type) instanceof Logical.Decimal decimal
        && decimal.precision() <= Logical.Decimal.LONG_PRECISION) {
      // What that conversion would give, with no bytes and no BigInteger on the way.
      int scale = decimal.scale();
      return (Sink.OfLong)
          (into, index, unscaled) -> target.set(into, index, BigDecimal.valueOf(unscaled, scale));
    }
    Slot slot = conversion == null ? target : converting(type, conversion, target);
    return switch (type.getType()) {
      case STRING -> string(type, SpecificData.CLASS_PROP, slot);
      case BYTES -> bytes(ByteBuffer::wrap, slot);
      case FIXED -> bytes(model.fixed(type), slot);
      case ENUM -> {
        Object[] symbols = type.getEnumSymbols().stream().map(s -> model.symbol(type, s)).toArray();
        yield (Sink.OfInt) (into, index, ordinal) -> slot.set(into, index, symbols[ordinal]);
      }
      case RECORD -> {
        DatumModel.RecordType record = model.record(type);
        yield new Containers.RecordSink(slot, record.factory(), fields(type, record));
      }
      case ARRAY ->
          new Containers.ArraySink(
              slot, type, of(type.getElementType(), Containers.ELEMENT, conversions));
      case MAP ->
          new Containers.MapSink(
              slot,
              string(type, SpecificData.KEY_CLASS_PROP, Containers.KEY),
              of(type.getValueType(), Containers.VALUE, conversions));
      case UNION ->
          new Sink.OfUnion(type.getTypes().stream().map(b -> of(b, slot, conversions)).toList());
      default -> slot.boxed(type.getType());
    };
  }

  private List<Sink> fields(Schema schema, DatumModel.RecordType record) {
    List<Sink> sinks = records.get(schema);
    if (sinks == null) {
      sinks = new ArrayList<>();
      records.put(schema, sinks);
      recordDepth++;
      AlikeFields<Sink> alike = new AlikeFields<>();
      for (Schema.Field field : schema.getFields()) {
        DatumModel.FieldType type = record.fields().apply(field);
        Schema own = field.schema();
        sinks.add(alike.ofType(own, type, () -> of(own, type.slot(), type.converter())));
      }
      recordDepth--;
    }
    return sinks;
  }

  private Sink.OfString string(Schema type, String classProperty, Slot slot) {
    // Outside a record the schema may be a writer's, whose class names are not to be trusted.
    Function<String, Object> stringable =
        recordDepth == 0 ? null : model.stringable(type, classProperty);
    if (stringable != null) {
      return (into, index, source, offset, length) ->
          slot.set(into, index, stringable.apply(new String(source, offset, length, UTF_8)));
    }
    // A message that is just a string has Java's own type, as with Confluent's client.
    if (Slot.TOP.equals(slot) || "String".equals(type.getProp(GenericData.STRING_PROP))) {
      return (into, index, source, offset, length) ->
          slot.set(into, index, new String(source, offset, length, UTF_8));
    }
    return (into, index, source, offset, length) ->
        slot.set(into, index, new Utf8(copy(source, offset, length)));
  }

  private static Sink.OfBytes bytes(Function<byte[], Object> wrap, Slot slot) {
    return (into, index, source, offset, length) ->
        slot.set(into, index, wrap.apply(copy(source, offset, length)));
  }

  /** Quicker than {@code Arrays.copyOfRange}, which must allow for a range past the end. */
  private static byte[] copy(byte[] source, int offset, int length) {
    byte[] copy = new byte[length];
    System.arraycopy(source, offset, copy, 0, length);
    return copy;
  }

  private static Slot converting(Schema type, Conversion<?> conversion, Slot slot) {
    LogicalType logical = type.getLogicalType();
    return (into, index, raw) -> {
      Object converted;
      try {
        converted = Conversions.convertToLogicalType(raw, type, logical, conversion);
      } catch (RuntimeException e) {
        throw BadValueException.corrupt(
            "a value is not a valid " + conversion.getConvertedType().getSimpleName());
      }
      slot.set(into, index, converted);
    };
  }
}
