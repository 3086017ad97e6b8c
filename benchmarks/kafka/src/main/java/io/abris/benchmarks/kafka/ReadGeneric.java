package io.abris.benchmarks.kafka;

import org.openjdk.jmh.annotations.Param;

/** Reads {@code GenericRecord}s. */
public class ReadGeneric extends ReadingBenchmark {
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
    "evolved",
    "50-versions",
    "20-schemas"
  })
  public String shape = "";

  @Override
  boolean specific() {
    return false;
  }
}
