package io.abris.compile;

import io.abris.sink.ShortBytes;
import java.util.Arrays;

/** Puts the marks of a map's distinct keys in the order of the keys' bytes. */
final class KeySorter {
  private static final int MAX_RANKED = 16;

  private final Marks marks;
  private final long[] prefixes = new long[MAX_RANKED];
  private final long[] unsorted = new long[MAX_RANKED];

  KeySorter(Marks marks) {
    this.marks = marks;
  }

  void sort(int first, int count, byte[] bytes) {
    if (count > 1 && (count > MAX_RANKED || !rankByPrefix(first, count, bytes))) {
      sortByBytes(first, count, bytes);
    }
  }

  /** Counts the smaller keys of each, with no branch to mispredict. False if two start alike. */
  private boolean rankByPrefix(int first, int count, byte[] bytes) {
    for (int i = 0; i < count; i++) {
      int offset = marks.keyOffset(first, i);
      int length = marks.keyLength(first, i);
      int at = Math.min(offset, bytes.length - Long.BYTES);
      if (at < 0) {
        return false;
      }
      long word = Words.get(bytes, at) >>> (Byte.SIZE * (offset - at));
      prefixes[i] =
          Long.reverseBytes(word & ShortBytes.mask(Math.min(length, Long.BYTES), 0)) >>> 1;
      unsorted[i] = (long) offset << Integer.SIZE | length;
    }
    int taken = 0;
    for (int i = 0; i < count; i++) {
      int rank = 0;
      for (int j = 0; j < count; j++) {
        rank += (int) ((prefixes[j] - prefixes[i]) >>> 63);
      }
      taken |= 1 << rank;
      marks.setKey(first, rank, unsorted[i]);
    }
    if (Integer.bitCount(taken) == count) {
      return true;
    }
    for (int i = 0; i < count; i++) {
      marks.setKey(first, i, unsorted[i]);
    }
    return false;
  }

  private void sortByBytes(int first, int count, byte[] bytes) {
    int[][] keys = new int[count][];
    Arrays.setAll(keys, i -> new int[] {marks.keyOffset(first, i), marks.valueOffset(first, i)});
    Arrays.sort(keys, (a, b) -> Arrays.compareUnsigned(bytes, a[0], a[1], bytes, b[0], b[1]));
    for (int i = 0; i < count; i++) {
      marks.setKey(first, i, (long) keys[i][0] << Integer.SIZE | (keys[i][1] - keys[i][0]));
    }
  }
}
