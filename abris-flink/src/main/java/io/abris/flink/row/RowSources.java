package io.abris.flink.row;

import io.abris.schema.Logical;
import io.abris.schema.Logical.Scale;
import io.abris.schema.Logical.Temporal;
import io.abris.sink.BadValueException;
import io.abris.source.DataShape;
import io.abris.source.Source;
import io.abris.source.Span;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Gets values out of any of Flink's rows, generic or binary.
 *
 * @param columns every one of which has a counterpart in Avro
 */
public record RowSources(RowType columns) implements DataShape {
  public RowSources {
    ReaderSchemas.of(columns); // Names the column, if its type has no counterpart.
  }

  @Override
  public Source source() {
    return new Source.OfRecord(Source.Getter.SELF, fields(columns));
  }

  /** The names that {@code avro-confluent} gives, so that a table can go on with its subject. */
  @Override
  public String recordName() {
    return "org.apache.flink.avro.generated.record";
  }

  @Override
  public String nestedRecordName(String parentFullName, String field) {
    return parentFullName + "_" + field;
  }

  @Override
  public boolean pinsForeignClasses() {
    return FlinkTypes.namesUserClass(columns);
  }

  private static List<Source.Field> fields(LogicalType row) {
    List<String> names = LogicalTypeChecks.getFieldNames(row);
    List<Source> sources =
        FlinkTypes.oncePerType(
            LogicalTypeChecks.getFieldTypes(row), type -> source(type, Holder.ROW));
    return IntStream.range(0, names.size())
        .mapToObj(i -> new Source.Field(names.get(i), sources.get(i)))
        .toList();
  }

  /** Flink enforces NOT NULL only for a sink's top-level columns, so null is always looked for. */
  private static Source source(LogicalType type, Holder in) {
    if (type.is(LogicalTypeRoot.NULL)) {
      return Source.NULL;
    }
    Source value = new Source.OrNull(in::isNull, value(type, in));
    return type.isNullable() ? value : new Source.Required(value);
  }

  private static Source value(LogicalType type, Holder in) {
    return switch (type.getTypeRoot()) {
      case BOOLEAN -> (Source.OfBoolean) in::getBoolean;
      case TINYINT -> (Source.OfInt) in::getByte;
      case SMALLINT -> (Source.OfInt) in::getShort;
      case INTEGER -> (Source.OfInt) in::getInt;
      case BIGINT -> (Source.OfLong) in::getLong;
      case FLOAT -> (Source.OfFloat) in::getFloat;
      case DOUBLE -> (Source.OfDouble) in::getDouble;
      case CHAR, VARCHAR -> new Source.OfObject(in::getString, string());
      case BINARY, VARBINARY ->
          (Source.OfBytes)
              (from, i) ->
                  in.liesOnHeap(from, i) ? in.lend(from, i) : Span.of(in.getBinary(from, i));
      case DECIMAL -> decimal((DecimalType) type, in);
      case DATE -> new Source.Temporal(new Temporal(Scale.DATE, TimeUnit.DAYS), in::getInt);
      case TIME_WITHOUT_TIME_ZONE ->
          new Source.Temporal(new Temporal(Scale.TIME_OF_DAY, TimeUnit.MILLISECONDS), in::getInt);
      case TIMESTAMP_WITHOUT_TIME_ZONE -> timestamp(type, Scale.LOCAL, in);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(type, Scale.INSTANT, in);
      case ROW, STRUCTURED_TYPE -> {
        int arity = LogicalTypeChecks.getFieldCount(type);
        yield new Source.OfRecord((from, i) -> in.getRow(from, i, arity), fields(type));
      }
      case ARRAY ->
          new Source.OfArray(
              in::getArray,
              array -> ((ArrayData) array).size(),
              source(FlinkTypes.item(type), Holder.ARRAY));
      case MAP, MULTISET ->
          new Source.OfMap(
              in::getMap,
              map -> ((MapData) map).size(),
              (map, i) -> ((MapData) map).keyArray(),
              source(type.getChildren().get(0), Holder.ARRAY),
              (map, i) -> ((MapData) map).valueArray(),
              source(FlinkTypes.item(type), Holder.ARRAY));
      default -> throw new IllegalArgumentException(type + " has no counterpart in Avro");
    };
  }

  /** Flink's string is bytes, a Java string or both, and neither form is made just to be copied. */
  private static Source string() {
    Source.Test hasBytes = (text, i) -> ((BinaryStringData) text).getBinarySection() != null;
    Source.OfUtf8 bytes = (text, i) -> span((BinaryStringData) text);
    Source.OfString chars = (text, i) -> ((BinaryStringData) text).getJavaObject();
    return new Source.OneOf(List.of(new Source.Case(hasBytes, bytes)), chars);
  }

  private static Span span(BinaryStringData text) {
    MemorySegment[] segments = text.getSegments();
    byte[] heap = segments.length == 1 ? segments[0].getHeapMemory() : null;
    return new Span(
        heap == null ? text.toBytes() : heap,
        heap == null ? 0 : text.getOffset(),
        text.getSizeInBytes());
  }

  private static Source decimal(DecimalType type, Holder in) {
    int precision = type.getPrecision();
    int scale = type.getScale();
    Source.OfLong unscaled = (from, i) -> unscaled(in.getDecimal(from, i, precision, scale), scale);
    Source.OfBigDecimal wide = (from, i) -> in.getDecimal(from, i, precision, scale).toBigDecimal();
    Logical.Decimal logical = new Logical.Decimal(precision, scale);
    if (DecimalData.isCompact(precision)) {
      return new Source.Decimal(logical, unscaled);
    }
    Source packed = new Source.Decimal(logical, (Source.OfBytes) in::lend);
    return new Source.OneOf(
        List.of(new Source.Case(in::liesOnHeap, packed)), new Source.Decimal(logical, wide));
  }

  /** A generic row hands back whatever was put in it, which need not be of the column's type. */
  private static long unscaled(DecimalData value, int scale) {
    if (value.scale() == scale && value.isCompact()) {
      return value.toUnscaledLong();
    }
    try {
      return value.toBigDecimal().movePointRight(scale).longValueExact();
    } catch (ArithmeticException e) {
      throw BadValueException.incompatible("it does not fit its column's decimal type exactly");
    }
  }

  private static Source timestamp(LogicalType type, Scale scale, Holder in) {
    int precision = LogicalTypeChecks.getPrecision(type);
    return new Source.OfObject(
        (from, i) -> in.getTimestamp(from, i, precision),
        new Source.Timestamp(
            new Temporal(scale, FlinkTypes.unit(type)),
            (time, i) -> ((TimestampData) time).getMillisecond(),
            (time, i) -> ((TimestampData) time).getNanoOfMillisecond()));
  }
}
