package io.abris.source;

import io.abris.schema.Logical;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/**
 * Gets the values of one place in an engine's data. An adapter describes its data as a tree of
 * sources, with no regard to any Avro schema; the core matches the tree to a schema, binds each
 * source as a constant, and checks and converts what it gives.
 *
 * <p>Every call says where the value is: {@code from} is what the enclosing source's {@link Getter}
 * returned, or the whole value at the top, and {@code index} is the position in it. A source is not
 * called for a null that an enclosing {@link OrNull} or {@link OfObject} has found. It may refuse a
 * value by throwing {@link io.abris.sink.BadValueException}, which then gains its path.
 *
 * <p>Sources are shared by all threads. Write them as lambdas or records: the JIT treats what those
 * hold as constants, and inlines through it.
 */
public sealed interface Source {
  /** A column that is always null. */
  Source NULL = new OfNull();

  /** See {@link #NULL}. */
  record OfNull() implements Source {}

  /** Gets a boolean. */
  non-sealed interface OfBoolean extends Source {
    boolean get(Object from, int index);
  }

  /** Gets an int, or a narrower integer. */
  non-sealed interface OfInt extends Source {
    int get(Object from, int index);
  }

  /** Gets a long. */
  non-sealed interface OfLong extends Source {
    long get(Object from, int index);
  }

  /** Gets a float. */
  non-sealed interface OfFloat extends Source {
    float get(Object from, int index);
  }

  /** Gets a double. */
  non-sealed interface OfDouble extends Source {
    double get(Object from, int index);
  }

  /** Gets binary data. */
  non-sealed interface OfBytes extends Source {
    Span get(Object from, int index);
  }

  /** Gets text as bytes, which the core checks to be UTF-8. */
  non-sealed interface OfUtf8 extends Source {
    Span get(Object from, int index);
  }

  /** Gets text as a Java string, which the core checks for unpaired surrogates. */
  non-sealed interface OfString extends Source {
    String get(Object from, int index);
  }

  /** Gets a decimal of any scale. It goes within a {@link Decimal}. */
  non-sealed interface OfBigDecimal extends Source {
    BigDecimal get(Object from, int index);
  }

  /**
   * A decimal.
   *
   * @param value an {@link OfLong} for the unscaled value, an {@link OfBytes} for its two's
   *     complement, or an {@link OfBigDecimal}
   */
  record Decimal(Logical.Decimal type, Source value) implements Source {}

  /**
   * A date, time or timestamp.
   *
   * @param value counts the type's unit
   * @param plainUnit what to count for a field that is a plain int or long
   */
  record Temporal(Logical.Temporal type, OfLong value, TimeUnit plainUnit) implements Source {
    /** Plain fields get days or milliseconds, as from Spark's and Flink's own writers. */
    public Temporal(Logical.Temporal type, OfLong value) {
      this(type, value, type.unit() == TimeUnit.DAYS ? TimeUnit.DAYS : TimeUnit.MILLISECONDS);
    }
  }

  /**
   * A timestamp in two parts, which may not fit one long. Plain fields get milliseconds.
   *
   * @param type its unit is that of a generated schema
   * @param nanoOfMilli from 0 to 999,999
   */
  record Timestamp(Logical.Temporal type, OfLong millis, OfInt nanoOfMilli) implements Source {}

  /** A value that may be null. */
  record OrNull(Test isNull, Source value) implements Source {}

  /** An object that may be null, fetched once: {@code value} is called with it and index 0. */
  record OfObject(Getter object, Source value) implements Source {}

  /**
   * A column declared NOT NULL, in an engine that does not enforce that: {@code value} still checks
   * for null, but a generated schema does not allow it.
   */
  record Required(Source value) implements Source {}

  /**
   * A struct, which may also stand for a union if its fields are named after the members.
   *
   * @param fields each is called with its position as the index. Code is generated once for each
   *     distinct list object, so the sources of a recursive type must come back to the same one.
   *     Fields of a wide record that have the very same source share their code too
   */
  record OfRecord(Getter struct, List<Field> fields) implements Source {}

  /** One field of a struct. */
  record Field(String name, Source source) {}

  /** An array. */
  record OfArray(Getter array, Size size, Source element) implements Source {}

  /**
   * A map.
   *
   * @param keys called with the map and index 0, gives what {@code key} gets each entry's key from
   * @param values the same for {@code value}
   */
  record OfMap(Getter map, Size size, Getter keys, Source key, Getter values, Source value)
      implements Source {}

  /** A value that knows its Avro type's name, and so which branch of a union is its own. */
  record Named(String fullName, Source value) implements Source {}

  /**
   * A value whose type or representation is known only when it is met; the first case that applies
   * gets it. A case that does not fit the schema fails only the values that use it.
   */
  record OneOf(List<Case> cases, Source otherwise) implements Source {}

  /** One possibility of a {@link OneOf}. */
  record Case(Test applies, Source source) {}

  /** Says why a value can never be written, as the last resort of a {@link OneOf}. */
  non-sealed interface Invalid extends Source {
    String reason(Object from, int index);
  }

  /** Asks something about a value. */
  interface Test {
    boolean test(Object from, int index);
  }

  /** Gets an object, which is null only for an {@link OfObject}. */
  interface Getter {
    /** For where {@code from} is already the object. */
    Getter SELF = (from, index) -> from;

    /** Generated code makes this call itself, so that each site sees one class of record. */
    Getter AVRO_FIELD = (from, index) -> ((IndexedRecord) from).get(index);

    @Nullable Object get(Object from, int index);
  }

  /** Counts an array's elements or a map's entries. */
  interface Size {
    int of(Object container);
  }
}
