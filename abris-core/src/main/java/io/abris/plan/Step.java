package io.abris.plan;

import io.abris.schema.Logical;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** How to get one value of the reader's type from the writer's bytes. */
public sealed interface Step {

  /** A step that reads no other step. */
  sealed interface Leaf extends Step {}

  /** A null, boolean or number: converted by {@code time} if present, then promoted. */
  record Primitive(Schema.Type writer, Schema.Type reader, @Nullable TimeRule time)
      implements Leaf {
    static final Primitive NULL = new Primitive(Schema.Type.NULL, Schema.Type.NULL, null);
  }

  /** A string, bytes or fixed, where each side that is a string requires valid UTF-8. */
  record Binary(Extent extent, boolean writerIsString, boolean readerIsString) implements Leaf {}

  /**
   * A decimal, where a side with no annotation takes the other's.
   *
   * @param readerSize the length that the reader's fixed type demands, or 0
   * @param writerIsPlain whether the writer has no annotation, so that any bytes are sound
   */
  record Decimal(
      Extent extent,
      Logical.Decimal writer,
      Logical.Decimal reader,
      int readerSize,
      boolean writerIsPlain)
      implements Leaf {}

  /**
   * An enum's symbol.
   *
   * @param ordinals for each of the writer's symbols its place among the reader's, or -1
   */
  record Symbol(List<String> writer, List<String> reader, List<Integer> ordinals) implements Leaf {}

  /** An array, with the writer's type for its elements. */
  record ArrayOf(Schema writerElement, Step element) implements Step {}

  /** A map, with the writer's type for its values. */
  record MapOf(Schema writerValue, Step value) implements Step {}

  /** The writer's union: reads an index and takes that step. */
  record Choice(List<Step> branches) implements Step {}

  /** The value goes to one branch of the reader's union. */
  record Branch(int index, Step step) implements Step {}

  /** Takes {@code step} over an encoded default in place of the message. */
  @SuppressWarnings("ArrayRecordComponent") // Defaults are not compared.
  record Default(byte[] encoded, Step step) implements Step {}

  /** The reader cannot express this value. Only messages that get here fail. */
  record Mismatch(String reason) implements Step {}

  /** A record. It is compared by identity, since the plan of a recursive schema has cycles. */
  final class RecordOf implements Step {
    private final Schema writer;
    private final boolean unionMember;
    private final List<FieldStep> fields = new ArrayList<>();
    private int marks;

    RecordOf(Schema writer, boolean unionMember) {
      this.writer = writer;
      this.unionMember = unionMember;
    }

    /** Whether the writer's value, a union's member or a bare message, becomes one field. */
    public boolean isUnionMember() {
      return unionMember;
    }

    /** The writer's type, which is a record unless this {@link #isUnionMember}. */
    public Schema writer() {
      return writer;
    }

    /** In order, these consume the writer's fields and produce the reader's. */
    public List<FieldStep> fields() {
      return Collections.unmodifiableList(fields);
    }

    /** How many of the fields are {@link FieldStep.Defer deferred}. */
    public int marks() {
      return marks;
    }

    void add(FieldStep field) {
      fields.add(field);
      marks += field instanceof FieldStep.Defer ? 1 : 0;
    }
  }

  /** How many bytes a value has: a fixed {@code size}, or one of the two constants. */
  record Extent(int size) {
    /** As many as the length before them says. */
    public static final Extent PREFIXED = new Extent(-1);

    /** All that remain. */
    public static final Extent REST = new Extent(-2);
  }
}
