package io.abris.benchmarks.spark;

import io.abris.benchmarks.Shapes;
import io.abris.spark.catalyst.DecodeFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.StructsToJson;
import org.openjdk.jmh.annotations.Param;

/** {@code abris_to_json} beside {@code to_json(from_avro(...))}. */
public class ToJson extends DecodingBenchmark {
  @Param({
    "click",
    "cdc",
    "order",
    "wide",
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
  DecodingPair pair() {
    return new DecodingPair(
        Shapes.named(shape), DecodeFunction.TO_JSON, "FAILFAST", ToJson::toJson);
  }

  /** In Spark 4 the function only stands for another expression. */
  private static Expression toJson(Expression value) {
    Object json = new StructsToJson(value).withTimeZone("UTC");
    return json instanceof RuntimeReplaceable stub ? stub.replacement() : (Expression) json;
  }
}
