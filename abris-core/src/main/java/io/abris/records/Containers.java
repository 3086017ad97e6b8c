package io.abris.records;

import com.google.common.collect.Maps;
import io.abris.sink.Sink;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** The sinks for Avro's records, arrays and maps. */
final class Containers {
  @SuppressWarnings("unchecked")
  static final Slot ELEMENT =
      (into, index, value) -> ((GenericData.Array<@Nullable Object>) into).add(value);

  static final Slot KEY = (into, index, key) -> ((Entries) into).keys[index] = key;

  static final Slot VALUE =
      (into, index, value) -> {
        Entries entries = (Entries) into;
        entries.map.put(entries.keys[index], value);
      };

  private Containers() {}

  record RecordSink(Slot slot, Supplier<IndexedRecord> factory, List<Sink> fields)
      implements Sink.OfRecord {
    @Override
    public Object open(Object into, int index) {
      return factory.get();
    }

    @Override
    public void close(Object into, int index, Object struct) {
      slot.set(into, index, struct);
    }
  }

  record ArraySink(Slot slot, Schema schema, Sink element) implements Sink.OfArray {
    @Override
    public Object open(Object into, int index, int size) {
      return new GenericData.Array<>(size, schema);
    }

    @Override
    public Object grow(Object array, int size) {
      return array;
    }

    @Override
    public void close(Object into, int index, Object array) {
      slot.set(into, index, array);
    }
  }

  record MapSink(Slot slot, OfString key, Sink value) implements Sink.OfMap {
    @Override
    public Object open(Object into, int index, int size) {
      return new Entries(size);
    }

    @Override
    public Object openValues(Object keys, int size) {
      return keys;
    }

    @Override
    public void close(Object into, int index, Object values) {
      slot.set(into, index, ((Entries) values).map);
    }
  }

  private static final class Entries {
    final @Nullable Object[] keys;
    final Map<@Nullable Object, @Nullable Object> map;

    Entries(int size) {
      keys = new Object[size];
      map = Maps.newHashMapWithExpectedSize(size);
    }
  }
}
