package io.abris.plan;

import com.google.common.base.Equivalence;
import io.abris.schema.AlikeFields;
import io.abris.schema.Defaults;
import io.abris.schema.Logical;
import io.abris.schema.Names;
import io.abris.schema.SchemaShape;
import io.abris.schema.Unions;
import io.abris.source.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.Schema.Type;
import org.jspecify.annotations.Nullable;

/** Walks a tree of sources and a schema together. */
final class WritePlanner {
  private static final WriteStep NOTHING = new WriteStep.Constant(new byte[0]);
  private static final Schema MAP_KEY = Schema.create(Type.STRING);

  /** A level takes some twenty frames of stack, so deeper ones wait their turn. */
  private static final int MAX_OPEN_LEVELS = 48;

  private final WriteRules rules;
  private final Defaults defaults = new Defaults();
  private final IdentityHashMap<List<Source.Field>, IdentityHashMap<Schema, WriteStep>> records =
      new IdentityHashMap<>();
  private final IdentityHashMap<WriteStep, Misfit> failedRecords = new IdentityHashMap<>();
  private final Deque<Runnable> postponed = new ArrayDeque<>();
  private int startDepth;

  WritePlanner(WriteRules rules) {
    this.rules = rules;
  }

  WriteStep planAll(Source source, Schema type) {
    WriteStep root = message(source, type);
    while (!postponed.isEmpty()) {
      postponed.remove().run();
    }
    return root;
  }

  /** A row of one column can also be a message that is just that column's value, as keys are. */
  private WriteStep message(Source source, Schema type) {
    List<Schema> types = type.isUnion() ? type.getTypes() : List.of(type);
    if (source instanceof Source.OfRecord row
        && row.fields().size() == 1
        && types.stream().noneMatch(each -> each.getType() == Type.RECORD)
        && (!type.isUnion() || members(row.fields(), type, 1) == null)) {
      return new WriteStep.Fetch(row.struct(), plan(row.fields().get(0).source(), type, 1), null);
    }
    return plan(source, type, 0);
  }

  private WriteStep plan(Source source, Schema type, int depth) {
    if (depth - startDepth < MAX_OPEN_LEVELS) {
      return planNow(source, type, depth);
    }
    WriteStep.Postponed later = new WriteStep.Postponed();
    postponed.add(
        () -> {
          startDepth = depth;
          later.set(Misfit.inField("(" + depth + " levels)", () -> planNow(source, type, depth)));
        });
    return later;
  }

  private WriteStep planNow(Source source, Schema type, int depth) {
    SchemaShape.checkDepth(depth);
    if (source instanceof Source.OfNull && !type.isNullable()) {
      throw new Misfit("a column that is always null cannot be " + Logical.describe(type));
    }
    return orNull(source, nullAs(type), value -> notNull(value, type, depth));
  }

  /** Unwraps the ways of being null. */
  private static WriteStep orNull(
      Source source, WriteStep ifNull, Function<Source, WriteStep> otherwise) {
    if (source instanceof Source.Required required) {
      return orNull(required.value(), ifNull, otherwise);
    }
    if (source instanceof Source.OrNull nullable) {
      return new WriteStep.Choice(
          List.of(new WriteStep.Case(nullable.isNull(), ifNull)),
          orNull(nullable.value(), ifNull, otherwise));
    }
    if (source instanceof Source.OfObject object) {
      return new WriteStep.Fetch(
          object.object(), orNull(object.value(), ifNull, otherwise), ifNull);
    }
    return source instanceof Source.OfNull ? ifNull : otherwise.apply(source);
  }

  private static WriteStep nullAs(Schema type) {
    Integer branch = type.isUnion() ? type.getIndexNamed("null") : null;
    if (branch != null) {
      return new WriteStep.Branch(branch, NOTHING);
    }
    return type.getType() == Type.NULL
        ? NOTHING
        : WriteStep.Refuse.because("it is null, and the schema requires " + Logical.describe(type));
  }

