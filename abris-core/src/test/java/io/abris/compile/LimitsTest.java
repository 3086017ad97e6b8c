package io.abris.compile;

import static io.abris.ErrorKind.CORRUPT;
import static io.abris.records.Decoders.copy;
import static io.abris.records.Decoders.error;
import static io.abris.records.Decoders.text;
import static io.abris.testing.Avro.GOOD;
import static io.abris.testing.Avro.frame;
import static io.abris.testing.Avro.hex;
import static io.abris.testing.Avro.many;
import static io.abris.testing.Avro.named;
import static io.abris.testing.Avro.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.abris.MessageHeaders;
import io.abris.UnusableSchemaException;
import io.abris.config.AbrisConfig;
import io.abris.config.ReadSettings;
import io.abris.decode.DecodingLoop;
import io.abris.decode.Loop;
import io.abris.records.AvroDecoder;
import io.abris.records.Decoders;
import io.abris.schema.SchemaShape;
import io.abris.schema.SchemaText;
import io.abris.schema.Schemas;
import io.abris.sink.ValueOutput;
import io.abris.testing.Avro;
import io.abris.testing.RandomValues;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Large input works, and input past a limit is refused. The timeout catches runaway work. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
  private static final String NODE = named("Node", "next:['null','Node']");
  private static final String TWO_BILLION = "80 d0 ac f3 0e";

  @Test
  void readsTenThousandFieldsInReverseOrderAfterATripToAWorker() {
    IntFunction<String> field = i -> "f" + i + (i % 2 == 0 ? ":'long'" : ":['null','string']");
    Schema writer = Avro.parse(record(many(10_000, field)));
    Schema reader = Avro.parse(record(many(10_000, i -> field.apply(9_999 - i))));
    GenericRecord value = (GenericRecord) RandomValues.typical(new Random(1)).next(writer);
    ReadSettings settings = copy(Loop.settings(Decoders.plain(writer, reader)));
    ValueOutput output = new ValueOutput();
    new DecodingLoop(settings, Loop.generic(), output)
        .decode(Avro.encode(writer, value), MessageHeaders.NONE);
    GenericRecord read = (GenericRecord) output.take();
    assertThat(IntStream.range(0, 10_000).mapToObj(i -> read.get(9_999 - i)))
        .containsExactlyElementsOf(IntStream.range(0, 10_000).mapToObj(value::get).toList());
  }

  @Test
  void readsFifteenHundredOptionalRecords() {
    Schema schema =
        Avro.parse(
            record(
                many(
                    1500,
                    i -> "f" + i + ":['null'," + named("T" + i, "a:'long'", "b:'string'") + "]")));
    byte[] body = hex(("02" + GOOD).repeat(1500));
    assertThat(Avro.encode(schema, Decoders.of(schema, schema).decode(body))).isEqualTo(body);
  }

  @Test
  void readsHugeEnumsAndUnions() {
    String symbols = enumOf(100_000);
    assertThat(text(symbols, symbols, "be 9a 0c")).isEqualTo("S99999");
    IntFunction<String> branch =
        i -> "{'type':'enum','name':'E" + i + "','symbols':['S" + i + "']}";
    assertThat(text(union(3000, branch), union(3000, i -> branch.apply(2999 - i)), "ee 2e 00"))
        .isEqualTo("S2999");
  }

  @Test
  void readsASchemaAtTheDepthLimitOnAnOrdinaryStack() {
    int depth = SchemaShape.MAX_SCHEMA_DEPTH;
    String schema = nested(depth, (type, i) -> named("T" + i, "v:['null'," + type + "]"));
    assertThat(text(schema, schema, "02".repeat(depth) + "0e")).contains("{'v': 7}");
    String maps = nested(depth, (type, i) -> "{'type':'map','values':" + type + "}");
    assertThat(text(maps, maps, "02 00".repeat(depth) + "0e" + "00".repeat(depth)))
        .contains("{=7}");
  }

  @Test
  void refusesASchemaPastALimit() {
    assertUnusable(
        nested(201, (type, i) -> "{'type':'array','items':" + type + "}"), "nests more than 200");
    assertUnusable(
        "{'type':'array','items':".repeat(100_000) + "'int'" + "}".repeat(100_000), "(?i)nest");
    assertUnusable(record(many(100_000, i -> "f" + i + ":'int'")), "more than 100000 types");
    assertUnusable(
        record(many(300, i -> "f" + i + ":" + (i == 0 ? enumOf(10_000) : "'E'"))), "enum symbols");
    assertUnusable(record("v:'int','doc':'" + "d".repeat(Schemas.MAX_LENGTH) + "'"), "8388608");
  }

  @Test
  void refusesAResolversSchemaThatAWorkerCouldNotParse() {
    Schema schema =
        Schema.createRecord("R", "d".repeat(Schemas.MAX_LENGTH), null, false, List.of());
    AvroDecoder<GenericRecord> decoder =
        AvroDecoder.generic(
            AbrisConfig.fromConfluentAvro().withSchemaResolver(id -> Optional.of(schema)));
    assertThat(error(decoder, frame(1, ""))).hasMessageContainingAll("INCOMPATIBLE", "8388608");
  }

  @Test
  void compilesASchemaWhoseExpansionIsExponential() {
    String schema =
        nested(
            60,
            (type, i) ->
                named("T" + i, "a:['null'," + type + "]", "b:['null'," + reference(i) + "]"));
    assertThat(text(schema, schema, "00 02 00 00"))
        .isEqualTo("{'a': null, 'b': {'a': null, 'b': null}}");
  }

  @Test
  void refusesDefaultsWhoseExpansionIsExponential() {
    String doubling =
        nested(
            60,
            (type, i) ->
                named("T" + i, "a:" + type + defaultAt(i), "b:" + reference(i) + defaultAt(i)));
    assertThat(error(record(), record("v:" + doubling + ",'default':{}"), ""))
        .hasMessageContainingAll("INCOMPATIBLE", "defaults of R expand");
  }

  @Test
  void refusesAResolutionThatIsQuadratic() {
    String writer = union(5000, i -> named("W" + i));
    assertThat(error(writer, union(5000, i -> named("R" + i)), "00"))
        .hasMessageContainingAll("INCOMPATIBLE", "steps");

    String wide = named("E", many(1000, i -> "f" + i + ":['null','int'],'default':null"));
    assertThat(error(union(1000, i -> named("n" + i + ".E")), wide, "00"))
        .hasMessageContainingAll("INCOMPATIBLE", "steps");
  }

  @Test
  void readsRecursionToItsLimitAndNoFurther() {
    AvroDecoder<Object> decoder = Decoders.of(NODE, NODE);
    int limit = SchemaShape.MAX_VALUE_DEPTH;
    assertThat(error(decoder, hex("02".repeat(limit) + "00")))
        .hasMessageContainingAll("CORRUPT", "nests more than 512");
    assertThat(decoder.decode(hex("02".repeat(limit - 1) + "00")))
        .isInstanceOf(GenericRecord.class);

    String endless = record("a:'R'", "b:'R'");
    assertThat(error(endless, endless, "").kind()).isEqualTo(CORRUPT);
    assertThat(
            error(
                    record("n:" + NODE, "x:'int'"),
                    record("x:'int'", "n:" + NODE),
                    "02".repeat(100_000))
                .reason())
        .contains("nests more");
  }

  @Test
  void refusesDeclaredSizesWithoutAllocatingThem() {
    for (String type :
        List.of(
            "'string'",
            "'bytes'",
            arrayOf("'long'"),
            arrayOf("'null'"),
            arrayOf(record()),
            "{'type':'map','values':'null'}")) {
      assertThat(error(type, type, TWO_BILLION).kind()).as(type).isEqualTo(CORRUPT);
    }
    String fixed = "{'type':'fixed','name':'F','size':2000000000}";
    assertThat(error(fixed, fixed, "00").kind()).isEqualTo(CORRUPT);
  }

  @Test
  void countsEveryValueThatTakesNoBytes() {
    String million = "80 89 7a";
    String nulls = arrayOf("'null'");
    assertThat((List<?>) Decoders.of(nulls, nulls).decode(hex(million + "00")))
        .hasSize(Cursor.MAX_EMPTY_VALUES);
    assertTooManyEmpty(nulls, nulls, million + "02 00");
    assertTooManyEmpty(arrayOf(nulls), arrayOf(nulls), "04" + million + "00" + million + "00 00");

    String tenThousand = "a0 9c 01";
    String nullFields =
        arrayOf(record(many(1000, i -> "f" + i + (i == 0 ? ":'boolean'" : ":'null'"))));
    assertTooManyEmpty(nullFields, nullFields, tenThousand + "00".repeat(10_001));
    String defaults = arrayOf(record(many(1000, i -> "f" + i + ":['null','int'],'default':null")));
    assertTooManyEmpty(arrayOf(record()), defaults, tenThousand + "00");

    String doubling =
        nested(
            60,
            (type, i) -> i == 0 ? named("T0") : named("T" + i, "a:" + type, "b:" + reference(i)));
    assertTooManyEmpty(doubling, doubling, "");
  }

  private static void assertTooManyEmpty(String writer, String reader, String body) {
    assertThat(error(writer, reader, body)).hasMessageContainingAll("CORRUPT", "take no bytes");
  }

  private static void assertUnusable(String schema, String reason) {
    assertThatThrownBy(() -> SchemaText.parse(Avro.json(schema)))
        .isInstanceOf(UnusableSchemaException.class)
        .message()
        .containsPattern(reason);
  }

  /** Wraps an int {@code depth} times, the innermost being level 0. */
  private static String nested(int depth, BiFunction<String, Integer, String> wrap) {
    String type = "'int'";
    for (int level = 0; level < depth; level++) {
      type = wrap.apply(type, level);
    }
    return type;
  }

  private static String reference(int level) {
    return level == 0 ? "'int'" : "'T" + (level - 1) + "'";
  }

  private static String defaultAt(int level) {
    return level == 0 ? ",'default':0" : ",'default':{}";
  }

  private static String arrayOf(String items) {
    return "{'type':'array','items':" + items + "}";
  }

  private static String enumOf(int symbols) {
    return "{'type':'enum','name':'E','symbols':" + union(symbols, i -> "'S" + i + "'") + "}";
  }

  private static String union(int count, IntFunction<String> branch) {
    return "[" + String.join(",", many(count, branch)) + "]";
  }
}
