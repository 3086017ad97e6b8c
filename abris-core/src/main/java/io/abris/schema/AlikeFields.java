package io.abris.schema;

import com.google.common.base.Equivalence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.Schema;

/**
 * Makes one sink, source or step for all of a record's fields that are alike, so that the compiler
 * can give them one piece of code.
 */
public final class AlikeFields<V> {
  private final Map<List<Object>, V> made = new HashMap<>();

  /**
   * What {@code make} gives, or gave for an equal type and the very same {@code context}. Records,
   * arrays and maps are always made anew, since comparing them may take long.
   */
  public V get(Schema type, Object context, Supplier<V> make) {
    return isFlat(type)
        ? made.computeIfAbsent(List.of(type, Equivalence.identity().wrap(context)), k -> make.get())
        : make.get();
  }

  private static boolean isFlat(Schema type) {
    return switch (type.getType()) {
      case RECORD, ARRAY, MAP -> false;
      case UNION -> type.getTypes().stream().allMatch(AlikeFields::isFlat);
      default -> true;
    };
  }
}
