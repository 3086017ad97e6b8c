package io.abris.json;

import static io.abris.testing.Avro.decimal;
import static io.abris.testing.Avro.hex;
import static io.abris.testing.Avro.logical;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.abris.MessageHeaders;
import io.abris.decode.DecodingLoop;
import io.abris.decode.Loop;
import io.abris.records.Decoders;
import io.abris.schema.Schemas;
import io.abris.testing.Avro;
import io.abris.testing.RandomSchemas;
import io.abris.testing.RandomValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

class JsonLayoutTest {
  private static final JsonMapper JACKSON =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .build();

  @Property(tries = 200, seed = "4", shrinking = ShrinkingMode.OFF)
  void holdsAvrosValues(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Schema schema = new RandomSchemas(random, true).any();
    JsonOutput output = new JsonOutput();
    DecodingLoop loop = loop(schema, output);
    for (int i = 0; i < 3; i++) {
      byte[] body = Avro.encodeInBlocks(schema, RandomValues.varied(random).next(schema));
      // What a message that stops halfway leaves behind must not show in the next.
      loop.tryDecode(Arrays.copyOf(body, body.length / 2), MessageHeaders.NONE);
      loop.decode(body, MessageHeaders.NONE);
      assertHolds(
          JACKSON.readTree(output.toByteArray()), schema, Avro.decode(schema, schema, body));
    }
  }

  @Test
  void keepsNamesSymbolsAndKeysAsData() throws IOException {
    String odd = "\"},\\\n\u0001é😀</";
    String quoted = JACKSON.writeValueAsString(odd);
    String symbol = "{'type':'enum','name':'E','symbols':[ODD]}";
    String schema =
        Avro.json(
            "{'type':'record','name':'R','fields':[{'name':ODD,'type':{'type':'map','values':"
                + symbol
                + "}}]}");
    Schema parsed = Schemas.parse(schema.replace("ODD", quoted));
    GenericRecord value = new GenericData.Record(parsed);
    value.put(
        0,
        Map.of(
            odd,
            new GenericData.EnumSymbol(parsed.getFields().get(0).schema().getValueType(), odd)));
    assertThat(JACKSON.readValue(json(parsed, Avro.encode(parsed, value)), Object.class))
        .isEqualTo(Map.of(odd, Map.of(odd, odd)));
  }

  @Test
  void writesExtremesAsPeopleReadThem() {
    String min = "ff ff ff ff ff ff ff ff ff 01";
    assertJson("'long'", min, "-9223372036854775808");
    assertJson("'double'", "00 00 00 00 00 00 f8 7f", "'NaN'");
    assertJson(decimal(18, 18), "02 ff", "-0.000000000000000001");
    assertJson(decimal(50, 10), "02 01", "0.0000000001");
    assertJson(logical("long", "timestamp-millis"), min, "'-292275055-05-16T16:47:04.192Z'");
    assertJson(logical("long", "timestamp-nanos"), "01", "'1969-12-31T23:59:59.999999999Z'");
    assertJson(logical("int", "date"), "fe ff ff ff 0f", "'+5881580-07-11'");
  }

  @Test
  void refusesAFewBytesThatStandForGigabytesOfText() {
    Schema schema =
        Avro.parse("{'type':'array','items':" + Avro.record("n".repeat(20_000) + ":'null'") + "}");
    JsonOutput output = new JsonOutput();
    DecodingLoop loop = loop(schema, output);
    assertThat(loop.tryDecode(hex("c0 9a 0c 00"), MessageHeaders.NONE))
        .hasMessageContainingAll("CORRUPT", "larger than 64 MB");
    loop.decode(hex("00"), MessageHeaders.NONE);
    assertThat(output.toByteArray()).asString(UTF_8).isEqualTo("[]");
  }

  private static void assertJson(String schema, String body, String expected) {
    assertThat(json(Avro.parse(schema), hex(body))).isEqualTo(Avro.json(expected));
  }

  private static String json(Schema schema, byte[] body) {
    JsonOutput output = new JsonOutput();
    loop(schema, output).decode(body, MessageHeaders.NONE);
    return new String(output.toByteArray(), UTF_8);
  }

  static DecodingLoop loop(Schema schema, JsonOutput output) {
    return new DecodingLoop(
        Loop.settings(Decoders.plain(schema, schema)), JsonLayout.INSTANCE, output);
  }

  private static void assertHolds(JsonNode json, Schema schema, Object value) throws IOException {
    if (schema.getLogicalType() != null) {
      assertHoldsLogical(json, schema, value);
      return;
    }
    switch (schema.getType()) {
      case NULL -> assertThat(json.isNull()).isTrue();
      case BOOLEAN -> assertThat(json.toString()).isEqualTo(value.toString());
      case INT, LONG -> assertThat(json.toString()).isEqualTo(value.toString());
      // Adding zero drops the sign of a zero, as Jackson's decimals do.
      case FLOAT ->
          assertThat((Object) (Float.parseFloat(json.asText()) + 0))
              .isEqualTo((Object) ((Float) value + 0));
      case DOUBLE ->
          assertThat((Object) (Double.parseDouble(json.asText()) + 0))
              .isEqualTo((Object) ((Double) value + 0));
      case STRING, ENUM -> assertThat(json.textValue()).isEqualTo(value.toString());
      case BYTES, FIXED -> assertThat(json.binaryValue()).isEqualTo(bytes(value));
      case UNION ->
          assertHolds(
              json, schema.getTypes().get(GenericData.get().resolveUnion(schema, value)), value);
      case RECORD -> {
        assertThat(json.size()).isEqualTo(schema.getFields().size());
        for (Schema.Field field : schema.getFields()) {
          assertHolds(
              json.get(field.name()), field.schema(), ((GenericRecord) value).get(field.pos()));
        }
      }
      case ARRAY -> {
        List<?> items = (List<?>) value;
        assertThat(json.isArray() && json.size() == items.size()).isTrue();
        for (int i = 0; i < items.size(); i++) {
          assertHolds(json.get(i), schema.getElementType(), items.get(i));
        }
      }
      case MAP -> {
        Map<?, ?> map = (Map<?, ?>) value;
        assertThat(json.isObject() && json.size() == map.size()).isTrue();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          assertHolds(json.get(entry.getKey().toString()), schema.getValueType(), entry.getValue());
        }
      }
    }
  }

  private static void assertHoldsLogical(JsonNode json, Schema schema, Object value) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal type) {
      assertThat(json.decimalValue())
          .isEqualByComparingTo(new BigDecimal(new BigInteger(bytes(value)), type.getScale()));
      return;
    }
    String name = schema.getLogicalType().getName();
    long count = ((Number) value).longValue();
    ChronoUnit unit = name.endsWith("millis") ? ChronoUnit.MILLIS : ChronoUnit.MICROS;
    if (name.equals("date")) {
      assertThat(LocalDate.parse(json.textValue())).isEqualTo(LocalDate.ofEpochDay(count));
    } else if (name.startsWith("time-")) {
      assertThat(LocalTime.parse(json.textValue())).isEqualTo(LocalTime.MIDNIGHT.plus(count, unit));
    } else {
      assertThat(Instant.parse(json.textValue() + (name.startsWith("local") ? "Z" : "")))
          .isEqualTo(Instant.EPOCH.plus(count, unit));
    }
  }

  private static byte[] bytes(Object value) {
    return value instanceof GenericFixed fixed ? fixed.bytes() : ((ByteBuffer) value).array();
  }
}
