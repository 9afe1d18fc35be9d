package dev.chiaro.internal.runtime.export;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.llvm.Linkage;
import java.util.Set;

/** Spells users' names and values so that C and C++ both read them. */
final class CNames {
  /** Keywords, and the names of types and macros that are in force where a header is read. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
          char16_t char32_t class co_await co_return co_yield compl concept const const_cast
          consteval constexpr constinit continue decltype default delete do double dynamic_cast else
          enum explicit export extern false float for friend goto if inline int long mutable
          namespace new noexcept not not_eq nullptr operator or or_eq private protected public
          register reinterpret_cast requires restrict return short signed sizeof static
          static_assert static_cast struct switch template this thread_local throw true try typedef
          typeid typename typeof typeof_unqual union unsigned using virtual void volatile wchar_t
          while xor xor_eq
          int32_t chiaro_string errno linux unix NULL NAN INFINITY EOF
          """
              .split("\\s+"));

  private CNames() {}

  /**
   * An identifier like {@code name}, byte for byte, that is neither reserved nor taken. It is then
   * taken.
   */
  static String member(ByteString name, Set<String> taken) {
    String member = Linkage.identifier(name.latin1()).replaceFirst("^_(?=[_A-Z])", "v_");
    while (RESERVED.contains(member) || !taken.add(member)) {
      member += "_";
    }
    return member;
  }

  static String number(float value) {
    if (Float.isFinite(value)) {
      return value + "f";
    }
    return Float.isNaN(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY";
  }

  /** The literal of a string. A question mark is escaped, as it may start a trigraph. */
  static String literal(ByteString bytes) {
    StringBuilder text = new StringBuilder("\"");
    for (int i = 0; i < bytes.length(); i++) {
      char c = (char) bytes.at(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?') {
        text.append("\\%03o".formatted((int) c));
      } else {
        text.append(c);
      }
    }
    return text.append('"').toString();
  }
}
