package io.abris.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores the values of one place in the reader's schema. An adapter describes its engine's rows as
 * a tree of sinks that mirrors that schema; the compiler binds each sink as a constant and calls it
 * with values that are already checked and resolved.
 *
 * <p>Every call says where the value goes: {@code into} is what the enclosing sink's {@code open}
 * returned, or the {@link Output} at the top, and {@code index} is the position in it. Fields
 * arrive once each in the reader's order, whatever the writer's was. A bad message stops the calls
 * anywhere, with nothing closed.
 *
 * <p>Sinks are shared by all threads, so state belongs in {@code into}. Write them as lambdas or
 * records: the JIT treats what those hold as constants, and inlines through it.
 *
 * <table>
 *   <caption>Which sink serves which type</caption>
 *   <tr><td>null, boolean, int, long, float, double</td><td>the sink of that name</td></tr>
 *   <tr><td>date, time, timestamp</td><td>as the underlying type, in the reader's unit</td></tr>
 *   <tr><td>string</td><td>{@link OfString}</td></tr>
 *   <tr><td>bytes, fixed</td><td>{@link OfBytes}</td></tr>
 *   <tr><td>enum</td><td>{@link OfInt} for the reader's ordinal, or {@link OfString}</td></tr>
 *   <tr><td>decimal, at the reader's scale</td><td>{@link OfLong} for the unscaled value up to 18
 *       digits, {@link OfBytes} for its two's complement, or {@link OfString} for its text</td></tr>
 *   <tr><td>record, array, map, union</td><td>the sink of that name</td></tr>
 * </table>
 */
public sealed interface Sink {

  /** Stores null. */
  non-sealed interface OfNull extends Sink {
    void put(Object into, int index);
  }

  /** Stores a boolean. */
  non-sealed interface OfBoolean extends Sink {
    void put(Object into, int index, boolean value);
  }

  /** Stores an int. */
  non-sealed interface OfInt extends Sink {
    void put(Object into, int index, int value);
  }

  /** Stores a long. */
  non-sealed interface OfLong extends Sink {
    void put(Object into, int index, long value);
  }

  /** Stores a float. */
  non-sealed interface OfFloat extends Sink {
    void put(Object into, int index, float value);
  }

  /** Stores a double. */
  non-sealed interface OfDouble extends Sink {
    void put(Object into, int index, double value);
  }

  /** Stores a copy of some bytes; {@code source} is reused for the next message. */
  non-sealed interface OfBytes extends Sink {
    void put(Object into, int index, byte[] source, int offset, int length);
  }

  /** Stores a copy of valid UTF-8; {@code source} is reused for the next message. */
  non-sealed interface OfString extends Sink {
    void put(Object into, int index, byte[] source, int offset, int length);

    /** A sink that stores the symbol at an ordinal. Override it to prepare each symbol once. */
    default OfInt forSymbols(List<String> symbols) {
      String padding = " ".repeat(ShortBytes.MAX_LENGTH);
      byte[][] padded =
          symbols.stream().map(s -> (s + padding).getBytes(UTF_8)).toArray(byte[][]::new);
      return (into, index, ordinal) ->
          put(into, index, padded[ordinal], 0, padded[ordinal].length - ShortBytes.MAX_LENGTH);
    }
  }

  /** Makes a struct, and stores it once its fields are in. */
  interface Struct {
    Object open(Object into, int index);

    void close(Object into, int index, Object struct);
  }

  /** Stores a record. */
  non-sealed interface OfRecord extends Sink, Struct {
    /**
     * A sink for each of the reader's fields. Code is generated once for each distinct list object,
     * so the sinks of a recursive schema must come back to the same one. Fields of a wide record
     * that have the very same sink share their code too.
     */
    List<Sink> fields();
  }

  /** Stores an array. Its size has been checked against the message, and is safe to allocate. */
  non-sealed interface OfArray extends Sink {
    Sink element();

    Object open(Object into, int index, int size);

    /**
     * Called at most once, if the array turns out to have more than one block: the elements so far
     * fill it, and {@code size} is its final size. Returns the array to go on with.
     */
    Object grow(Object array, int size);

    void close(Object into, int index, Object array);
  }

  /** Stores a map: first all of its keys, which are distinct, then its values in that order. */
  non-sealed interface OfMap extends Sink {
    OfString key();

    Sink value();

    /** Whether keys must come in the order of their bytes, and not in the message's. */
    default boolean sortsKeys() {
      return false;
    }

    /** Returns what the keys go into. */
    Object open(Object into, int index, int size);

    /** Returns what the values go into. */
    Object openValues(Object keys, int size);

    void close(Object into, int index, Object values);
  }

  /** A sink for each branch of the reader's union. Each gets the union's own place. */
  record OfUnion(List<Sink> branches) implements Sink {}

  /** Stores a value as field {@code index} of a struct of its own, as for a union's member. */
  record Member(Struct struct, int index, Sink sink) implements Sink {}

  /** An int or long that {@code engineType} holds only in part. Any other value is CORRUPT. */
  record Bounded(long min, long max, String engineType, Sink sink) implements Sink {}

  /** A place that the engine's type does not have. A message that uses it is INCOMPATIBLE. */
  record Refuse(String reason) implements Sink {}

  /**
   * Checks a value and stores nothing.
   *
   * @param sink what would have stored it. It is never called, but its bounds and refusals apply,
   *     so that the same messages are bad whichever columns a query selects
   */
  record Discard(@Nullable Sink sink) implements Sink {}
}