  private WriteStep notNull(Source source, Schema type, int depth) {
    if (source instanceof Source.Invalid invalid) {
      return new WriteStep.Refuse(invalid);
    }
    if (source instanceof Source.OneOf oneOf) {
      return choice(oneOf, type, depth);
    }
    if (type.isUnion()) {
      return union(source, type, depth);
    }
    if (source instanceof Source.Named named) {
      return plan(named.value(), type, depth);
    }
    if (source instanceof Source.OfRecord struct && type.getType() == Type.RECORD) {
      return new WriteStep.Fetch(struct.struct(), record(struct.fields(), type, depth + 1), null);
    }
    if (source instanceof Source.OfArray array && type.getType() == Type.ARRAY) {
      WriteStep element = plan(array.element(), type.getElementType(), depth + 1);
      return new WriteStep.Fetch(array.array(), new WriteStep.ArrayOf(array.size(), element), null);
    }
    if (source instanceof Source.OfMap map && type.getType() == Type.MAP) {
      WriteStep key = Misfit.inField("key", () -> plan(map.key(), MAP_KEY, depth + 1));
      WriteStep value = plan(map.value(), type.getValueType(), depth + 1);
      return new WriteStep.Fetch(map.map(), new WriteStep.MapOf(map, key, value), null);
    }
    WriteStep leaf = rules.leaf(source, type);
    if (leaf == null) {
      throw WriteRules.misfit(source, type);
    }
    return leaf;
  }

  private WriteStep choice(Source.OneOf oneOf, Schema type, int depth) {
    List<Misfit> misfits = new ArrayList<>();
    Function<Source, WriteStep> attempt =
        source -> {
          try {
            return plan(source, type, depth);
          } catch (Misfit e) {
            misfits.add(e);
            return e.refusal();
          }
        };
    List<WriteStep.Case> cases = new ArrayList<>();
    for (Source.Case each : oneOf.cases()) {
      cases.add(new WriteStep.Case(each.applies(), attempt.apply(each.source())));
    }
    WriteStep otherwise = attempt.apply(oneOf.otherwise());
    int possibilities = cases.size() + (oneOf.otherwise() instanceof Source.Invalid ? 0 : 1);
    if (!misfits.isEmpty() && misfits.size() == possibilities) {
      throw misfits.get(0);
    }
    return new WriteStep.Choice(List.copyOf(cases), otherwise);
  }

  private WriteStep union(Source source, Schema union, int depth) {
    if (source instanceof Source.OfRecord struct) {
      WriteStep members = members(struct.fields(), union, depth + 1);
      if (members != null) {
        return new WriteStep.Fetch(struct.struct(), members, null);
      }
    }
    if (source instanceof Source.Temporal time) {
      List<Schema> times = WriteRules.coarserTimes(time.type(), union);
      if (times.size() == 2) {
        return firstExact(time, times.get(0), times.get(1), union, depth);
      }
    }
    Schema nearest = rules.branchFor(source, union);
    WriteStep toNearest = branch(source, nearest, union, depth);
    Integer wider = nearest.getType() == Type.INT ? union.getIndexNamed("long") : null;
    if (wider != null && source instanceof Source.OfLong number) {
      Schema logical = union.getTypes().get(wider);
      // A plain int is nearer than a long with a logical type, but Spark reads both as one BIGINT.
      Source.Test fitsInt =
          (from, index) -> (int) number.get(from, index) == number.get(from, index);
      return new WriteStep.Choice(
          List.of(new WriteStep.Case(fitsInt, toNearest)), branch(source, logical, union, depth));
    }
    return toNearest;
  }

  /** The first of two members that holds a time exactly, or else the finer. */
  private WriteStep firstExact(
      Source.Temporal time, Schema first, Schema second, Schema union, int depth) {
    WriteStep toFirst = branch(time, first, union, depth);
    if (first.getType() == Type.LONG) {
      return toFirst;
    }
    long perMilli = time.type().unit().convert(1, TimeUnit.MILLISECONDS);
    Source.OfLong count = time.value();
    Source.Test wholeMillis = (from, index) -> count.get(from, index) % perMilli == 0;
    return new WriteStep.Choice(
        List.of(new WriteStep.Case(wholeMillis, toFirst)), branch(time, second, union, depth));
  }

  private WriteStep branch(Source source, Schema member, Schema union, int depth) {
    return new WriteStep.Branch(
        union.getIndexNamed(member.getFullName()), notNull(source, member, depth));
  }

