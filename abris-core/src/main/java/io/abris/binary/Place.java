package io.abris.binary;

import io.abris.sink.Sink;

/** Where in the open struct or array a value goes. Write places as records, like sinks. */
public interface Place {
  /** How many structs and arrays enclose the one that this is in. */
  int depth();

  /** Stores a number, zero-extended, or a {@linkplain WordBuffer#reference reference}. */
  void set(WordBuffer buffer, int index, long bits);

  void setNull(WordBuffer buffer, int index);

  /** The sink that stores its value here as it is. */
  default Sink.OfLong bits() {
    return (into, index, bits) -> set((WordBuffer) into, index, bits);
  }

  /** The sink that stores null here. */
  default Sink.OfNull nulls() {
    return (into, index) -> setNull((WordBuffer) into, index);
  }

  /**
   * A struct's field at index 0, and at each further index the next field. Nothing checks that the
   * struct has so many.
   *
   * @param slot where its word is, in bytes from the struct's start
   * @param keptForNull the bytes that even a null reserves, for the engine to update it in place
   */
  record Field(int depth, int nullBit, int slot, int keptForNull) implements Place {
    /** The place that reaches this field when it is called with {@code index}. */
    public Field shiftedBack(int index) {
      return new Field(depth, nullBit - index, slot - Long.BYTES * index, keptForNull);
    }

    @Override
    public void set(WordBuffer buffer, int index, long bits) {
      buffer.putWord(buffer.start() + slot + (long) Long.BYTES * index, bits);
    }

    @Override
    public void setNull(WordBuffer buffer, int index) {
      buffer.setBit(buffer.start(), nullBit + index);
      set(
          buffer,
          index,
          keptForNull > 0 ? buffer.reference(buffer.appendZeros(keptForNull), 0) : 0);
    }
  }

  /**
   * An array's elements, each {@code width} bytes.
   *
   * @param countBytes the size of the array's count, and of each group of null bits after it
   */
  record Element(int depth, int countBytes, int width, boolean holdsReferences) implements Place {
    @Override
    public void set(WordBuffer buffer, int index, long bits) {
      buffer.put(buffer.elements() + (long) width * index, width, bits);
    }

    @Override
    public void setNull(WordBuffer buffer, int index) {
      buffer.setBit(buffer.start() + countBytes, index);
      set(buffer, index, 0);
    }
  }
}
