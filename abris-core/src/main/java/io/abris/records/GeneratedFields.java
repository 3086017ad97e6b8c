package io.abris.records;

import com.google.common.base.Throwables;
import io.abris.records.DatumModel.FieldType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Conversion;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.AvroGenerated;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** How the fields of one specific record's class are filled. */
final class GeneratedFields {
  private static final MethodType SETTER =
      MethodType.methodType(void.class, Object.class, Object.class);

  private final Class<? extends IndexedRecord> type;
  private final SpecificData model;
  private final Map<String, Field> declared = new HashMap<>();

  GeneratedFields(IndexedRecord sample) {
    type = sample.getClass();
    model = sample instanceof SpecificRecordBase base ? base.getSpecificData() : SpecificData.get();
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        // Avro's compiler puts a dollar after a name that is a Java keyword.
        declared.put(field.getName().replaceFirst("\\$$", ""), field);
      }
    }
  }

  FieldType typeOf(Schema.Field field) {
    Field own = declared.get(field.name());
    return new FieldType(slot(own), logical -> conversion(logical, own));
  }

  /**
   * By default Avro's compiler gives a decimal field the type ByteBuffer, and yet registers the
   * conversion to BigDecimal. So the field's own type has the last word.
   */
  private @Nullable Conversion<?> conversion(LogicalType logical, @Nullable Field field) {
    Conversion<?> conversion = model.getConversionFor(logical);
    return conversion == null
            || field == null
            || holds(field.getGenericType(), conversion.getConvertedType())
        ? conversion
        : null;
  }

  /** Whether a field's type, or its innermost element's or value's, takes that class. */
  private static boolean holds(Type declaredType, Class<?> value) {
    if (declaredType instanceof ParameterizedType container) {
      Type[] arguments = container.getActualTypeArguments();
      return container.getRawType().equals(value) || holds(arguments[arguments.length - 1], value);
    }
    return !(declaredType instanceof Class<?> plain) || plain.isAssignableFrom(value);
  }

  /**
   * A generated {@code put} only assigns the field, but through a switch that soon grows too large
   * for the JIT to inline, and that needs each number boxed.
   */
  private Slot slot(@Nullable Field field) {
    MethodHandle setter =
        field != null && type.isAnnotationPresent(AvroGenerated.class) ? setter(field) : null;
    if (setter == null) {
      // The cast tells the JIT the exact class, which makes this shared call a direct one.
      Class<? extends IndexedRecord> exact = type;
      return (into, index, value) -> exact.cast(into).put(index, value);
    }
    return (into, index, value) -> {
      try {
        setter.invokeExact(into, value);
      } catch (Throwable e) {
        Throwables.throwIfUnchecked(e);
        throw new IllegalStateException(e);
      }
    };
  }

  /** Null if the class's module keeps its fields closed. */
  private static @Nullable MethodHandle setter(Field field) {
    try {
      field.trySetAccessible();
      return MethodHandles.lookup().unreflectSetter(field).asType(SETTER);
    } catch (IllegalAccessException closed) {
      return null;
    }
  }
}
