package io.abris.compile;

import static java.util.Objects.requireNonNull;

import io.abris.bytecode.Code.Place;
import io.abris.plan.FieldStep;
import io.abris.plan.Step;
import io.abris.sink.BadValueException;
import io.abris.sink.Sink;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Walks a plan and its sinks together, generating the code for each value. */
final class ValueGenerator {
  private final Units units;
  private final SkipGenerator skipper;
  private final CollectionGenerator collections;

  ValueGenerator(Units units) {
    this.units = units;
    skipper = new SkipGenerator(units);
    collections = new CollectionGenerator(units, skipper, this::emit);
  }

  void emit(UnitCode code, Step step, Target target, Place place) {
    if (step instanceof Step.Mismatch mismatch) {
      refuse(code, mismatch.reason(), place);
    } else if (step instanceof Step.Choice choice) {
      units.union(
          code, place, choice.branches(), (own, branch, at) -> emit(own, branch, target, at));
    } else if (step instanceof Step.Default value) {
      code.invoke(readDefault(value, target), place);
    } else if (target.sink() instanceof Sink.Refuse refusal) {
      refuse(code, refusal.reason(), place);
    } else if (target.sink() instanceof Sink.Member member) {
      Target inner = target.part(Sink.Member.class, Sink.Member::sink);
      IntConsumer fill =
          struct ->
              emit(code, step, inner, code.fixedPlace(() -> code.load(struct), member.index()));
      inStruct(code, target, member.struct(), place, fill);
    } else if (step instanceof Step.Branch branch) {
      Target inner = target.part(Sink.OfUnion.class, union -> union.branches().get(branch.index()));
      emit(code, branch.step(), inner, place);
    } else if (step instanceof Step.RecordOf record) {
      record(code, record, target, place);
    } else if (step instanceof Step.ArrayOf array) {
      units.descend(code, collections.array(array, target), place);
    } else if (step instanceof Step.MapOf map) {
      units.descend(code, collections.map(map, target), place);
    } else {
      LeafGenerator.emit(code, (Step.Leaf) step, target, place);
    }
  }

  private static void refuse(UnitCode code, String reason, Place place) {
    code.invoke(
        (in, into, index) -> {
          throw BadValueException.incompatible(reason);
        },
        place);
  }

  /** A default that breaks its own type, or the engine's, is no fault of the message's bytes. */
  private Unit readDefault(Step.Default value, Target target) {
    Unit unit =
        units.generate("ReadDefault", code -> emit(code, value.step(), target, code.arguments()));
    byte[] encoded = value.encoded();
    return (in, into, index) -> {
      try {
        unit.read(in.overDefault(encoded), into, index);
      } catch (BadValueException e) {
        throw BadValueException.incompatible("the field's default is unusable: " + e.reason());
      }
    };
  }

  private void record(UnitCode code, Step.RecordOf record, Target target, Place place) {
    Sink.OfRecord sink = target.sink() == null ? null : target.as(Sink.OfRecord.class);
    List<Sink> sinks = sink == null ? null : sink.fields();
    Unit fields = units.once(record, sinks, target.stores(), () -> fields(record, target));
    int empty =
        units.writerShape.takesNoBytes(record.writer())
            ? record.fields().size()
            : units.writerShape.emptyFields(record.writer());
    if (empty > 0) {
      // These multiply in arrays and in records of records, with no bytes to run out of.
      code.claimItems(() -> code.push(empty), true);
    }
    int marks = record.marks();
    int firstMark = code.newInt(marks);
    if (marks > 0) {
      code.marks("reserve", firstMark);
      code.assign(firstMark);
    }
    if (sink == null) {
      units.descend(code, fields, new Place(code::pushNull, () -> code.load(firstMark)));
    } else {
      inStruct(
          code, target, sink, place, s -> units.descend(code, fields, code.place(s, firstMark)));
    }
    if (marks > 0) {
      code.marks("release", firstMark);
    }
  }

  /** Opens a struct, gives {@code fill} the local that holds it, and closes it. */
  private static void inStruct(
      UnitCode code, Target target, Sink.Struct struct, Place place, IntConsumer fill) {
    if (!target.stores()) {
      code.pushNull();
      fill.accept(code.store(Object.class));
      return;
    }
    code.constant(Sink.Struct.class, struct);
    code.push(place);
    code.call(Sink.Struct.class, "open");
    int opened = code.store(Object.class);
    fill.accept(opened);
    code.constant(Sink.Struct.class, struct);
    code.push(place);
    code.load(opened);
    code.call(Sink.Struct.class, "close");
  }

  private Unit fields(Step.RecordOf record, Target target) {
    IdentityHashMap<FieldStep, Unit> shared =
        units.<FieldStep, FieldValue>shareAmong(
            "ReadValue",
            record.fields(),
            field -> {
              FieldValue value = FieldValue.of(field, target);
              return value != null && value.isFlat() && weight(value.step()) > 0 ? value : null;
            },
            (code, value) -> emit(code, value.step(), value.target(), code.arguments()));
    return units.fields(
        "ReadFields",
        record.fields(),
        FieldStep::name,
        field ->
            field instanceof FieldStep.Read read && !shared.containsKey(field)
                ? weight(read.step())
                : 1,
        (code, field) -> field(code, field, target, shared.get(field)));
  }

  /** How much a step adds to its unit, where a number adds 1. A null is nearly free. */
  private static int weight(Step step) {
    if (step instanceof Step.Choice choice && Units.isInline(choice.branches())) {
      return choice.branches().stream().mapToInt(ValueGenerator::weight).sum();
    } else if (step instanceof Step.Branch branch) {
      return weight(branch.step());
    } else if (step instanceof Step.Primitive primitive) {
      return primitive.writer() == Schema.Type.NULL ? 0 : 1;
    }
    return step instanceof Step.Binary || step instanceof Step.Decimal ? 2 : 1;
  }

  private void field(UnitCode code, FieldStep field, Target record, @Nullable Unit shared) {
    if (field instanceof FieldStep.Defer defer) {
      pushMark(code, defer.mark());
      code.cursor("position");
      code.call(Marks.class, "set");
      skipper.skip(code, defer.writer());
      return;
    }
    FieldValue value = requireNonNull(FieldValue.of(field, record));
    Place place =
        field instanceof FieldStep.Read read
            ? code.fixedPlace(code.arguments().into(), read.index())
            : code.arguments();
    Runnable readValue =
        shared == null
            ? () -> emit(code, value.step(), value.target(), place)
            : () -> code.invoke(shared, place);
    if (field instanceof FieldStep.Read read && read.mark() != FieldStep.Read.HERE) {
      code.andComeBack(
          () -> {
            pushMark(code, read.mark());
            code.call(Marks.class, "get");
            code.cursor("seek", code.store(int.class));
            readValue.run();
          });
    } else {
      readValue.run();
    }
  }

  /** Pushes the marks, and the number among them of one of this record's. */
  private static void pushMark(UnitCode code, int mark) {
    code.pushMarks();
    code.arguments().index().run();
    code.push(mark);
    code.add();
  }
}
