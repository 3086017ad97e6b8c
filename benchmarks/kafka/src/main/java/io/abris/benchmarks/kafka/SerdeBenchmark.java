package io.abris.benchmarks.kafka;

import io.abris.benchmarks.Shape;
import io.abris.benchmarks.Shapes;
import io.abris.kafka.AbrisSerde;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Our serde, called as a Kafka client calls it, and its peer, over one workload's messages. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls setUp.
public abstract class SerdeBenchmark {
  static final String TOPIC = Shape.topic(0);

  final Headers headers = new RecordHeaders();
  Shape input;
  Serializer<Object> serializer;
  Deserializer<Object> deserializer;

  /** One for each of the writers. */
  AvroPeer[] peers;

  /** Whether the records are generated classes. */
  abstract boolean specific();

  /** Prepares the inputs, and fails unless both sides agree on them. */
  abstract void prepare() throws IOException;

  @Setup
  public void setUp(BenchmarkParams params) throws IOException {
    input = Shapes.named(params.getParam("shape"));
    Map<String, Object> options = new HashMap<>();
    options.put("schema.registry.url", input.registry().url());
    options.put("specific.avro.reader", specific());
    List<Shape.Writer> writers = input.writers();
    if (writers.stream().anyMatch(w -> !w.schema().equals(input.readers().get(w.reader())))) {
      options.putAll(input.readOptions(0));
    }
    AbrisSerde<Object> serde = new AbrisSerde<>();
    serde.configure(options, false);
    serializer = serde.serializer();
    deserializer = serde.deserializer();
    peers = new AvroPeer[writers.size()];
    for (int i = 0; i < peers.length; i++) {
      Shape.Writer writer = writers.get(i);
      peers[i] =
          new AvroPeer(i + 1, writer.schema(), input.readers().get(writer.reader()), specific());
    }
    prepare();
    Shapes.settle();
  }
}
