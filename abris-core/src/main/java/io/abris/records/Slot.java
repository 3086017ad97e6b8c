package io.abris.records;

import io.abris.sink.Sink;
import io.abris.sink.ValueOutput;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Puts an object into its record, array or map. */
@FunctionalInterface
interface Slot {
  /** The slot of the message's whole value, in a {@link ValueOutput}. */
  Slot TOP = (into, index, value) -> ((ValueOutput) into).set(value);

  void set(Object into, int index, @Nullable Object value);

  /** The sink that stores a null, boolean or number as Java's own wrapper for it. */
  default Sink boxed(Schema.Type type) {
    return switch (type) {
      case NULL -> (Sink.OfNull) (into, index) -> set(into, index, null);
      case BOOLEAN -> (Sink.OfBoolean) this::set;
      case INT -> (Sink.OfInt) this::set;
      case LONG -> (Sink.OfLong) this::set;
      case FLOAT -> (Sink.OfFloat) this::set;
      case DOUBLE -> (Sink.OfDouble) this::set;
      default -> throw new IllegalArgumentException(type + " has no wrapper");
    };
  }
}
