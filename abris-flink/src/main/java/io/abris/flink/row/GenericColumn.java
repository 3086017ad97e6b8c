package io.abris.flink.row;

import static java.util.Objects.requireNonNull;

import io.abris.binary.Place;
import io.abris.binary.WordBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryArrayData;
import org.apache.flink.table.data.binary.BinaryMapData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.binary.BinarySection;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * A column of a {@code GenericRowData}: it makes an object of what a binary slot would hold.
 *
 * @param shift how far the column is in the row from its field's index
 */
record GenericColumn(int shift, Boxer boxer) implements Place {
  interface Boxer {
    Object box(RowOutput output, long bits);
  }

  static GenericColumn of(int shift, LogicalType type) {
    return new GenericColumn(shift, boxer(type));
  }

  @Override
  public int depth() {
    return 0;
  }

  @Override
  public void set(WordBuffer buffer, int index, long bits) {
    setObject(buffer, index, boxer.box((RowOutput) buffer, bits));
  }

  /** A new row is all null already. */
  @Override
  public void setNull(WordBuffer buffer, int index) {}

  void setObject(Object output, int index, Object value) {
    ((RowOutput) output).genericRow().setField(index + shift, value);
  }

  private static Boxer boxer(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case BOOLEAN -> (output, bits) -> bits != 0;
      case TINYINT -> (output, bits) -> (byte) bits;
      case SMALLINT -> (output, bits) -> (short) bits;
      case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> (output, bits) -> (int) bits;
      case FLOAT -> (output, bits) -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> (output, bits) -> Double.longBitsToDouble(bits);
      case CHAR, VARCHAR ->
          (output, bits) -> new BinaryStringData(output.segments(), offset(bits), (int) bits);
      case DECIMAL -> decimal((DecimalType) type);
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          FlinkTypes.fitsSlot(type)
              ? (output, bits) -> TimestampData.fromEpochMillis(bits)
              : (output, bits) ->
                  TimestampData.fromEpochMillis(output.word(offset(bits)), (int) bits);
      case ROW, STRUCTURED_TYPE -> {
        int arity = LogicalTypeChecks.getFieldCount(type);
        yield (output, bits) -> point(new BinaryRowData(arity), output, bits);
      }
      case ARRAY -> (output, bits) -> point(new BinaryArrayData(), output, bits);
      case MAP, MULTISET -> (output, bits) -> point(new BinaryMapData(), output, bits);
      default -> (output, bits) -> bits;
    };
  }

  private static Boxer decimal(DecimalType type) {
    int precision = type.getPrecision();
    int scale = type.getScale();
    if (FlinkTypes.fitsSlot(type)) {
      return (output, bits) -> DecimalData.fromUnscaledLong(bits, precision, scale);
    }
    return (output, bits) -> {
      BigInteger unscaled = new BigInteger(output.page(), offset(bits), (int) bits);
      return requireNonNull(
          DecimalData.fromBigDecimal(new BigDecimal(unscaled, scale), precision, scale));
    };
  }

  private static Object point(BinarySection view, RowOutput output, long reference) {
    view.pointTo(output.segments(), offset(reference), (int) reference);
    return view;
  }

  private static int offset(long reference) {
    return (int) (reference >>> Integer.SIZE);
  }
}
