package io.abris.benchmarks;

import static io.abris.testing.Avro.decimal;
import static io.abris.testing.Avro.record;

import io.abris.benchmarks.Shape.Writer;
import io.abris.testing.Avro;
import io.abris.testing.RandomSchemas;
import io.abris.testing.RandomValues;
import io.abris.testing.Workloads;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** The benchmark inputs by name: the four workloads, and shapes unlike them. All are seeded. */
public final class Shapes {
  private static final int USUAL_COUNT = 8192;
  private static final String LETTERS = "aeiou tnrs äöé żółć кошка 東京都 ";

  private final Random random = new Random(1);

  private Shapes() {}

  public static Shape named(String name) {
    return new Shapes().make(name);
  }

  /**
   * Packs the inputs in the order in which they were made; call it last in a set-up. A young
   * collection would scatter them, and then either side would mostly wait for memory, which it does
   * not when it reads a batch.
   */
  public static void settle() {
    System.gc();
  }

  private Shape make(String name) {
    return switch (name) {
      case "key" -> typical(Avro.parse("'string'"), USUAL_COUNT);
      case "long-text" -> text(2000, LETTERS.substring(0, 11));
      case "non-ascii" -> text(100, LETTERS);
      case "numbers" ->
          filled(
              record(
                  "ids:{'type':'array','items':'long'}",
                  "values:{'type':'array','items':'double'}"),
              256,
              field ->
                  field.pos() == 0
                      ? random.longs(1000, 0, 1L << 40).boxed().toList()
                      : random.doubles(1000).boxed().toList());
      case "decimals" -> typical(repeated(8, i -> decimal(38, 10)), USUAL_COUNT);
      case "1mb" -> filled(record("blob:'bytes'"), 16, field -> randomBytes(1 << 20));
      case "1500-fields" -> {
        List<Schema.Field> columns = Workloads.schema("wide").getFields();
        yield typical(
            repeated(1500, i -> columns.get(i % columns.size()).schema().toString()), 512);
      }
      case "evolved" -> evolved();
      case "50-versions" -> versions();
      case "20-schemas" -> {
        List<Schema> schemas =
            IntStream.range(0, 20)
                .mapToObj(i -> new RandomSchemas(random, false).variedRecord())
                .toList();
        List<Writer> writers =
            IntStream.range(0, 20).mapToObj(i -> new Writer(schemas.get(i), i)).toList();
        yield new Shape(schemas, writers, USUAL_COUNT, RandomValues.typical(random)::next);
      }
      default -> typical(Workloads.schema(name), USUAL_COUNT);
    };
  }

  private Shape typical(Schema schema, int count) {
    return single(schema, schema, count, RandomValues.typical(random)::next);
  }

  private Shape text(int length, String alphabet) {
    return filled(
        record("title:'string'", "body:'string'"),
        1024,
        field -> {
          StringBuilder text = new StringBuilder();
          random.ints(length, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
          return new Utf8(text.toString());
        });
  }

  /** The wide workload, read with a third of its fields dropped and the rest shuffled. */
  private Shape evolved() {
    Schema writer = Workloads.schema("wide");
    List<Schema.Field> fields = new ArrayList<>(writer.getFields());
    Collections.shuffle(fields, random);
    Schema reader = withFields(writer, fields.subList(0, 80));
    return single(writer, reader, USUAL_COUNT, RandomValues.typical(random)::next);
  }

  /** Each version has one more of the wide workload's fields, and the newest reads them all. */
  private Shape versions() {
    Schema wide = Workloads.schema("wide");
    List<Writer> writers =
        IntStream.range(10, 60)
            .mapToObj(count -> new Writer(withFields(wide, wide.getFields().subList(0, count)), 0))
            .toList();
    Schema newest = writers.get(writers.size() - 1).schema();
    return new Shape(List.of(newest), writers, USUAL_COUNT, RandomValues.typical(random)::next);
  }

  private ByteBuffer randomBytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return ByteBuffer.wrap(bytes);
  }

  private static Shape filled(String json, int count, Function<Schema.Field, Object> value) {
    Schema schema = Avro.parse(json);
    return single(
        schema,
        schema,
        count,
        type -> {
          GenericData.Record record = new GenericData.Record(type);
          type.getFields().forEach(field -> record.put(field.pos(), value.apply(field)));
          return record;
        });
  }

  private static Shape single(
      Schema writer, Schema reader, int count, Function<Schema, @Nullable Object> values) {
    return new Shape(List.of(reader), List.of(new Writer(writer, 0)), count, values);
  }

  private static Schema repeated(int count, Function<Integer, String> type) {
    return Avro.parse(
        record(
            IntStream.range(0, count)
                .mapToObj(i -> "f" + i + ":" + type.apply(i))
                .toArray(String[]::new)));
  }

  private static Schema withFields(Schema record, List<Schema.Field> fields) {
    List<Schema.Field> copies =
        fields.stream().map(field -> new Schema.Field(field, field.schema())).toList();
    return Schema.createRecord(record.getName(), null, record.getNamespace(), false, copies);
  }
}
