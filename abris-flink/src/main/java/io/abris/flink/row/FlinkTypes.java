package io.abris.flink.row;

import io.abris.schema.AlikeFields;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** What schemas, sinks and sources must agree on about one of Flink's types. */
final class FlinkTypes {
  private FlinkTypes() {}

  /** Fields of one type get the very same sink or source, so that they can share their code. */
  static <T> List<T> oncePerType(List<LogicalType> types, Function<LogicalType, T> make) {
    AlikeFields<T> alike = new AlikeFields<>();
    List<T> made = new ArrayList<>();
    for (LogicalType type : types) {
      made.add(alike.ofKind(type, () -> make.apply(type)));
    }
    return made;
  }

  /** Whether the type holds both null and something else. */
  static boolean isOptional(LogicalType type) {
    return type.isNullable() && !type.is(LogicalTypeRoot.NULL);
  }

  /** An array's element, a map's value or a multiset's count. */
  static LogicalType item(LogicalType collection) {
    List<LogicalType> children = collection.getChildren();
    return collection.is(LogicalTypeRoot.MULTISET)
        ? new IntType(false)
        : children.get(children.size() - 1);
  }

  /** Whether a binary row or array keeps every value of the type in its slot. */
  static boolean fitsSlot(LogicalType type) {
    return BinaryRowData.isInFixedLengthPart(type);
  }

  /** The coarsest of Avro's units that holds a timestamp's precision. */
  static TimeUnit unit(LogicalType timestamp) {
    int precision = LogicalTypeChecks.getPrecision(timestamp);
    if (precision <= 3) {
      return TimeUnit.MILLISECONDS;
    }
    return precision <= 6 ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
  }

  /** Whether the type names a class of the user's, which a JVM-wide cache must not keep. */
  static boolean namesUserClass(LogicalType type) {
    return LogicalTypeChecks.hasNested(type, part -> part.is(LogicalTypeRoot.STRUCTURED_TYPE));
  }
}
