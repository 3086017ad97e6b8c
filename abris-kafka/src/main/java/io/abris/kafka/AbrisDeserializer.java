package io.abris.kafka;

import io.abris.BadMessageException;
import io.abris.MessageHeaders;
import io.abris.config.AbrisConfig;
import io.abris.config.FromAvroConfig;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads Avro messages in a Kafka consumer, under the properties of Confluent's or Apicurio's
 * deserializer. It is safe to share between threads.
 *
 * <p>It throws a {@link SerializationException} only for a message that is itself bad. Any other
 * failure, such as a registry that is down, is a plain {@link KafkaException}: that message may be
 * sound, and must be tried again and not skipped.
 *
 * @param <T> what the messages hold: a generic or generated record, a {@code String}, a {@code
 *     byte[]}, a number and so on. It is not checked
 */
public final class AbrisDeserializer<T> implements Deserializer<T> {
  private final boolean takesProperties;
  private volatile @Nullable TopicDecoders decoders;

  /** One that is yet to be configured, as Kafka makes it. */
  public AbrisDeserializer() {
    takesProperties = true;
  }

  /**
   * One that is ready for use, for ports that properties cannot name, such as a lambda. For keys,
   * set the option {@code key}.
   */
  public AbrisDeserializer(FromAvroConfig config) {
    takesProperties = false;
    decoders = new TopicDecoders(config);
  }

  /**
   * Checks the properties, and makes no request. Does nothing if the constructor had a
   * configuration, since frameworks call it regardless.
   */
  @Override
  public synchronized void configure(Map<String, ?> properties, boolean isKey) {
    if (!takesProperties) {
      return;
    }
    TopicDecoders earlier = decoders;
    try {
      decoders =
          new TopicDecoders(AbrisConfig.fromOptions(SerdeProperties.options(properties, isKey)));
    } catch (IllegalArgumentException e) {
      throw SerdeProperties.refused(e);
    }
    if (earlier != null) {
      earlier.close();
    }
  }

  @Override
  public @Nullable T deserialize(@Nullable String topic, byte @Nullable [] message) {
    return decode(topic, MessageHeaders.NONE, message);
  }

  @Override
  public @Nullable T deserialize(
      @Nullable String topic, @Nullable Headers headers, byte @Nullable [] message) {
    // With no headers at all, the core can tell by its prefix that a message is like the last.
    return headers == null || !headers.iterator().hasNext()
        ? decode(topic, MessageHeaders.NONE, message)
        : decode(topic, new KafkaHeaders(headers), message);
  }

  /** Closes the handler. */
  @Override
  public void close() {
    TopicDecoders current = decoders;
    if (current != null) {
      current.close();
    }
  }

  @SuppressWarnings("unchecked") // As with any Deserializer that Kafka makes from a class name.
  private @Nullable T decode(
      @Nullable String topic, MessageHeaders headers, byte @Nullable [] message) {
    if (message == null) {
      return null;
    }
    TopicDecoders current = decoders;
    if (current == null) {
      throw new IllegalStateException("Call configure before using this deserializer");
    }
    try {
      return (T) plainJava(current.forTopic(topic).decode(message, headers));
    } catch (BadMessageException e) {
      throw new SerializationException("Bad message in topic " + topic + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new KafkaException(
          "Do not skip this message of topic " + topic + ", which was not read: " + e.getMessage(),
          e);
    }
  }

  /** A message that is just bytes has Java's own type, as with Confluent's client. */
  private static @Nullable Object plainJava(@Nullable Object value) {
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(bytes);
      return bytes;
    }
    return value;
  }
}
