package io.abris.flink;

import static io.abris.flink.Rows.columns;
import static io.abris.flink.Rows.list;
import static io.abris.flink.Rows.plain;
import static io.abris.flink.Rows.read;
import static io.abris.testing.Avro.BASE;
import static io.abris.testing.Avro.GOOD;
import static io.abris.testing.Avro.decimal;
import static io.abris.testing.Avro.frame;
import static io.abris.testing.Avro.hex;
import static io.abris.testing.Avro.logical;
import static io.abris.testing.Avro.many;
import static io.abris.testing.Avro.named;
import static io.abris.testing.Avro.record;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.abris.BadMessageException;
import io.abris.NewFieldsException;
import io.abris.config.AbrisConfig;
import io.abris.config.Engine;
import io.abris.config.FromAvroConfig;
import io.abris.config.OnNewFields;
import io.abris.registry.InMemoryRegistry;
import io.abris.testing.Avro;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.junit.jupiter.api.Test;

class RowReadingTest {
  private static final String WITH_TIER = record("id:'long'", "name:'string'", "tier:'int'");
  private static final String NODE = named("Node", "v:'int'", "next:['null','Node']");
  private static final String EVENTS =
      "[" + named("Created", "a:'int'") + "," + named("Deleted", "b:'string'") + "]";

  @Test
  void putsEachSelectedColumnOfAWideTableInItsPlace() {
    List<Integer> all = IntStream.range(0, 60).boxed().toList();
    RowType type = Rows.columns(all.stream().map(i -> "f" + i + " BYTES").collect(joining(",")));
    String writer = record(many(all.size(), i -> "f" + i + ":'bytes'"));
    byte[] body = hex(all.stream().map("02%02x"::formatted).collect(joining()));
    List<Integer> selected = new ArrayList<>(all.subList(45, 60));
    selected.addAll(all.subList(5, 30));
    RowData row =
        RowShape.plan(
                new RowShape(type, selected, List.of(), false, false, true),
                Rows.plain(writer),
                Engine.withOptions(Set.of()),
                InternalTypeInfo.of(type))
            .deserialize(body);
    assertThat(IntStream.range(0, row.getArity()))
        .map(i -> (int) row.getBinary(i)[0])
        .isEqualTo(selected);
  }

  @Test
  void readsRowsNestedNinetyDeep() {
    String writer = "'int'";
    for (int i = 0; i < 90; i++) {
      writer = named("T" + i, "v:" + writer);
    }
    RowType type = Rows.columns("v " + "ROW<v ".repeat(89) + "INT" + ">".repeat(89));
    RowData row = AbrisRows.deserializer(type, Rows.plain(writer)).deserialize(hex("0e"));
    for (int i = 0; i < 89; i++) {
      row = row.getRow(0, 1);
    }
    assertThat(row.getInt(0)).isEqualTo(7);
  }

  @Test
  void readsTimestampsAtEachPrecisionWithAndWithoutAZone() {
    String micros = record("t:" + logical("long", "timestamp-micros"));
    String value = "80 89 81 82 83 89 85 06";
    assertThat(read(micros, "t TIMESTAMP_LTZ(3)", value))
        .isEqualTo(list(Instant.parse("2023-11-14T22:13:20.123Z")));
    assertThat(read(micros, "t TIMESTAMP_LTZ(9)", value))
        .isEqualTo(list(Instant.parse("2023-11-14T22:13:20.123456Z")));
    assertThat(read(micros, "t TIMESTAMP(6)", value))
        .isEqualTo(list(LocalDateTime.parse("2023-11-14T22:13:20.123456")));
    assertThat(
            read(record("t:" + logical("long", "local-timestamp-nanos")), "t TIMESTAMP(9)", "01"))
        .isEqualTo(list(LocalDateTime.parse("1969-12-31T23:59:59.999999999")));
    assertThat(read(record("t:" + logical("long", "time-micros")), "t TIME(3)", "a4 1f"))
        .isEqualTo(list(LocalTime.ofNanoOfDay(2_000_000)));
  }

  @Test
  void refusesWhatTheColumnCannotHold() {
    assertThat(read(record("a:'int'", "b:'int'"), "a TINYINT, b SMALLINT", "ff 01 fe ff 03"))
        .isEqualTo(list(Byte.MIN_VALUE, Short.MAX_VALUE));
    assertBad(record("a:'int'"), "a TINYINT", "80 02", "CORRUPT at a");
    assertBad(record("a:'int'"), "a SMALLINT", "80 80 04", "CORRUPT at a");
    assertBad(record("a:['null','int']"), "a INT NOT NULL", "00", "INCOMPATIBLE at a");
    assertBad(
        record("t:" + logical("long", "timestamp-millis")),
        "t TIMESTAMP(3)",
        "fe ff ff ff ff ff ff ff 7f",
        "CORRUPT at t");
  }

