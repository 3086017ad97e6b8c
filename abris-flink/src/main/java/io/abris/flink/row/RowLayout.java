package io.abris.flink.row;

import io.abris.binary.Place;
import io.abris.binary.WordBuffer;
import io.abris.schema.AlikeFields;
import io.abris.sink.Layout;
import io.abris.sink.Sink;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Builds rows in a {@link RowOutput}. Nested rows, arrays and maps are always binary.
 *
 * @param columns what the reader's schema was made from
 * @param positions for each column its place in the row, or -1 if the query does not select it
 * @param arity the row's size, with room for the columns that no field fills
 * @param binary whether the row itself is binary too, and so holds just the columns, in order
 */
public record RowLayout(RowType columns, List<Integer> positions, int arity, boolean binary)
    implements Layout {
  @Override
  public Sink sink(Schema reader) {
    if (binary) {
      return RowSinks.row(columns, new Top());
    }
    List<Sink> fields = new ArrayList<>();
    AlikeFields<Sink> alike = new AlikeFields<>();
    for (int i = 0; i < positions.size(); i++) {
      LogicalType type = columns.getTypeAt(i);
      int shift = positions.get(i) < 0 ? 0 : positions.get(i) - i;
      Sink sink =
          alike.ofKind(
              List.of(type, shift), () -> RowSinks.of(type, GenericColumn.of(shift, type)));
      fields.add(positions.get(i) < 0 ? new Sink.Discard(sink) : sink);
    }
    return new GenericRow(arity, fields);
  }

  @Override
  public boolean matchesByShape() {
    return true;
  }

  @Override
  public boolean pinsForeignClasses() {
    return FlinkTypes.namesUserClass(columns);
  }

  /** A binary row is all that its message adds to the page, so nothing need refer to it. */
  private record Top() implements Place {
    @Override
    public int depth() {
      return 0;
    }

    @Override
    public void set(WordBuffer buffer, int index, long bits) {}

    @Override
    public void setNull(WordBuffer buffer, int index) {}
  }

  private record GenericRow(int arity, List<Sink> fields) implements Sink.OfRecord {
    @Override
    public Object open(Object into, int index) {
      ((RowOutput) into).generic = new GenericRowData(arity);
      return into;
    }

    @Override
    public void close(Object into, int index, Object struct) {}
  }
}
