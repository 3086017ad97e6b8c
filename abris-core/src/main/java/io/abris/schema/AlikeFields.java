package io.abris.schema;

import com.google.common.base.Equivalence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.Schema;

/**
 * Makes one sink, source or step for a record's fields that are alike, so that the compiler can
 * give them one piece of code.
 */
public final class AlikeFields<V> {
  /** Past this it starts again, since a schema can be made so that all its kinds hash alike. */
  private static final int MAX_KINDS = 64;

  private final Map<Object, V> made = new HashMap<>();

  /** What {@code make} gives, or what it gave for an equal {@code kind}. */
  public V ofKind(Object kind, Supplier<V> make) {
    V value = made.get(kind);
    if (value == null) {
      if (made.size() == MAX_KINDS) {
        made.clear();
      }
      value = make.get();
      made.put(kind, value);
    }
    return value;
  }

  /** As {@link #ofKind}, for a type that holds no record, array or map. Others are made anew. */
  public V ofType(Schema type, Supplier<V> make) {
    return ofType(type, List.of(), make);
  }

  /** The same, where the result also depends on {@code context}. */
  public V ofType(Schema type, Object context, Supplier<V> make) {
    List<Schema> members = type.isUnion() ? type.getTypes() : List.of(type);
    if (members.stream().anyMatch(AlikeFields::holdsOthers)) {
      return make.get();
    }
    List<Object> kinds = members.stream().map(AlikeFields::kindOf).toList();
    return ofKind(List.of(type.getType(), kinds, context), make);
  }

  private static boolean holdsOthers(Schema type) {
    return switch (type.getType()) {
      case RECORD, ARRAY, MAP -> true;
      default -> false;
    };
  }

  /** A named type is defined once and used any number of times, so it is never walked. */
  private static Object kindOf(Schema type) {
    return switch (type.getType()) {
      case ENUM, FIXED -> Equivalence.identity().wrap(type);
      default -> type;
    };
  }
}
