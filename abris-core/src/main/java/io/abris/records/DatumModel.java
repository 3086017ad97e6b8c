package io.abris.records;

import io.abris.schema.Datums;
import io.abris.sink.Layout;
import io.abris.sink.Sink;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.avro.Conversion;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** Which Java objects stand for a schema's named types. The defaults are Avro's generic ones. */
interface DatumModel extends Layout {

  @Override
  default Sink sink(Schema reader) {
    return new DatumSinks(this).of(reader, Slot.TOP, conversions()::getConversionFor);
  }

  /** Converts the logical types that are in no record. */
  GenericData conversions();

  default RecordType record(Schema schema) {
    FieldType anyField =
        new FieldType(
            (into, index, value) -> ((GenericData.Record) into).put(index, value),
            conversions()::getConversionFor);
    return new RecordType(() -> new GenericData.Record(schema), field -> anyField);
  }

  default Object symbol(Schema schema, String symbol) {
    return new GenericData.EnumSymbol(schema, symbol);
  }

  default Function<byte[], Object> fixed(Schema schema) {
    return bytes -> new GenericData.Fixed(schema, bytes);
  }

  /** Makes the class that {@code property} of a string or map names; null to leave it a string. */
  default @Nullable Function<String, Object> stringable(Schema schema, String property) {
    return null;
  }

  /** How to make one kind of record, and fill each of its fields. */
  record RecordType(Supplier<IndexedRecord> factory, Function<Schema.Field, FieldType> fields) {}

  /** Where a field's value goes, and what becomes of the logical types in it. */
  record FieldType(Slot slot, Converter converter) {}

  /** Finds a logical type's conversion; null leaves its values as they are encoded. */
  interface Converter {
    @Nullable Conversion<?> of(LogicalType type);
  }

  /** Generic records. No class that a schema names is ever loaded. */
  record Generic(boolean convertLogicalTypes) implements DatumModel {
    private static final GenericData UNCONVERTED = new GenericData();

    @Override
    public GenericData conversions() {
      return convertLogicalTypes ? Datums.withConversions() : UNCONVERTED;
    }
  }
}
