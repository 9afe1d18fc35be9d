package dev.chiaro.internal.frontend.oso;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.bytes.Escapes;
import java.util.List;

/** The scalars of a constant, a default or a metadata item, element by element. */
public sealed interface Values {
  /** The values of a symbol that has none: a variable, a closure or a struct. */
  Values NONE = new None();

  List<?> list();

  default int size() {
    return list().size();
  }

  /** No values. */
  final class None implements Values {
    private None() {}

    @Override
    public List<?> list() {
      return List.of();
    }
  }

  /** The values of an int or an array of them. */
  record Ints(List<Integer> list) implements Values {
    public Ints {
      list = List.copyOf(list);
    }
  }

  /** The components of a float, triple or matrix, or of an array of them. */
  record Floats(List<Float> list) implements Values {
    public Floats {
      list = List.copyOf(list);
    }
  }

  /** The values of a string or an array of them. */
  record Strings(List<ByteString> list) implements Values {
    public Strings {
      list = List.copyOf(list);
    }
  }

  /** The scalars as text, with strings in quotes. */
  default ByteString spell(String separator, Conversion floats) {
    ByteString.Builder text = new ByteString.Builder();
    for (Object value : list()) {
      text.append(text.length() > 0 ? separator : "");
      if (value instanceof ByteString string) {
        text.append('"').append(Escapes.escape(string)).append('"');
      } else {
        text.append(value instanceof Float number ? floats.format(number) : value.toString());
      }
    }
    return text.build();
  }

  /** Returns an int; the values must be {@link Ints}. */
  default int intAt(int index) {
    return ((Ints) this).list().get(index);
  }

  /** Returns a float; the values must be {@link Floats}. */
  default float floatAt(int index) {
    return ((Floats) this).list().get(index);
  }

  /** Returns a string; the values must be {@link Strings}. */
  default ByteString stringAt(int index) {
    return ((Strings) this).list().get(index);
  }
}
