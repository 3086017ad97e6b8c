package io.abris.flink.row;

import io.abris.binary.BinarySinks;
import io.abris.binary.Place;
import io.abris.binary.WordBuffer;
import io.abris.sink.Sink;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.table.data.binary.BinaryArrayData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Makes the sinks that write values into a {@link RowOutput}, byte for byte as Flink's {@code
 * RowDataSerializer} would: Flink compares binary rows by their bytes.
 */
final class RowSinks {
  /** The most milliseconds from 1970 that Flink turns into the right date. */
  private static final long MAX_MILLIS = TimeUnit.DAYS.toMillis(Integer.MAX_VALUE);

  private RowSinks() {}

  static Sink of(LogicalType type, Place place) {
    Sink value = value(type, place);
    return FlinkTypes.isOptional(type) ? new Sink.OfUnion(List.of(place.nulls(), value)) : value;
  }

  static Sink row(LogicalType type, Place place) {
    List<LogicalType> types = LogicalTypeChecks.getFieldTypes(type);
    int header = BinaryRowData.calculateBitSetWidthInBytes(types.size());
    Place field = new Place.Field(place.depth() + 1, BinaryRowData.HEADER_SIZE_IN_BITS, header, 0);
    List<Sink> fields = FlinkTypes.oncePerType(types, each -> of(each, field));
    return new BinarySinks.Row(place, header, fields.size(), fields);
  }

  private static Sink value(LogicalType type, Place place) {
    Sink.OfLong bits = place.bits();
    // Flink's arrays keep one NaN, and its rows any.
    boolean inArray = place instanceof Place.Element;
    return switch (type.getTypeRoot()) {
      case NULL -> place.nulls();
      case BOOLEAN -> (Sink.OfBoolean) (into, index, value) -> bits.put(into, index, value ? 1 : 0);
      case TINYINT -> new Sink.Bounded(Byte.MIN_VALUE, Byte.MAX_VALUE, "TINYINT", low(0xFF, bits));
      case SMALLINT ->
          new Sink.Bounded(Short.MIN_VALUE, Short.MAX_VALUE, "SMALLINT", low(0xFFFF, bits));
      case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> low(0xFFFF_FFFFL, bits);
      case BIGINT -> bits;
      case FLOAT -> {
        Sink.OfInt half = low(0xFFFF_FFFFL, bits);
        yield (Sink.OfFloat)
            (into, index, v) ->
                half.put(
                    into, index, inArray ? Float.floatToIntBits(v) : Float.floatToRawIntBits(v));
      }
      case DOUBLE ->
          (Sink.OfDouble)
              (into, index, v) ->
                  bits.put(
                      into,
                      index,
                      inArray ? Double.doubleToLongBits(v) : Double.doubleToRawLongBits(v));
      case CHAR, VARCHAR -> text(place);
      case BINARY, VARBINARY -> bytes(place);
      case DECIMAL -> FlinkTypes.fitsSlot(type) ? bits : new BinarySinks.WideDecimal(place, true);
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          FlinkTypes.fitsSlot(type)
              ? new Sink.Bounded(-MAX_MILLIS, MAX_MILLIS, "TIMESTAMP", bits)
              : fineTimestamp(FlinkTypes.unit(type), place);
      case ROW, STRUCTURED_TYPE -> row(type, place);
      case ARRAY -> {
        Place.Element elements = elements(FlinkTypes.item(type), place.depth() + 1);
        yield new BinarySinks.Array(place, elements, of(FlinkTypes.item(type), elements));
      }
      case MAP, MULTISET -> {
        Place.Element values = elements(FlinkTypes.item(type), place.depth() + 2);
        Sink.OfString key = text(elements(VarCharType.STRING_TYPE, values.depth()));
        // Flink groups and compares maps by their bytes, so the order of keys must not show.
        yield new BinarySinks.Entries(place, key, values, of(FlinkTypes.item(type), values), true);
      }
      default -> throw new IllegalArgumentException(type + " has no counterpart in Avro");
    };
  }

  private static Place.Element elements(LogicalType type, int depth) {
    int width =
        type.is(LogicalTypeRoot.NULL)
            ? Long.BYTES
            : BinaryArrayData.calculateFixLengthPartSize(type);
    return new Place.Element(depth, Integer.BYTES, width, !FlinkTypes.fitsSlot(type));
  }

  private static Sink.OfInt low(long mask, Sink.OfLong bits) {
    return (into, index, value) -> bits.put(into, index, value & mask);
  }

  private static Sink.OfString text(Place place) {
    return new BinarySinks.Text(place instanceof GenericColumn ? place : new ShortInSlot(place));
  }

  private static Sink.OfBytes bytes(Place place) {
    if (place instanceof GenericColumn column) {
      return (into, index, source, offset, length) ->
          column.setObject(into, index, Arrays.copyOfRange(source, offset, offset + length));
    }
    return text(place)::put;
  }

  /** The milliseconds are appended, and the nanoseconds stand where a length would. */
  private static Sink.OfLong fineTimestamp(TimeUnit unit, Place place) {
    long perMilli = unit.convert(1, TimeUnit.MILLISECONDS);
    long nanosEach = unit.toNanos(1);
    return (into, index, count) -> {
      WordBuffer buffer = (WordBuffer) into;
      long millis = Math.floorDiv(count, perMilli);
      int nanos = (int) ((count - millis * perMilli) * nanosEach);
      place.set(buffer, index, buffer.reference(buffer.appendWord(millis), nanos));
    };
  }

  private record ShortInSlot(Place place) implements Place {
    @Override
    public int depth() {
      return place.depth();
    }

    @Override
    public void set(WordBuffer buffer, int index, long reference) {
      place.set(buffer, index, ((RowOutput) buffer).slotFor(reference));
    }

    @Override
    public void setNull(WordBuffer buffer, int index) {
      place.setNull(buffer, index);
    }
  }
}
