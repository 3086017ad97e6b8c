package io.abris.compile;

import static io.abris.testing.Avro.BASE;
import static io.abris.testing.Avro.GOOD;
import static io.abris.testing.Avro.hex;
import static io.abris.testing.Avro.many;
import static io.abris.testing.Avro.named;
import static io.abris.testing.Avro.record;

import com.sun.management.ThreadMXBean;
import io.abris.records.AvroDecoder;
import io.abris.records.Decoders;
import io.abris.testing.Avro;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Prints the table of docs/limits.md. It runs only when named: {@code -Dtest=ScalingReport}. */
class ScalingReport {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Makes each schema a new one to the caches. */
  private int serial;

  @Test
  void printsTheCostAtTenTimesTheSize() {
    firstMessage(
        "optional fields", 1000, n -> record(many(n, i -> "f" + i + ":['null','string']")), n -> n);
    firstMessage(
        "record types",
        300,
        n -> record(many(n, i -> "f" + i + ":" + named("T" + i, "a:'int','default':0"))),
        n -> n);
    firstMessage(
        "union branches",
        300,
        n -> "[" + String.join(",", many(n, i -> named("T" + i, "a:'int'"))) + "]",
        n -> 2);
    firstMessage(
        "enum symbols",
        10_000,
        n ->
            "{'type':'enum','name':'E','symbols':["
                + String.join(",", many(n, i -> "'S" + i + "'"))
                + "]}",
        n -> 1);
    String items = "{'type':'array','items':" + BASE + "}";
    message("array items, a block each", 10_000, items, n -> hex(("02" + GOOD).repeat(n) + "00"));
    String map = "{'type':'map','values':'int'}";
    message(
        "map entries",
        10_000,
        map,
        n ->
            Avro.encode(
                Avro.parse(map),
                IntStream.range(0, n).boxed().collect(Collectors.toMap(i -> "key" + i, i -> i))));
    message(
        "string bytes",
        100_000,
        "'string'",
        n -> Avro.encode(Avro.parse("'string'"), "é".repeat(n / 2)));
    message(
        "recursion levels",
        50,
        named("Node", "next:['null','Node']"),
        n -> hex("02".repeat(n) + "00"));
  }

  private void firstMessage(
      String what, int usual, IntFunction<String> type, IntUnaryOperator zeros) {
    report(
        "parse and compile: " + what,
        usual,
        8,
        n -> {
          String json = type.apply(n);
          return () -> {
            String schema = named("Top" + serial++, "v:" + json);
            Decoders.of(schema, schema).decode(new byte[zeros.applyAsInt(n)]);
          };
        });
  }

  private static void message(String what, int usual, String schema, IntFunction<byte[]> body) {
    AvroDecoder<Object> decoder = Decoders.of(schema, schema);
    report(
        "decode: " + what,
        usual,
        200,
        n -> {
          byte[] message = body.apply(n);
          return () -> decoder.decode(message);
        });
  }

  private static void report(String what, int usual, int runs, IntFunction<Runnable> work) {
    Cost large = Cost.least(runs, work.apply(10 * usual));
    Cost small = Cost.least(runs, work.apply(usual));
    System.out.printf(
        Locale.ROOT,
        "| %s | %,d | %.3f ms | %.1fx | %,d KB | %.1fx |%n",
        what,
        usual,
        small.nanos / 1e6,
        (double) large.nanos / small.nanos,
        small.bytes >> 10,
        (double) large.bytes / small.bytes);
  }

  private record Cost(long nanos, long bytes) {
    static Cost least(int runs, Runnable work) {
      long nanos = Long.MAX_VALUE;
      long bytes = Long.MAX_VALUE;
      for (int run = 0; run < runs; run++) {
        long allocated = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        work.run();
        nanos = Math.min(nanos, System.nanoTime() - start);
        bytes = Math.min(bytes, THREADS.getCurrentThreadAllocatedBytes() - allocated);
      }
      return new Cost(nanos, bytes);
    }
  }
}
