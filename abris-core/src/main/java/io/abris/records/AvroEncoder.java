package io.abris.records;

import io.abris.cache.SharedCache;
import io.abris.compile.Buffer;
import io.abris.config.Engine;
import io.abris.config.ToAvroConfig;
import io.abris.config.WritePlanning;
import io.abris.datum.DatumShape;
import io.abris.encode.EncodingLoop;
import io.abris.schema.SchemaText;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericContainer;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/**
 * Encodes Avro's Java objects, with no engine: generic and specific records, their logical types
 * converted or not, and primitives. It is safe to share between threads.
 *
 * <p>Each value is written with its own schema, which is looked up in the subject or, if asked,
 * registered there. If the configuration names a schema, values are matched to that one by field
 * name. Every method gives null, a tombstone, for null, and throws:
 *
 * <ul>
 *   <li>{@link io.abris.UnwritableValueException} if the value does not fit its schema;
 *   <li>{@link IllegalArgumentException} if its schema is not registered, or fits no named one;
 *   <li>{@link io.abris.RegistryException} if the registry fails or refuses the schema.
 * </ul>
 */
public final class AvroEncoder {
  private static final Engine ENGINE = Engine.withOptions(DatumLayouts.OPTIONS);
  private static final int MAX_RECENT = 256;
  private static final Map<Class<?>, Schema.Type> PRIMITIVES =
      Map.of(
          Boolean.class, Schema.Type.BOOLEAN,
          Integer.class, Schema.Type.INT,
          Long.class, Schema.Type.LONG,
          Float.class, Schema.Type.FLOAT,
          Double.class, Schema.Type.DOUBLE,
          CharSequence.class, Schema.Type.STRING,
          byte[].class, Schema.Type.BYTES,
          ByteBuffer.class, Schema.Type.BYTES);

  private final WritePlanning planning;
  private final SharedCache<Route, EncodingLoop> routes = SharedCache.ofSize(4096);
  private final ThreadLocal<Worker> workers = ThreadLocal.withInitial(Worker::new);

  private AvroEncoder(WritePlanning planning) {
    this.planning = planning;
  }

  /** Checks the options. The registry is first asked when a value needs it. */
  public static AvroEncoder of(ToAvroConfig config) {
    return of(config.prepare(ENGINE));
  }

  /** For adapters that have options of their own. */
  public static AvroEncoder of(WritePlanning planning) {
    return new AvroEncoder(planning);
  }

  /** Encodes a value for the configured subject or topic. */
  public byte @Nullable [] encode(@Nullable Object value) {
    return encode(null, value, null);
  }

  /** Encodes a value for a topic, which names the subject unless the configuration does. */
  public byte @Nullable [] encode(@Nullable String topic, @Nullable Object value) {
    return encode(topic, value, null);
  }

  /**
   * As {@link #encode(String, Object)}, for a wire format that may use headers.
   *
   * @param headers takes those to send with the message; null if none can be sent
   */
  public byte @Nullable [] encode(
      @Nullable String topic,
      @Nullable Object value,
      @Nullable BiConsumer<String, byte[]> headers) {
    if (value == null) {
      return null;
    }
    Object type = typeOf(value);
    Worker worker = workers.get();
    Recent recent = worker.last;
    if (recent == null || !recent.call().is(topic, type, headers != null)) {
      recent = switchTo(new Call(topic, type, headers != null), value, worker);
    }
    byte[] message = recent.loop().encode(value);
    if (headers != null && !recent.loop().headers().isEmpty()) {
      recent.loop().headers().forEach((name, bytes) -> headers.accept(name, bytes.clone()));
    }
    return message;
  }

  /** The usual classes come first, since a test for an interface that fails is slow. */
  private static Object typeOf(Object value) {
    if (value instanceof GenericData.Record generic) {
      return generic.getSchema();
    }
    if (value instanceof String
        || value instanceof Long
        || value instanceof Integer
        || value instanceof byte[]) {
      return value.getClass();
    }
    return value instanceof GenericContainer own ? own.getSchema() : value.getClass();
  }

  private Recent switchTo(Call call, Object value, Worker worker) {
    Recent recent = worker.recent.get(call);
    if (recent == null) {
      SchemaText schema =
          call.type() instanceof Schema own
              ? SchemaText.of(own)
              : planning.namedSchema(call.topic()).orElseGet(() -> primitiveSchema(value));
      DatumShape shape = DatumShape.of(schema, value);
      EncodingLoop shared =
          routes.get(
              new Route(call.topic(), shape, call.headers()),
              () ->
                  new EncodingLoop(
                      planning.forSchema(call.topic(), schema, shape), shape, call.headers()));
      recent = new Recent(call, shared.fork(worker.buffer));
      if (worker.recent.size() == MAX_RECENT) {
        worker.recent.clear();
      }
      worker.recent.put(call, recent);
    }
    worker.last = recent;
    return recent;
  }

  private static SchemaText primitiveSchema(Object value) {
    return PRIMITIVES.entrySet().stream()
        .filter(primitive -> primitive.getKey().isInstance(value))
        .map(primitive -> SchemaText.of(Schema.create(primitive.getValue())))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "A "
                        + value.getClass().getName()
                        + " has no Avro schema of its own: use a record or a primitive, or set"
                        + " writer.schema"));
  }

  private record Route(@Nullable String topic, DatumShape shape, boolean headers) {}

  /** What picks a route, where {@code type} is a schema or a class, compared by identity. */
  private record Call(@Nullable String topic, Object type, boolean headers) {
    boolean is(@Nullable String otherTopic, Object otherType, boolean otherHeaders) {
      return type == otherType && headers == otherHeaders && Objects.equals(topic, otherTopic);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Call call && is(call.topic, call.type, call.headers);
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(type) + Objects.hashCode(topic);
    }
  }

  private record Recent(Call call, EncodingLoop loop) {}

  private static final class Worker {
    final Buffer buffer = new Buffer();
    final Map<Call, Recent> recent = new HashMap<>();
    @Nullable Recent last;
  }
}
