package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads the values of parameters from text. */
public final class ValueLists {

  private ValueLists() {}

  /**
   * Reads as many values as there are and the type can hold. A string is quoted or one word.
   *
   * @param separator what may follow each value besides white space
   */
  public static Values read(Cursor text, OslType type, String separator) {
    int limit =
        (type.isUnsizedArray() ? type.arrayOf(OslType.MAX_ARRAY_LENGTH) : type).componentCount();
    if (type.base().isFloatBased()) {
      return new Values.Floats(
          read(text, limit, separator, () -> Optional.ofNullable(text.takeFloat())));
    }
    return type.base() == BaseType.INT
        ? new Values.Ints(read(text, limit, separator, () -> Optional.ofNullable(text.takeInt())))
        : new Values.Strings(read(text, limit, separator, () -> string(text)));
  }

  private static <T> List<T> read(
      Cursor text, int limit, String separator, Supplier<Optional<T>> next) {
    List<T> list = new ArrayList<>();
    while (list.size() < limit) {
      Optional<T> value = next.get();
      if (value.isEmpty()) {
        break;
      }
      list.add(value.get());
      text.take(separator);
    }
    return list;
  }

  private static Optional<ByteString> string(Cursor text) {
    if (text.sees("\"")) {
      return Optional.ofNullable(text.takeQuoted()).map(Escapes::unescape);
    }
    ByteString word =
        text.sees("[[") ? ByteString.EMPTY : text.takeWhile(c -> !Cursor.isSpace(c) && c != ';');
    return word.isEmpty() ? Optional.empty() : Optional.of(word);
  }

  static Values resized(Values values, int size) {
    return switch (values) {
      case Values.Ints(List<Integer> list) -> new Values.Ints(resized(list, size, 0));
      case Values.Floats(List<Float> list) -> new Values.Floats(resized(list, size, 0f));
      case Values.Strings(List<ByteString> list) ->
          new Values.Strings(resized(list, size, ByteString.EMPTY));
      case Values.None _ -> values;
    };
  }

  private static <T> List<T> resized(List<T> list, int size, T zero) {
    List<T> result = new ArrayList<>(list.subList(0, Math.min(size, list.size())));
    result.addAll(Collections.nCopies(size - result.size(), zero));
    return result;
  }
}
