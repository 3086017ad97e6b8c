package io.abris.benchmarks.kafka;

import org.openjdk.jmh.annotations.Param;

/** Writes {@code GenericRecord}s. */
public class WriteGeneric extends WritingBenchmark {
  @Param({
    "click",
    "cdc",
    "order",
    "wide",
    "key",
    "long-text",
    "non-ascii",
    "numbers",
    "decimals",
    "1mb",
    "1500-fields",
    "20-schemas"
  })
  public String shape = "";

  @Override
  boolean specific() {
    return false;
  }
}
