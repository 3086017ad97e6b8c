package io.abris.benchmarks;

import io.abris.registry.InMemoryRegistry;
import io.abris.testing.Avro;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark input: messages, and the schemas that write and read them. Most shapes have one of
 * each. Not thread-safe.
 */
public final class Shape {
  private final List<Schema> readers;
  private final List<Writer> writers;
  private final Message[] messages;
  private final InMemoryRegistry registry = InMemoryRegistry.create();
  private int position;

  /** A writer's schema, and the index of the reader's schema for its messages. */
  public record Writer(Schema schema, int reader) {}

  /**
   * One message, with the indexes of its schemas.
   *
   * @param framed behind Confluent's prefix, with the writer's index plus one as its id
   * @param body bare, for a peer that knows no framing
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Message(int writer, int reader, byte[] framed, byte[] body) {}

  /** The writers take turns at {@code count} messages, which must be a power of two. */
  Shape(
      List<Schema> readers,
      List<Writer> writers,
      int count,
      Function<Schema, @Nullable Object> values) {
    this.readers = readers;
    this.writers = writers;
    for (int i = 0; i < writers.size(); i++) {
      registry.register(subject(i), writers.get(i).schema(), i + 1L);
    }
    messages =
        IntStream.range(0, count)
            .mapToObj(
                i -> {
                  int index = i % writers.size();
                  Writer writer = writers.get(index);
                  byte[] body = Avro.encode(writer.schema(), values.apply(writer.schema()));
                  return new Message(index, writer.reader(), Avro.frame(index + 1, body), body);
                })
            .toArray(Message[]::new);
  }

  /** The subject that holds a writer's schema. */
  public static String subject(int writer) {
    return topic(writer) + "-value";
  }

  /** The topic of that subject. */
  public static String topic(int writer) {
    return "topic" + writer;
  }

  public List<Schema> readers() {
    return readers;
  }

  public List<Writer> writers() {
    return writers;
  }

  public List<Message> messages() {
    return List.of(messages);
  }

  /** The registry that holds the writers' schemas. */
  public InMemoryRegistry registry() {
    return registry;
  }

  /** The options that read the framed messages as one of the readers. */
  public Map<String, String> readOptions(int reader) {
    return Map.of(
        "schema.registry.url", registry.url(), "reader.schema", readers.get(reader).toString());
  }

  /** The index of the next message, round and round. */
  public int nextIndex() {
    position = (position + 1) & (messages.length - 1);
    return position;
  }

  /** The next message, round and round. */
  public Message next() {
    return messages[nextIndex()];
  }
}
