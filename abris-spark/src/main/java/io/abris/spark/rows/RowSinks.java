package io.abris.spark.rows;

import io.abris.binary.BinarySinks;
import io.abris.binary.Place;
import io.abris.config.OnNewFields;
import io.abris.schema.AlikeFields;
import io.abris.sink.Sink;
import io.abris.spark.types.MappedType;
import io.abris.spark.types.Selection;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Makes the sinks that write a mapped schema's values into a {@link RowBuffer}. */
final class RowSinks {
  /** For sinks that are only there for their bounds. */
  private static final Place NOWHERE = Places.field(0, 0, 1, DataTypes.NullType);

  private RowSinks() {}

  /**
   * The sink for one value.
   *
   * @param rescues whether the value is a struct that ends in the {@code _rescued} column
   */
  static Sink of(MappedType mapped, Selection used, Place place, boolean rescues) {
    Schema avro = mapped.avro();
    return switch (avro.getType()) {
      case RECORD ->
          mapped.type() == null
              ? new Sink.Refuse(avro.getFullName() + " is nested deeper than recursion.depth")
              : new Struct(mapped, used, place, rescues).record();
      case UNION -> union(mapped, used, place, rescues);
      case ARRAY -> {
        Place.Element elements = elements(mapped, place.depth() + 1);
        yield new BinarySinks.Array(
            place, elements, of(mapped.parts().get(0), used, elements, false));
      }
      case MAP -> {
        Place.Element values = elements(mapped, place.depth() + 2);
        Sink.OfString key =
            new BinarySinks.Text(Places.elements(values.depth(), DataTypes.StringType));
        yield new BinarySinks.Entries(
            place, key, values, of(mapped.parts().get(0), used, values, false), false);
      }
      default -> LeafSinks.of(avro, mapped.requireType(), place);
    };
  }

  private static Place.Element elements(MappedType collection, int depth) {
    DataType type = collection.parts().get(0).type();
    return Places.elements(depth, type == null ? DataTypes.NullType : type);
  }

  private static Sink union(MappedType union, Selection used, Place place, boolean rescues) {
    Iterator<Sink> members =
        (union.isMemberStruct()
                ? new Struct(union, used, place, rescues).members()
                : union.parts().stream().map(member -> of(member, used, place, rescues)).toList())
            .iterator();
    List<Sink> branches = new ArrayList<>();
    for (Schema branch : union.avro().getTypes()) {
      branches.add(branch.getType() == Schema.Type.NULL ? place.nulls() : members.next());
    }
    return new Sink.OfUnion(branches);
  }

  /** A record's fields or a union's members, of which the struct holds those that are used. */
  private static final class Struct {
    private final List<Sink> sinks = new ArrayList<>();
    private final List<Place> columns = new ArrayList<>();

    /** For each part, how many columns come before it. */
    private final List<Integer> columnsBefore = new ArrayList<>();

    private final AlikeFields<Sink> alike = new AlikeFields<>();
    private final StructSink struct;

    Struct(MappedType mapped, Selection used, Place place, boolean rescues) {
      StructType type = (StructType) mapped.requireType();
      boolean hasRescued = rescues && used.field(OnNewFields.RESCUED_COLUMN) != null;
      int count = ((StructType) used.narrow(type)).size() + (hasRescued ? 1 : 0);
      int depth = place.depth() + 1;
      int ordinal = 0;
      for (MappedType part : mapped.parts()) {
        columnsBefore.add(columns.size());
        Selection use = part.type() == null ? null : used.field(type.apply(ordinal++).name());
        if (use == null) {
          sinks.add(new Sink.Discard(sink(part, Selection.ALL, NOWHERE)));
        } else {
          Place.Field column = Places.field(depth, columns.size(), count, part.requireType());
          columns.add(column);
          sinks.add(sink(part, use, column.shiftedBack(sinks.size())));
        }
      }
      Place rescued =
          hasRescued ? Places.field(depth, count - 1, count, DataTypes.StringType) : null;
      struct = StructSink.of(place, count, sinks, rescued);
    }

    /** Plain fields of one type get the very same sink, so that they can share their code. */
    private Sink sink(MappedType part, Selection use, Place place) {
      return part.type() instanceof AtomicType type
          ? alike.ofType(part.avro(), List.of(type, place), () -> of(part, use, place, false))
          : of(part, use, place, false);
    }

    Sink record() {
      return struct;
    }

    /** For each member, a sink that stores the struct with that member alone set. */
    List<Sink> members() {
      List<Sink> members = new ArrayList<>();
      for (int i = 0; i < sinks.size(); i++) {
        int first = columnsBefore.get(i);
        int last = sinks.get(i) instanceof Sink.Discard ? first : first + 1;
        StructSink others =
            struct.between(columns.subList(0, first), columns.subList(last, columns.size()));
        members.add(new Sink.Member(others, i, sinks.get(i)));
      }
      return members;
    }
  }
}