  @Test
  void refusesTypesThatAvroLacks() {
    assertThatThrownBy(() -> read(BASE, "r ROW<m MAP<INT, INT>>", GOOD))
        .hasMessageContaining("r.m is MAP<INT, INT>")
        .hasMessageContaining("keys of an Avro map are strings");
    assertThatThrownBy(() -> read(BASE, "d INTERVAL DAY", GOOD))
        .hasMessageContaining("no counterpart in Avro");
  }

  @Test
  void readsUnionsAsRows() {
    String union = record("u:['null','int'," + named("LineItem", "Qty:'int'") + "]");
    String columns = "u ROW<`int` INT, LineItem ROW<Qty INT>>";
    assertThat(read(union, columns, "04 06")).isEqualTo(list(list(null, list(3))));
    assertThat(read(union, columns, "00")).isEqualTo(list((Object) null));
    assertThat(read(union, "u ROW<member0 INT>", "02 02")).isEqualTo(list(list(1)));
    assertThat(read(EVENTS, "Created ROW<a INT>, Deleted ROW<b STRING>", "02 02 78"))
        .isEqualTo(list(null, list("x")));
    assertThat(read("['null'," + BASE + "]", "name STRING", "02" + GOOD)).isEqualTo(list("ab"));
  }

  @Test
  void readsAMessageThatIsNoRecordIntoALoneColumn() {
    assertThat(read("'string'", "k STRING", "02 61")).isEqualTo(list("a"));
    assertThat(read("['null','int']", "k BIGINT", "02 02")).isEqualTo(list(1L));
    assertThat(read("['int','string']", "`string` STRING", "02 02 61")).isEqualTo(list("a"));
    assertBad("'string'", "k STRING, other STRING", "02 61", "INCOMPATIBLE");
  }

  @Test
  void readsCollectionsOfEveryKind() {
    String arrays =
        record(
            "i:{'type':'array','items':'int'}",
            "f:{'type':'array','items':'float'}",
            "d:{'type':'array','items':'double'}",
            "m:{'type':'map','values':'int'}");
    assertThat(
            read(
                arrays,
                "i ARRAY<INT NOT NULL>, f ARRAY<FLOAT NOT NULL>, d ARRAY<DOUBLE NOT NULL>,"
                    + " m MULTISET<STRING>",
                "02 02 02 04 00 02 00 00 c0 3f 00 02 00 00 00 00 00 00 f8 bf 00 02 02 61 06 00"))
        .isEqualTo(list(list(1, 2), list(1.5f), list(-1.5), Map.of("a", 3)));
  }

  @Test
  void readsADecimalThatIsTooWideAsItsText() {
    String schema = record("wide:" + decimal(50, 10), "invalid:" + decimal(64, 127));
    assertThat(TableColumns.of(plain(schema))).isEqualTo("`wide` STRING,\n`invalid` BYTES");
    assertThat(read(schema, "wide STRING, invalid BYTES", "04 30 39 02 01"))
        .isEqualTo(list("0.0000012345", ByteBuffer.wrap(hex("01"))));
  }

  @Test
  void takesNamesThatAvroWouldRefuse() {
    String schema =
        "{'type':'record','name':'R','namespace':'shop-db.orders','fields':["
            + "{'name':'order-id','type':['null','string'],'default':'null'},"
            + "{'name':'a`\\\"b','type':'int'}]}";
    String columns = TableColumns.of(plain(schema));
    assertThat(columns).isEqualTo("`order-id` STRING,\n`a``\"b` INT");
    assertThat(read(schema, columns, "02 02 61 02")).isEqualTo(list("a", 1));
  }

  @Test
  void readsARecursiveSchemaToTheDeclaredDepthAndRescuesTheRest() {
    RowType columns = columns("v INT, `next` ROW<v INT>, _rescued STRING");
    RowData row =
        AbrisRows.deserializer(columns, plain(NODE).onNewFields(OnNewFields.RESCUE))
            .deserialize(hex("02 02 04 02 06 00"));
    assertThat(Rows.values(columns, row))
        .isEqualTo(list(1, list(2), Avro.json("{'next':{'next':{'v':3,'next':null}}}")));
    assertThatThrownBy(() -> TableColumns.of(plain(NODE))).hasMessageContaining("contains itself");
  }

