package io.abris.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** Writes what goes before a value: a comma, and a field's name or a map's key. */
interface Position {
  Position TOP = (into, index) -> (JsonOutput) into;

  Position ELEMENT =
      (into, index) -> {
        JsonOutput out = (JsonOutput) into;
        out.writeWord(',', Integer.signum(index));
        return out;
      };

  Position MAP_VALUE =
      (into, index) -> {
        JsonOutput out = ELEMENT.start(into, index);
        out.keys.write(index, out);
        out.write(':');
        return out;
      };

  JsonOutput start(Object into, int index);

  /** One field, whatever its index. */
  static Position field(String name, boolean first) {
    Literal prefix = prefix(name, first);
    return (into, index) -> {
      JsonOutput out = (JsonOutput) into;
      prefix.writeTo(out);
      return out;
    };
  }

  /** Any of a record's fields, by its index. */
  static Position fields(List<String> names) {
    Literal[] prefixes = new Literal[names.size()];
    Arrays.setAll(prefixes, i -> prefix(names.get(i), i == 0));
    return (into, index) -> {
      JsonOutput out = (JsonOutput) into;
      prefixes[index].writeTo(out);
      return out;
    };
  }

  private static Literal prefix(String name, boolean first) {
    byte[] utf8 = name.getBytes(UTF_8);
    JsonOutput text = ELEMENT.start(new JsonOutput(), first ? 0 : 1);
    text.writeString(utf8, 0, utf8.length);
    text.write(':');
    return Literal.of(text.toByteArray());
  }
}
