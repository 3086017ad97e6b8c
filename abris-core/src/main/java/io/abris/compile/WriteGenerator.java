package io.abris.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Equivalence;
import com.google.common.collect.Lists;
import io.abris.bytecode.Code.Place;
import io.abris.bytecode.UnitDivider;
import io.abris.plan.WriteStep;
import io.abris.source.Source;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;

/** Walks a write plan, generating the code for each value. */
final class WriteGenerator {
  private static final int CASES_PER_UNIT = 4;

  final UnitDivider<WriteUnit, WriteCode> units =
      new UnitDivider<>(
          WriteCode::new, later -> (out, from, index) -> later.get().write(out, from, index));
  private final boolean recursive;

  WriteGenerator(boolean recursive) {
    this.recursive = recursive;
  }

  void emit(WriteCode code, WriteStep step, Place place) {
    if (step instanceof WriteStep.Branch branch) {
      code.buffer("writeSmall", () -> code.push(branch.index()));
      emit(code, branch.step(), place);
    } else if (step instanceof WriteStep.Postponed postponed) {
      emit(code, postponed.step(), place);
    } else if (step instanceof WriteStep.Choice choice) {
      choice(code, choice, place);
    } else if (step instanceof WriteStep.Fetch fetch) {
      fetch(code, fetch, place);
    } else if (step instanceof WriteStep.RecordOf record) {
      descend(code, units.once(record, null, true, () -> fields(record.fields())), place);
    } else if (step instanceof WriteStep.Members members) {
      members(code, members, place);
    } else if (step instanceof WriteStep.Member member) {
      code.buffer("startMember", code.arguments().index());
      emit(code, member.step(), place);
    } else if (step instanceof WriteStep.ArrayOf array) {
      descend(code, units.generate("WriteArray", own -> array(own, array)), place);
    } else if (step instanceof WriteStep.MapOf map) {
      descend(code, units.generate("WriteMap", own -> map(own, map)), place);
    } else if (!(step instanceof WriteStep.Constant constant && constant.encoded().length == 0)) {
      code.invoke(LeafWriters.of((WriteStep.Leaf) step), place);
    }
  }

  private void fetch(WriteCode code, WriteStep.Fetch fetch, Place place) {
    int object = code.fetch(fetch.getter(), place);
    Runnable write = () -> emit(code, fetch.step(), code.fixedPlace(() -> code.load(object), 0));
    WriteStep ifNull = fetch.ifNull();
    if (ifNull == null) {
      write.run();
    } else {
      code.ifNull(object, () -> emit(code, ifNull, place), write);
    }
  }

  /** The first few cases are inline; each further few are a unit that ends by calling the next. */
  private void choice(WriteCode code, WriteStep.Choice choice, Place place) {
    List<List<WriteStep.Case>> groups = Lists.partition(choice.cases(), CASES_PER_UNIT);
    Emitter rest = (own, at) -> emit(own, choice.otherwise(), at);
    for (int i = groups.size() - 1; i > 0; i--) {
      List<WriteStep.Case> group = groups.get(i);
      Emitter otherwise = rest;
      WriteUnit unit =
          units.generate("WriteCases", own -> cases(own, group, own.arguments(), otherwise));
      rest = (own, at) -> own.invoke(unit, at);
    }
    cases(code, groups.isEmpty() ? List.of() : groups.get(0), place, rest);
  }

  private void cases(WriteCode code, List<WriteStep.Case> cases, Place place, Emitter otherwise) {
    if (cases.isEmpty()) {
      otherwise.emit(code, place);
      return;
    }
    code.ifApplies(
        cases.get(0).applies(),
        place,
        () -> emit(code, cases.get(0).step(), place),
        () -> cases(code, cases.subList(1, cases.size()), place, otherwise));
  }

  private WriteUnit fields(List<WriteStep.Field> fields) {
    // The planner gives the very same step to fields that are alike. It never does to a union's
    // members, which need their unit's own index.
    IdentityHashMap<WriteStep.Field, WriteUnit> shared =
        units.shareAmong(
            "WriteValue",
            fields,
            field -> Equivalence.identity().wrap(field.step()),
            (code, step) -> emit(code, requireNonNull(step.get()), code.arguments()));
    return units.fields(
        "WriteFields",
        fields,
        WriteStep.Field::name,
        // Getting and writing a value is about three times the bytecode of reading a number.
        field -> shared.containsKey(field) ? 1 : 3,
        (code, field) -> {
          Place place = code.fixedPlace(code.arguments().into(), field.index());
          WriteUnit unit = shared.get(field);
          if (unit == null) {
            emit(code, field.step(), place);
          } else {
            code.invoke(unit, place);
          }
        });
  }

  /** A member that is set writes at least its index, so the position tells whether one was. */
  private void members(WriteCode code, WriteStep.Members members, Place place) {
    code.buffer("position");
    int start = code.store(int.class);
    code.invoke(fields(members.members()), new Place(place.into(), () -> code.load(start)));
    code.buffer("position");
    code.ifEqual(code.store(int.class), start, () -> emit(code, members.ifNone(), place));
  }

  private void array(WriteCode code, WriteStep.ArrayOf array) {
    Runnable from = code.arguments().into();
    block(
        code,
        array.size(),
        index -> emit(code, array.element(), new Place(from, () -> code.load(index))));
  }

  private void map(WriteCode code, WriteStep.MapOf map) {
    int keys = code.fetch(map.source().keys(), code.arguments());
    int values = code.fetch(map.source().values(), code.arguments());
    block(
        code,
        map.source().size(),
        index -> {
          emit(code, map.key(), code.place(keys, index));
          emit(code, map.value(), code.place(values, index));
        });
  }

  /** All items go in one block, which an empty one follows. */
  private static void block(WriteCode code, Source.Size items, IntConsumer item) {
    int size = code.size(items);
    int index = code.newInt(0);
    code.ifLess(index, size, () -> code.buffer("writeSmall", () -> code.load(size)));
    code.inItem(index, () -> code.countUp(index, size, () -> item.accept(index)));
    code.buffer("writeSmall", () -> code.push(0));
  }

  /** Counts depth where the schema does not bound it, since objects can even contain themselves. */
  private void descend(WriteCode code, WriteUnit unit, Place place) {
    if (recursive) {
      code.buffer("descend");
    }
    code.invoke(unit, place);
    if (recursive) {
      code.buffer("ascend");
    }
  }

  private interface Emitter {
    void emit(WriteCode code, Place place);
  }
}