  /** The step for a struct whose columns are all named after the union's members, or null. */
  private @Nullable WriteStep members(List<Source.Field> struct, Schema union, int depth) {
    List<Schema> members = Unions.members(union);
    // A struct that has any of a lone record's fields is that record, and no wrapper around it.
    boolean loneRecord = members.size() == 1 && members.get(0).getType() == Type.RECORD;
    if (struct.isEmpty()
        || (loneRecord
            && WriteRules.pair(struct, members.get(0)).leftOver().size() < struct.size())) {
      return null;
    }
    List<String> typeNames = Unions.typeNames(union);
    Columns columns =
        new Columns(
            struct,
            IntStream.range(0, members.size())
                .mapToObj(i -> List.of(typeNames.get(i), Unions.positionalName(i)))
                .toList());
    if (!columns.leftOver().isEmpty()) {
      return null;
    }
    List<WriteStep.Field> steps = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      if (columns.of(i) != Columns.NONE) {
        Source.Field column = struct.get(columns.of(i));
        Schema member = members.get(i);
        Function<Source, WriteStep> ifSet =
            value -> new WriteStep.Member(branch(value, member, union, depth));
        WriteStep step =
            Misfit.inField(column.name(), () -> orNull(column.source(), NOTHING, ifSet));
        steps.add(new WriteStep.Field(column.name(), columns.of(i), step));
      }
    }
    return new WriteStep.Members(
        List.copyOf(steps),
        union.isNullable()
            ? nullAs(union)
            : WriteStep.Refuse.because("no member of " + Logical.describe(union) + " is set"));
  }

  private WriteStep record(List<Source.Field> struct, Schema type, int depth) {
    IdentityHashMap<Schema, WriteStep> byType =
        records.computeIfAbsent(struct, s -> new IdentityHashMap<>());
    WriteStep step = byType.get(type);
    if (step == null) {
      WriteStep.RecordOf record = new WriteStep.RecordOf();
      byType.put(type, record);
      try {
        addFields(record, struct, type, depth);
      } catch (Misfit e) {
        // A recursive plan may already refer to this record, which must then not write in part.
        record.add(new WriteStep.Field(type.getName(), 0, e.refusal()));
        failedRecords.put(record, e);
      }
      step = record;
    }
    Misfit failure = failedRecords.get(step);
    if (failure != null) {
      throw failure;
    }
    return step;
  }

  private void addFields(
      WriteStep.RecordOf record, List<Source.Field> struct, Schema type, int depth) {
    Columns columns = WriteRules.pair(struct, type);
    if (!columns.leftOver().isEmpty()) {
      throw leftOver(columns.leftOver().get(0), struct, type);
    }
    AlikeFields<WriteStep> alike = new AlikeFields<>();
    for (Schema.Field field : type.getFields()) {
      int index = columns.of(field.pos());
      Source source = index == Columns.NONE ? null : struct.get(index).source();
      WriteStep step;
      try {
        step =
            source == null
                ? missing(type, field)
                : alike.ofType(
                    field.schema(),
                    Equivalence.identity().wrap(source),
                    () -> plan(source, field.schema(), depth));
      } catch (Misfit e) {
        throw e.within(field.name());
      }
      record.add(new WriteStep.Field(field.name(), index, step));
    }
  }

  private static Misfit leftOver(String name, List<Source.Field> struct, Schema type) {
    boolean repeated = struct.stream().filter(c -> c.name().equalsIgnoreCase(name)).count() > 1;
    List<String> fields = type.getFields().stream().map(Schema.Field::name).toList();
    return new Misfit(
            repeated
                ? "more than one column has this name"
                : Logical.describe(type)
                    + " has no field for this column, only "
                    + Names.abbreviate(fields))
        .within(name);
  }

  private WriteStep missing(Schema record, Schema.Field field) {
    if (!field.hasDefaultValue()) {
      if (field.schema().isNullable()) {
        return nullAs(field.schema());
      }
      throw new Misfit("there is no such column, and the field has no default");
    }
    byte[] encoded = defaults.encode(record, field);
    if (encoded == null) {
      throw new Misfit(
          "there is no such column, and the field's default is not a valid "
              + Logical.describe(field.schema()));
    }
    return new WriteStep.Constant(encoded);
  }
}
