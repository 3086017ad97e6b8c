package io.abris.spark.rows;

import io.abris.binary.Place;
import io.abris.binary.WordBuffer;
import io.abris.schema.Logical;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NullType;

/** Where Spark's rows and arrays keep a value of each type. */
final class Places {
  private Places() {}

  static Place.Field field(int depth, int ordinal, int fieldCount, DataType type) {
    int slot = UnsafeRow.calculateBitSetWidthInBytes(fieldCount) + Long.BYTES * ordinal;
    return new Place.Field(
        depth, ordinal, slot, isWideDecimal(type) ? WordBuffer.WIDE_DECIMAL_BYTES : 0);
  }

  static Place.Element elements(int depth, DataType type) {
    boolean fixed = UnsafeRow.isFixedLength(type);
    boolean narrow = fixed && !(type instanceof NullType);
    return new Place.Element(depth, Long.BYTES, narrow ? type.defaultSize() : Long.BYTES, !fixed);
  }

  static boolean isWideDecimal(DataType type) {
    return type instanceof DecimalType decimal
        && decimal.precision() > Logical.Decimal.LONG_PRECISION;
  }
}