  @Test
  void readsARecursiveValueWholeOrStopsAtItsTail() {
    String chain = "02 02 04 02 06 00";
    assertThat(read(NODE, "v INT, `next` ROW<v INT, `next` ROW<v INT>>", chain))
        .isEqualTo(list(1, list(2, list(3))));
    var shallow =
        AbrisRows.deserializer(
            columns("v INT, `next` ROW<v INT>"), plain(NODE).onNewFields(OnNewFields.FAIL));
    assertThatThrownBy(() -> shallow.deserialize(hex(chain)))
        .isInstanceOf(NewFieldsException.class)
        .hasMessageContaining("next.next");
  }

  @Test
  void treatsNewFieldsAsAsked() {
    InMemoryRegistry registry = InMemoryRegistry.create();
    registry.register("t-value", Avro.parse(BASE), 1);
    registry.register("t-value", Avro.parse(WITH_TIER), 2);
    FromAvroConfig config = AbrisConfig.fromConfluentAvro().usingSchemaRegistry(registry.url());
    RowType columns = columns("id BIGINT, _rescued STRING, name STRING");
    byte[] newer = frame(2, GOOD + "06");

    assertThat(Rows.values(columns, AbrisRows.deserializer(columns, config).deserialize(newer)))
        .isEqualTo(list(7L, null, "ab"));
    var rescuing = AbrisRows.deserializer(columns, config.onNewFields(OnNewFields.RESCUE));
    assertThat(Rows.values(columns, rescuing.deserialize(newer)))
        .isEqualTo(list(7L, "{\"tier\":3}", "ab"));
    assertThat(Rows.values(columns, rescuing.deserialize(frame(1, GOOD))))
        .isEqualTo(list(7L, null, "ab"));
    var failing = AbrisRows.deserializer(columns, config.onNewFields(OnNewFields.FAIL));
    assertThatThrownBy(() -> failing.deserialize(newer))
        .isInstanceOf(NewFieldsException.class)
        .hasMessageContaining("tier");
    assertThatThrownBy(
            () ->
                AbrisRows.deserializer(
                    columns("id BIGINT"), config.onNewFields(OnNewFields.RESCUE)))
        .hasMessageContaining("needs a nullable column `_rescued` STRING");
  }

  @Test
  void findsTheSameMessagesBadWhicheverColumnsAreSelected() {
    RowType selected = columns("name STRING, id BIGINT");
    RowShape shape =
        new RowShape(
            columns("id BIGINT, name STRING, tier TINYINT"),
            List.of(1, 0),
            List.of(),
            false,
            false,
            false);
    var schema =
        RowShape.plan(
            shape, plain(WITH_TIER), Engine.withOptions(Set.of()), InternalTypeInfo.of(selected));
    assertThat(Rows.values(selected, schema.deserialize(hex(GOOD + "06"))))
        .isEqualTo(list("ab", 7L));
    assertThatThrownBy(() -> schema.deserialize(hex(GOOD + "80 02")))
        .hasMessageContaining("CORRUPT at tier");
  }

  @Test
  void neverLetsTheConnectorDropARecordForItsKeyUnnoticed() {
    var nullable = keys("k STRING", plain("'string'").withOption("on.error", "null"));
    assertThat(nullable.deserialize(null)).isEqualTo(new GenericRowData(1));
    assertThat(nullable.deserialize(hex("ff"))).isEqualTo(new GenericRowData(1));
    assertThatThrownBy(() -> keys("k STRING NOT NULL", plain("'string'")).deserialize(null))
        .hasMessage("INCOMPATIBLE: the key is null, and these columns are NOT NULL: [k]");
  }

  @Test
  void keepsStringsOfEverySizeIntactWhileLaterOnesAreRead() {
    Schema writer = Avro.parse("'string'");
    var schema = AbrisRows.deserializer(columns("s STRING"), plain("'string'"));
    List<String> texts =
        IntStream.range(0, 3000)
            .mapToObj(i -> Character.toString('a' + i % 26).repeat(i % 2 == 0 ? 0 : i * 7 % 700))
            .toList();
    List<RowData> rows =
        texts.stream().map(t -> schema.deserialize(Avro.encode(writer, t))).toList();
    assertThat(rows.stream().map(row -> row.getString(0)))
        .containsExactlyElementsOf(texts.stream().map(StringData::fromString).toList());
  }

  private static AbrisDeserializationSchema<RowData> keys(String column, FromAvroConfig config) {
    RowType type = columns(column);
    RowShape shape = new RowShape(type, List.of(0), List.of(), true, false, true);
    return RowShape.plan(shape, config, Engine.withOptions(Set.of()), InternalTypeInfo.of(type));
  }

  private static void assertBad(String writer, String columns, String body, String error) {
    assertThatThrownBy(() -> read(writer, columns, body))
        .isInstanceOf(BadMessageException.class)
        .hasMessageStartingWith(error);
  }
}
