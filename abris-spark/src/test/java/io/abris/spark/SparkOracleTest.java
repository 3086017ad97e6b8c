package io.abris.spark;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.assertj.core.api.Assertions.assertThat;

import io.abris.config.AbrisConfig;
import io.abris.spark.catalyst.Decode;
import io.abris.spark.catalyst.DecodeFunction;
import io.abris.spark.catalyst.Scala;
import io.abris.testing.Avro;
import io.abris.testing.Evolution;
import io.abris.testing.RandomSchemas;
import io.abris.testing.RandomValues;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.avro.Schema;
import org.apache.spark.sql.avro.AvroDataToCatalyst;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;
import scala.collection.immutable.Map$;

/** Our rows against those of Spark's own {@code from_avro} and row writer, byte for byte. */
class SparkOracleTest {
  private static final Expression MESSAGE = new BoundReference(0, BinaryType, true);

  @Property(tries = 150, seed = "3", shrinking = ShrinkingMode.OFF)
  void writesTheSameBytesAsSpark(@ForAll long seed) {
    Random random = new Random(seed);
    Schema any = new RandomSchemas(random, false).any();
    // Spark's function cannot read a union at the top.
    Schema writer = any.isUnion() ? Schema.createArray(any) : any;
    Schema reader = random.nextInt(4) == 0 ? writer : Evolution.evolve(writer, random);
    Expression ours =
        Decode.plan(
            DecodeFunction.FROM_AVRO,
            AbrisConfig.fromSimpleAvro().withWriterSchema(writer).withReaderSchema(reader),
            List.of(MESSAGE));
    Expression theirs = sparksOwn(writer, reader);
    assertThat(ours.dataType()).isEqualTo(theirs.dataType());

    UnsafeProjection sparksWriter =
        GenerateUnsafeProjection.generate(
            Scala.seq(List.of(new BoundReference(0, theirs.dataType(), true))), false);
    UnsafeProjection generated = GenerateUnsafeProjection.generate(Scala.seq(List.of(ours)), false);
    UnsafeProjection interpreted =
        InterpretedUnsafeProjection.createProjection(Scala.seq(List.of(ours)));
    for (int i = 0; i < 6; i++) {
      Object value = RandomValues.varied(random).next(writer);
      InternalRow message = row(Avro.encode(writer, value));
      // A used reader refills its last record, where a fixed keeps its type if the sizes agree.
      Object expected = sortMaps(sparksOwn(writer, reader).eval(message), theirs.dataType());
      byte[] bytes = sparksWriter.apply(row(expected)).getBytes();
      assertThat(generated.apply(message).getBytes())
          .as("%s as %s", writer, reader)
          .isEqualTo(bytes);
      assertThat(interpreted.apply(message).getBytes()).isEqualTo(bytes);
      assertThat(generated.apply(row(Avro.encodeInBlocks(writer, value))).getBytes())
          .isEqualTo(bytes);
    }
  }

  private static Expression sparksOwn(Schema writer, Schema reader) {
    scala.collection.immutable.Map<String, String> options = Map$.MODULE$.empty();
    Map<String, String> given =
        Map.of("avroSchema", json(reader), "datetimeRebaseMode", "CORRECTED");
    for (Map.Entry<String, String> option : given.entrySet()) {
      options = options.$plus(new Tuple2<>(option.getKey(), option.getValue()));
    }
    return new AvroDataToCatalyst(MESSAGE, json(writer), options);
  }

  /**
   * Spark 4.3 gives a time of day a type that it has switched off by default; we keep the number.
   */
  private static String json(Schema schema) {
    return schema.toString().replace("time-micros", "unknown");
  }

  /** Spark gives a map's entries in a HashMap's order; we keep the message's, which is sorted. */
  private static Object sortMaps(Object value, DataType type) {
    if (value instanceof InternalRow row && type instanceof StructType struct) {
      Object[] fields = new Object[struct.size()];
      Arrays.setAll(
          fields,
          i -> sortMaps(row.get(i, struct.apply(i).dataType()), struct.apply(i).dataType()));
      return new GenericInternalRow(fields);
    } else if (value instanceof ArrayData items && type instanceof ArrayType array) {
      return new GenericArrayData(
          Arrays.stream(items.toObjectArray(array.elementType()))
              .map(item -> sortMaps(item, array.elementType()))
              .toArray());
    } else if (value instanceof MapData entries && type instanceof MapType map) {
      Map<Object, Object> sorted = new TreeMap<>(Comparator.comparing(Object::toString));
      for (int i = 0; i < entries.numElements(); i++) {
        sorted.put(
            entries.keyArray().getUTF8String(i),
            sortMaps(entries.valueArray().get(i, map.valueType()), map.valueType()));
      }
      return new ArrayBasedMapData(
          new GenericArrayData(sorted.keySet().toArray()),
          new GenericArrayData(sorted.values().toArray()));
    }
    return value;
  }

  private static InternalRow row(Object field) {
    return new GenericInternalRow(new Object[] {field});
  }
}
