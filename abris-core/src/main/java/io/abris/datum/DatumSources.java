package io.abris.datum;

import static io.abris.datum.DatumLeaves.is;

import io.abris.schema.AlikeFields;
import io.abris.schema.Logical;
import io.abris.schema.Unions;
import io.abris.source.Source;
import io.abris.source.Source.Case;
import io.abris.source.Source.Getter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericContainer;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificData;
import org.jspecify.annotations.Nullable;

/** Makes the sources for Avro's objects. Nothing holds those to a schema, so each is tested. */
final class DatumSources {
  private static final Getter ELEMENT =
      (from, index) ->
          from instanceof GenericData.Array<?> array
              ? array.get(index)
              : ((List<?>) from).get(index);

  private final List<Conversion<?>> conversions;
  private final IdentityHashMap<Schema, List<Source.Field>> records = new IdentityHashMap<>();

  DatumSources(List<Conversion<?>> conversions) {
    this.conversions = conversions;
  }

  Source of(Schema type, Getter getter) {
    List<Schema> members = type.isUnion() ? Unions.members(type) : List.of(type);
    List<Case> cases = new ArrayList<>();
    for (Schema member : members) {
      own(member).forEach(each -> cases.add(named(member, each, members.size() > 1)));
    }
    if (members.stream().filter(m -> Logical.of(m) instanceof Logical.Decimal).count() > 1) {
      for (Schema member : members) {
        DatumLeaves.fittingDecimal(member).forEach(each -> cases.add(named(member, each, false)));
      }
      for (Schema member : members) {
        DatumLeaves.rescaledDecimal(member).forEach(each -> cases.add(named(member, each, false)));
      }
    }
    // Only now, so that no member takes what is another's own.
    for (Schema member : members) {
      converted(member).forEach(each -> cases.add(named(member, each, false)));
    }
    for (Schema member : members) {
      DatumLeaves.tolerated(member).forEach(each -> cases.add(named(member, each, false)));
    }
    Source.Invalid otherwise =
        (from, index) -> describe(from) + " cannot be written as " + Logical.describe(type);
    return new Source.OfObject(getter, new Source.OneOf(cases, otherwise));
  }

  private List<Case> own(Schema type) {
    return switch (type.getType()) {
      case RECORD -> {
        Source source = new Source.OfRecord(new RecordCheck(type), fields(type));
        // Testing for a class is far quicker than for an interface.
        Source.Test test =
            (from, index) -> from instanceof GenericData.Record || from instanceof IndexedRecord;
        yield List.of(new Case(test, source));
      }
      case ARRAY -> {
        Source.Test test =
            (from, index) -> from instanceof GenericData.Array || from instanceof Collection;
        yield List.of(new Case(test, array(type)));
      }
      case MAP -> List.of(new Case(is(Map.class), map(type)));
      default -> DatumLeaves.own(type);
    };
  }

  /** Among several members, an object of a named type picks its own by that name. */
  private static Case named(Schema type, Case plain, boolean testName) {
    if (!List.of(Schema.Type.RECORD, Schema.Type.ENUM, Schema.Type.FIXED)
        .contains(type.getType())) {
      return plain;
    }
    String name = type.getFullName();
    Source.Test test =
        (from, index) ->
            plain.applies().test(from, index)
                && (!(from instanceof GenericContainer own)
                    || name.equals(own.getSchema().getFullName()));
    return new Case(testName ? test : plain.applies(), new Source.Named(name, plain.source()));
  }

  private List<Source.Field> fields(Schema record) {
    List<Source.Field> fields = records.get(record);
    if (fields == null) {
      fields = new ArrayList<>();
      records.put(record, fields);
      AlikeFields<Source> alike = new AlikeFields<>();
      for (Schema.Field field : record.getFields()) {
        Schema type = field.schema();
        Source source = alike.ofType(type, () -> of(type, Getter.AVRO_FIELD));
        fields.add(new Source.Field(field.name(), source));
      }
    }
    return fields;
  }

  private Source array(Schema type) {
    Getter list =
        (from, index) ->
            from instanceof GenericData.Array || from instanceof ArrayList
                ? from
                : new ArrayList<>((Collection<?>) from);
    return new Source.OfArray(
        list, array -> ((List<?>) array).size(), of(type.getElementType(), ELEMENT));
  }

  private Source map(Schema type) {
    Schema key = Schema.create(Schema.Type.STRING);
    if (type.getProp(SpecificData.KEY_CLASS_PROP) != null) {
      key.addProp(SpecificData.CLASS_PROP, type.getProp(SpecificData.KEY_CLASS_PROP));
    }
    return new Source.OfMap(
        (from, index) -> keysAndValues((Map<?, ?>) from),
        entries -> ((Object[]) entries).length / 2,
        Getter.SELF,
        of(key, (from, index) -> ((Object[]) from)[2 * index]),
        Getter.SELF,
        of(type.getValueType(), (from, index) -> ((Object[]) from)[2 * index + 1]));
  }

  private static @Nullable Object[] keysAndValues(Map<?, ?> map) {
    @Nullable Object[] flat = new Object[2 * map.size()];
    int next = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      flat[next++] = entry.getKey();
      flat[next++] = entry.getValue();
    }
    return flat;
  }

  /** Java's own classes for the usual logical types, and Avro's conversions for any other. */
  private List<Case> converted(Schema type) {
    List<Case> cases = new ArrayList<>(DatumLeaves.converted(type));
    LogicalType logical = type.getLogicalType();
    for (Conversion<?> conversion : conversions) {
      if (logical != null
          && conversion.getLogicalTypeName().equals(logical.getName())
          && !DatumLeaves.converts(type, conversion.getConvertedType())) {
        Getter raw = (from, index) -> Conversions.convertToRawType(from, type, logical, conversion);
        List<Case> forms = new ArrayList<>(own(type));
        forms.addAll(DatumLeaves.tolerated(type));
        Source.Invalid otherwise = (from, index) -> "its conversion gave " + describe(from);
        Source source = new Source.OfObject(raw, new Source.OneOf(forms, otherwise));
        cases.add(new Case(is(conversion.getConvertedType()), source));
      }
    }
    return cases;
  }

  private static String describe(Object value) {
    return value instanceof GenericContainer own
        ? Logical.describe(own.getSchema())
        : "a " + value.getClass().getName();
  }
}
