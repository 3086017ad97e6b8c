package io.abris.benchmarks.kafka;

import io.abris.benchmarks.Shape;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Times one record, as Avro's reader made it, to a new framed message. */
public abstract class WritingBenchmark extends SerdeBenchmark {
  /**
   * A producer writes a record that it has just made. Thousands of them would not fit the
   * processor's cache, and both sides would mostly be timed waiting for memory.
   */
  private static final int RECORDS = 256;

  private final Sample[] samples = new Sample[RECORDS];

  private record Sample(Object value, String topic, AvroPeer peer) {}

  @Override
  void prepare() throws IOException {
    List<Shape.Message> messages = input.messages();
    for (int i = 0; i < samples.length; i++) {
      Shape.Message message = messages.get(i % messages.size());
      AvroPeer peer = peers[message.writer()];
      Object value = peer.deserialize(message.framed());
      String topic = Shape.topic(message.writer()).intern();
      if (!Arrays.equals(peer.serialize(value), serializer.serialize(topic, headers, value))) {
        throw new IllegalStateException("The two sides wrote different messages");
      }
      samples[i] = new Sample(value, topic, peer);
    }
  }

  @Benchmark
  public byte[] abris() {
    Sample sample = samples[input.nextIndex() % RECORDS];
    return serializer.serialize(sample.topic(), headers, sample.value());
  }

  @Benchmark
  public byte[] peer() throws IOException {
    Sample sample = samples[input.nextIndex() % RECORDS];
    return sample.peer().serialize(sample.value());
  }
}
