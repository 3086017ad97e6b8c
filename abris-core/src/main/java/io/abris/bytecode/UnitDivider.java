package io.abris.bytecode;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.abris.schema.AlikeFields;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Divides the code of one reader or writer into units: methods that are small enough for the JIT to
 * inline into.
 *
 * @param <U> a unit's interface
 * @param <C> a unit's body
 */
public class UnitDivider<U, C extends Code<U>> {
  /** Past about this many numbers in a method, HotSpot stops inlining what they call. */
  private static final int VALUES_PER_UNIT = 12;

  /** With this many fields, a call costs little beside the unit's work. */
  private static final int OUT_OF_LINE_FIELDS = 4;

  private static final int CALLS_PER_UNIT = 32;

  /** From this many fields on, a copy of the code for each no longer fits the processor's cache. */
  private static final int WIDE_RECORD = 32;

  private static final int FIELDS_PER_SHARED_UNIT = 3;

  /** Generating a unit inside another takes kilobytes of stack, so deeper ones wait their turn. */
  private static final int MAX_OPEN_UNITS = 32;

  private final Function<String, C> newCode;
  private final Function<Supplier<U>, U> forward;
  private final Map<Key, U> shared = new HashMap<>();
  private final Deque<Runnable> postponed = new ArrayDeque<>();
  private int count;
  private int open;

  /**
   * Starts with no units.
   *
   * @param newCode starts a body, given its label
   * @param forward makes a unit that calls one still being generated, for recursion
   */
  public UnitDivider(Function<String, C> newCode, Function<Supplier<U>, U> forward) {
    this.newCode = newCode;
    this.forward = forward;
  }

  /** How many units there are so far. */
  public int count() {
    return count;
  }

  public U generate(String label, Consumer<C> body) {
    if (open > MAX_OPEN_UNITS) {
      AtomicReference<U> finished = new AtomicReference<>();
      postponed.add(() -> finished.set(generate(label, body)));
      return forward.apply(() -> requireNonNull(finished.get()));
    }
    C code = newCode.apply(label);
    open++;
    body.accept(code);
    while (open == 1 && !postponed.isEmpty()) {
      postponed.remove().run();
    }
    open--;
    count++;
    return code.finish();
  }

  /** Generates a unit once for each {@code subject} and {@code variant}, compared by identity. */
  public U once(Object subject, @Nullable Object variant, boolean stores, Supplier<U> generate) {
    Key key = new Key(subject, variant, stores);
    U known = shared.get(key);
    if (known != null) {
      return known;
    }
    AtomicReference<U> finished = new AtomicReference<>();
    shared.put(key, forward.apply(() -> requireNonNull(finished.get())));
    U unit = generate.get();
    finished.set(unit);
    shared.put(key, unit);
    return unit;
  }

  /**
   * For a wide record, a unit for each kind of value that several of its fields hold. A field calls
   * it with its own index, which costs less than fetching another kilobyte of code from memory.
   *
   * @param kindOf all that a field's code depends on; null to leave the field out
   * @return the unit of each field that has one
   */
  public <F, K> IdentityHashMap<F, U> shareAmong(
      String label, List<F> fields, Function<F, @Nullable K> kindOf, BiConsumer<C, K> emit) {
    IdentityHashMap<F, U> units = new IdentityHashMap<>();
    AlikeFields<List<F>> byKind = new AlikeFields<>();
    for (F field : fields.size() < WIDE_RECORD ? List.<F>of() : fields) {
      K kind = kindOf.apply(field);
      if (kind != null) {
        List<F> alike = byKind.ofKind(kind, ArrayList::new);
        alike.add(field);
        if (alike.size() == FIELDS_PER_SHARED_UNIT) {
          Consumer<C> body = code -> emit.accept(code, kind);
          U unit = generate(label, body.andThen(Code::keepOutOfLine));
          alike.forEach(each -> units.put(each, unit));
        } else if (alike.size() > FIELDS_PER_SHARED_UNIT) {
          units.put(field, units.get(alike.get(0)));
        }
      }
    }
    return units;
  }

  /** One unit for all of a record's fields, however many. */
  public <F> U fields(
      String label,
      List<F> fields,
      Function<F, String> name,
      ToIntFunction<F> values,
      BiConsumer<C, F> emit) {
    List<U> parts = new ArrayList<>();
    for (List<F> chunk : chunks(fields, values)) {
      String[] names = chunk.stream().map(name).toArray(String[]::new);
      parts.add(
          generate(
              label,
              code -> {
                code.inFields(names, i -> emit.accept(code, chunk.get(i)));
                if (chunk.size() >= OUT_OF_LINE_FIELDS) {
                  code.keepOutOfLine();
                }
              }));
    }
    while (parts.size() != 1) {
      List<List<U>> groups =
          parts.isEmpty() ? List.of(parts) : Lists.partition(parts, CALLS_PER_UNIT);
      parts = groups.stream().map(group -> sequence(label, group)).toList();
    }
    return parts.get(0);
  }

  private U sequence(String label, List<U> parts) {
    return generate(label, code -> parts.forEach(part -> code.invoke(part, code.arguments())));
  }

  private static <F> List<List<F>> chunks(List<F> fields, ToIntFunction<F> values) {
    List<List<F>> chunks = new ArrayList<>();
    int room = 0;
    for (F field : fields) {
      int size = Math.max(1, values.applyAsInt(field));
      if (size > room) {
        chunks.add(new ArrayList<>());
        room = VALUES_PER_UNIT;
      }
      chunks.get(chunks.size() - 1).add(field);
      room -= size;
    }
    return chunks;
  }

  private record Key(Object subject, @Nullable Object variant, boolean stores) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && key.subject == subject
          && key.variant == variant
          && key.stores == stores;
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(subject) + System.identityHashCode(variant);
    }
  }
}
