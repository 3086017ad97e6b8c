package io.abris.compile;

import io.abris.sink.ShortBytes;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A stack of places in the message to come back to: fields that the writer put too early, and the
 * keys of maps, each as an offset and a length. Nested values stack theirs on top.
 */
final class Marks {
  private static final int MIN_TABLE = 256;
  private static final int STAMPS = 2048;
  private static final int[] NONE = {};

  /** Random, so that no choice of keys makes them collide. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private int[] marks = NONE;
  private int size;

  /** Open addressing over one map's keys: the mark of a key plus one, or 0. */
  private int[] table = NONE;

  /**
   * For each hash, the {@link #stamp} of the last map with such a key. Nearly always this shows
   * that a map's keys are distinct, with nothing to clear or compare. A stale stamp only costs
   * time.
   */
  private final byte[] stamps = new byte[STAMPS];

  private final KeySorter sorter = new KeySorter(this);

  private byte stamp;
  private boolean mayRepeat;

  void clear() {
    size = 0;
  }

  /** Adds {@code count} marks, and returns the first. */
  int reserve(int count) {
    int first = size;
    size = first + count;
    if (size > marks.length) {
      marks = Arrays.copyOf(marks, Math.max(32, 2 * size));
    }
    return first;
  }

  /** Removes {@code first} and all above it. */
  void release(int first) {
    size = first;
  }

  void set(int mark, int position) {
    marks[mark] = position;
  }

  int get(int mark) {
    return marks[mark];
  }

  /** Starts on a map's keys, and returns the first one's mark. */
  int startKeys() {
    stamp++;
    mayRepeat = false;
    return size;
  }

  void addKey(byte[] bytes, int offset, int length) {
    int mark = reserve(2);
    marks[mark] = offset;
    marks[mark + 1] = length;
    if (!ShortBytes.fits(bytes, offset, length)) {
      mayRepeat = true;
      return;
    }
    int slot = hashShort(length, bytes, offset, length) & (STAMPS - 1);
    mayRepeat |= stamps[slot] == stamp;
    stamps[slot] = stamp;
  }

  int keyOffset(int first, int entry) {
    return marks[first + 2 * entry];
  }

  int keyLength(int first, int entry) {
    return marks[first + 2 * entry + 1];
  }

  int valueOffset(int first, int entry) {
    return keyOffset(first, entry) + keyLength(first, entry);
  }

  /** Of equal keys from mark {@code first} up, keeps the last; returns how many keys remain. */
  int keepLastOfEachKey(int first, byte[] bytes) {
    int count = (size - first) / 2;
    return count > 1 && mayRepeat ? removeRepeats(first, count, bytes) : count;
  }

  /** Puts the distinct keys from mark {@code first} up in the order of their bytes. */
  void sortKeys(int first, byte[] bytes) {
    sorter.sort(first, (size - first) / 2, bytes);
  }

  void setKey(int first, int entry, long offsetAndLength) {
    marks[first + 2 * entry] = (int) (offsetAndLength >>> Integer.SIZE);
    marks[first + 2 * entry + 1] = (int) offsetAndLength;
  }

  private int removeRepeats(int first, int count, byte[] bytes) {
    int capacity = Math.max(MIN_TABLE, Integer.highestOneBit(count) << 2);
    if (table.length < capacity) {
      table = new int[capacity];
    }
    Arrays.fill(table, 0, capacity, 0);
    int kept = first;
    for (int mark = first; mark < size; mark += 2) {
      int offset = marks[mark];
      int length = marks[mark + 1];
      int slot = hash(bytes, offset, length) & (capacity - 1);
      while (table[slot] != 0 && !isKey(table[slot] - 1, bytes, offset, length)) {
        slot = (slot + 1) & (capacity - 1);
      }
      if (table[slot] == 0) {
        table[slot] = kept + 1;
        kept += 2;
      }
      marks[table[slot] - 1] = offset;
      marks[table[slot]] = length;
    }
    size = kept;
    return (kept - first) / 2;
  }

  private boolean isKey(int mark, byte[] bytes, int offset, int length) {
    int start = marks[mark];
    return Arrays.equals(bytes, start, start + marks[mark + 1], bytes, offset, offset + length);
  }

  private static int hash(byte[] bytes, int offset, int length) {
    long hash = length;
    int at = offset;
    int left = length;
    for (; left > ShortBytes.MAX_LENGTH; at += Long.BYTES, left -= Long.BYTES) {
      hash = mix(hash, Words.get(bytes, at));
    }
    if (at > bytes.length - ShortBytes.MAX_LENGTH) {
      return hashShort(hash, Arrays.copyOfRange(bytes, at, at + ShortBytes.MAX_LENGTH), 0, left);
    }
    return hashShort(hash, bytes, at, left);
  }

  private static int hashShort(long hash, byte[] bytes, int at, int length) {
    long front =
        mix(hash ^ ShortBytes.word(bytes, at, length, 0), ShortBytes.word(bytes, at, length, 1));
    long back = mix(ShortBytes.word(bytes, at, length, 2), ShortBytes.word(bytes, at, length, 3));
    return (int) mix(front, back);
  }

  /** Folds the 128-bit product, so that every input bit reaches every output bit. */
  private static long mix(long first, long second) {
    long a = first ^ SEED;
    long b = second ^ Long.rotateLeft(SEED, 29);
    return (a * b) ^ Math.multiplyHigh(a, b);
  }
}
