package io.abris.fuzz;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.abris.BadMessageException;
import io.abris.MessageHeaders;
import io.abris.config.Engine;
import io.abris.config.FromAvroConfig;
import io.abris.config.OnNewFields;
import io.abris.config.ReadSettings;
import io.abris.decode.DecodingLoop;
import io.abris.json.JsonLayout;
import io.abris.json.JsonOutput;
import io.abris.records.DatumLayouts;
import io.abris.sink.Layout;
import io.abris.sink.Sink;
import io.abris.sink.ValueOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.util.Utf8;

/** Reads each message as generic records, as JSON, into nothing and with rescue. All must agree. */
final class Subject {
  private static final Engine ENGINE = Engine.withOptions(Set.of());
  private static final JsonFactory JSON = new JsonFactory();

  private final ValueOutput values = new ValueOutput();
  private final ValueOutput rescued = new ValueOutput();
  private final JsonOutput json = new JsonOutput();
  private final DecodingLoop toValues;
  private final DecodingLoop toJson;
  private final DecodingLoop toNothing;
  private final DecodingLoop withRescue;

  /** A message's value, or else its error. */
  record Outcome(Object value, BadMessageException error) {}

  Subject(FromAvroConfig config, boolean byShape) {
    ReadSettings settings = config.plan(ENGINE);
    Layout generic = new Variant(DatumLayouts.of(settings.options()), byShape, false);
    toValues = new DecodingLoop(settings, generic, values);
    toJson = new DecodingLoop(settings, new Variant(JsonLayout.INSTANCE, byShape, false), json);
    toNothing = new DecodingLoop(settings, new Variant(generic, byShape, true), new ValueOutput());
    withRescue =
        new DecodingLoop(config.onNewFields(OnNewFields.RESCUE).plan(ENGINE), generic, rescued);
  }

  Outcome read(byte[] message) {
    BadMessageException error = toValues.tryDecode(message, MessageHeaders.NONE);
    for (DecodingLoop other : new DecodingLoop[] {toJson, toNothing, withRescue}) {
      BadMessageException own = other.tryDecode(message, MessageHeaders.NONE);
      requireEqual(error == null ? null : error.kind(), own == null ? null : own.kind());
    }
    if (error != null) {
      return new Outcome(null, error);
    }
    requireJson(json.toByteArray());
    if (rescued.rescued() != null) {
      requireJson(rescued.rescued());
    }
    return new Outcome(values.take(), null);
  }

  static void requireEqual(Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError("Expected " + expected + " but got " + actual);
    }
  }

  /** Our value must be Avro's, except that a message that is just a string gives a String. */
  static void requireAvrosValue(Object avros, Object ours) {
    requireEqual(avros instanceof Utf8 bare ? bare.toString() : avros, ours);
  }

  private static void requireJson(byte[] text) {
    try (JsonParser parser = JSON.createParser(text)) {
      Objects.requireNonNull(parser.nextToken());
      parser.skipChildren();
      requireEqual(null, parser.nextToken());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Variant(Layout layout, boolean matchesByShape, boolean discards)
      implements Layout {
    @Override
    public Sink sink(Schema reader) {
      return discards ? new Sink.Discard(layout.sink(reader)) : layout.sink(reader);
    }
  }
}
