package io.abris.spark.rows;

import io.abris.schema.AlikeFields;
import io.abris.schema.Logical;
import io.abris.schema.Logical.Scale;
import io.abris.source.Source;
import io.abris.source.Source.Getter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Makes the source for each of Spark's types, as a field of a row or an element of an array. */
final class RowSources {
  private RowSources() {}

  static Source of(DataType type) {
    if (type instanceof StructType struct) {
      int size = struct.size();
      return struct((from, index) -> Cells.struct(from, index, size), struct);
    } else if (type instanceof ArrayType array) {
      return new Source.OfArray(
          Cells::array,
          elements -> ((ArrayData) elements).numElements(),
          orNull(array.elementType(), array.containsNull()));
    } else if (type instanceof MapType map) {
      return new Source.OfMap(
          Cells::map,
          entries -> ((MapData) entries).numElements(),
          (from, index) -> ((MapData) from).keyArray(),
          orNull(map.keyType(), false),
          (from, index) -> ((MapData) from).valueArray(),
          orNull(map.valueType(), map.valueContainsNull()));
    } else if (type instanceof DecimalType decimal) {
      return decimal(new Logical.Decimal(decimal.precision(), decimal.scale()));
    } else if (type instanceof UserDefinedType<?> custom) {
      return of(custom.sqlType());
    }
    return simple(type);
  }

  static Source struct(Getter getter, StructType type) {
    // Plain fields of one type get the very same source, so that they can share their code.
    AlikeFields<Source> alike = new AlikeFields<>();
    List<Source.Field> fields = new ArrayList<>();
    for (StructField field : type.fields()) {
      Supplier<Source> make = () -> orNull(field.dataType(), field.nullable());
      Source source =
          field.dataType() instanceof AtomicType
              ? alike.ofKind(List.of(field.dataType(), field.nullable()), make)
              : make.get();
      fields.add(new Source.Field(field.name(), source));
    }
    return new Source.OfRecord(getter, fields);
  }

  /** Spark takes a source's word that a column is never null, so the check is always made. */
  private static Source orNull(DataType type, boolean nullable) {
    Source checked = new Source.OrNull(Cells::isNull, of(type));
    return nullable ? checked : new Source.Required(checked);
  }

  private static Source simple(DataType type) {
    if (type instanceof StringType) {
      return (Source.OfUtf8) Cells::text;
    } else if (type instanceof BinaryType) {
      return (Source.OfBytes) Cells::binary;
    } else if (type instanceof BooleanType) {
      return (Source.OfBoolean) Cells::getBoolean;
    } else if (type instanceof IntegerType || type instanceof YearMonthIntervalType) {
      return (Source.OfInt) Cells::getInt;
    } else if (type instanceof LongType || type instanceof DayTimeIntervalType) {
      return (Source.OfLong) Cells::getLong;
    } else if (type instanceof FloatType) {
      return (Source.OfFloat) Cells::getFloat;
    } else if (type instanceof DoubleType) {
      return (Source.OfDouble) Cells::getDouble;
    } else if (type instanceof ShortType) {
      return (Source.OfInt) (from, index) -> ((SpecializedGetters) from).getShort(index);
    } else if (type instanceof ByteType) {
      return (Source.OfInt) (from, index) -> ((SpecializedGetters) from).getByte(index);
    } else if (type instanceof DateType) {
      return new Source.Temporal(new Logical.Temporal(Scale.DATE, TimeUnit.DAYS), Cells::getInt);
    } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      Scale scale = type instanceof TimestampType ? Scale.INSTANT : Scale.LOCAL;
      return new Source.Temporal(
          new Logical.Temporal(scale, TimeUnit.MICROSECONDS), Cells::getLong);
    } else if (type instanceof NullType) {
      return Source.NULL;
    }
    throw new IllegalArgumentException(
        "Avro has no type for Spark's " + type.sql() + ": cast the column to another");
  }

  private static Source decimal(Logical.Decimal type) {
    Source packed =
        type.precision() <= Logical.Decimal.LONG_PRECISION
            ? (Source.OfLong) Cells::getLong
            : (Source.OfBytes) Cells::packedBytes;
    Source.OfBigDecimal boxed =
        (from, index) ->
            ((SpecializedGetters) from)
                .getDecimal(index, type.precision(), type.scale())
                .toJavaBigDecimal();
    return new Source.OneOf(
        List.of(new Source.Case(Cells::isPacked, new Source.Decimal(type, packed))),
        new Source.Decimal(type, boxed));
  }
}
