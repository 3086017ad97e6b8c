package io.abris.compile;

import io.abris.plan.FieldStep;
import io.abris.plan.Step;
import io.abris.sink.Sink;
import org.jspecify.annotations.Nullable;

/** What a field holds and where that goes. Two are equal if the same code serves both. */
record FieldValue(Step step, Target target) {
  /** Null for a field that is only passed over. */
  static @Nullable FieldValue of(FieldStep field, Target record) {
    if (field instanceof FieldStep.Read read) {
      return new FieldValue(
          read.step(), record.part(Sink.OfRecord.class, sink -> sink.fields().get(read.index())));
    }
    return field instanceof FieldStep.Drop drop
        ? new FieldValue(drop.step(), Target.NOWHERE)
        : null;
  }

  /** Whether this is a leaf or a union of them. Only those are quick to compare. */
  boolean isFlat() {
    return isFlat(step);
  }

  private static boolean isFlat(Step step) {
    if (step instanceof Step.Choice choice) {
      return choice.branches().stream().allMatch(FieldValue::isFlat);
    }
    return step instanceof Step.Branch branch
        ? isFlat(branch.step())
        : step instanceof Step.Leaf || step instanceof Step.Mismatch;
  }

  /** Sinks are compared by identity, since those of a recursive schema have cycles. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldValue value
        && value.target.sink() == target.sink()
        && value.target.stores() == target.stores()
        && value.step.equals(step);
  }

  @Override
  public int hashCode() {
    return 31 * step.hashCode() + System.identityHashCode(target.sink());
  }
}
