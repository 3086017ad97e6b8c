package io.abris.benchmarks.kafka;

import io.abris.benchmarks.Shape;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;

/** Times one framed message to a new record. */
public abstract class ReadingBenchmark extends SerdeBenchmark {

  @Override
  void prepare() throws IOException {
    for (Shape.Message message : input.messages().subList(0, peers.length)) {
      Object theirs = peers[message.writer()].deserialize(message.framed());
      if (!theirs.equals(deserializer.deserialize(TOPIC, headers, message.framed()))) {
        throw new IllegalStateException("The two sides read different records");
      }
    }
  }

  @Benchmark
  public Object abris() {
    return deserializer.deserialize(TOPIC, headers, input.next().framed());
  }

  @Benchmark
  public Object peer() throws IOException {
    Shape.Message message = input.next();
    return peers[message.writer()].deserialize(message.framed());
  }
}
