package io.abris.compile;

import static io.abris.testing.Avro.hex;
import static io.abris.testing.Avro.many;
import static io.abris.testing.Avro.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.abris.UnwritableValueException;
import io.abris.config.AbrisConfig;
import io.abris.config.OnNewFields;
import io.abris.decode.Loop;
import io.abris.json.JsonLayout;
import io.abris.plan.ReadPlan;
import io.abris.records.AvroEncoder;
import io.abris.records.Decoders;
import io.abris.sink.Layout;
import io.abris.testing.Avro;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The fields of a wide record share their code, and still each has its own place and name. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WideRecordsTest {
  private static final String TEXT = "['null','string']";
  private static final String WIDE = fields(40, i -> TEXT);

  @Test
  void generatesCodeForEachTypeAndOnlyACallForEachField() {
    Schema schema = Avro.parse(fields(1200, i -> TEXT));
    ReadPlan plan = ReadPlan.of(schema, schema, false, false);
    for (Layout layout : List.of(Loop.generic(), JsonLayout.INSTANCE)) {
      // A method makes twelve calls, or reads six strings itself.
      assertThat(CompiledReader.compile(plan, layout.sink(schema)).classCount()).isLessThan(120);
    }
  }

  @Test
  void namesTheFieldThatIsBadWhetherItIsReadMovedOrDropped() {
    byte[] body = hex("00".repeat(17) + "02 02 ff" + "00".repeat(22));
    String reversed = record(many(40, i -> "f" + (39 - i) + ":" + TEXT));
    for (String reader : List.of(WIDE, reversed, record())) {
      assertThat(new Loop(Decoders.plain(WIDE, reader), Loop.generic()).read(body))
          .isEqualTo("CORRUPT at f17");
    }
  }

  @Test
  void namesTheFieldThatCannotBeWritten() {
    Schema schema = Avro.parse(WIDE);
    GenericData.Record value = new GenericData.Record(schema);
    value.put("f17", 1);
    AvroEncoder encoder = AvroEncoder.of(AbrisConfig.toSimpleAvro().withWriterSchema(schema));
    assertThatThrownBy(() -> encoder.encode(value))
        .isInstanceOf(UnwritableValueException.class)
        .hasMessageContaining("f17");
  }

  @Test
  void rescuesEachNewFieldUnderItsOwnName() {
    Loop loop =
        new Loop(
            Decoders.plain(WIDE, fields(37, i -> TEXT)).onNewFields(OnNewFields.RESCUE),
            Loop.generic());
    assertThat(loop.rescue(hex("00".repeat(37) + "02 02 61 00 02 02 63")))
        .isEqualTo("{'f37':'a','f38':null,'f39':'c'}");
  }

  @Test
  void compilesFieldsWhoseTypesAllHashAlike() {
    int count = 1 << 16;
    String writer =
        fields(count, i -> "{'type':'enum','name':'E" + i + "','symbols':['" + clash(i) + "']}");
    assertThat(new Loop(Decoders.plain(writer, record()), Loop.generic()).read(new byte[count]))
        .isEqualTo("{}");
  }

  @Test
  void compilesManyUsesOfATypeWithHugeProperties() {
    int count = 20_000;
    String fixed = "{'type':'fixed','name':'F','size':1,'p':[" + "0,".repeat(1_000_000) + "0]}";
    String schema = fields(count, i -> "['null'," + (i == 0 ? fixed : "'F'") + "]");
    assertThat(new Loop(Decoders.plain(schema, schema), Loop.generic()).read(new byte[count]))
        .endsWith("'f19999': null}");
  }

  /** "Aa" and "BB" have one hash code, and so have all strings made of as many of them. */
  private static String clash(int number) {
    return IntStream.range(0, 16)
        .mapToObj(bit -> (number >> bit & 1) == 0 ? "Aa" : "BB")
        .collect(Collectors.joining());
  }

  private static String fields(int count, IntFunction<String> type) {
    return record(many(count, i -> "f" + i + ":" + type.apply(i)));
  }
}
