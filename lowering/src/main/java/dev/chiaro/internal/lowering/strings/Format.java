package dev.chiaro.internal.lowering.strings;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import java.util.ArrayList;
import java.util.List;

/** A parsed C format: literal text with a conversion between each piece and the next. */
public final class Format {
  /** A larger width or precision is taken as this. */
  public static final int MAX_FIELD = 10_000;

  private static final String FLAGS = "-+ #0";
  private static final String LETTERS = "cdeEfFgGimnopsuvxX";

  /** Gives the text of each argument. */
  @FunctionalInterface
  public interface Arguments {
    /** Appends the argument at {@code position}; positions are asked for in order. */
    void append(int position, Conversion conversion, ByteString.Builder out);
  }

  private final List<ByteString> literals = new ArrayList<>();
  private final List<Conversion> conversions = new ArrayList<>();
  private final String text;
  private int at;

  public Format(ByteString format) {
    text = format.latin1();
    StringBuilder literal = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c != '%' || at == text.length() || take('%')) {
        literal.append(c);
      } else {
        literals.add(ByteString.ofLatin1(literal.toString()));
        literal.setLength(0);
        conversions.add(conversion());
      }
    }
    literals.add(ByteString.ofLatin1(literal.toString()));
  }

  /** Conversions beyond the {@code count} arguments print nothing. */
  public ByteString apply(int count, Arguments arguments) {
    ByteString.Builder out = new ByteString.Builder().append(literals.getFirst());
    for (int i = 0; i < conversions.size(); i++) {
      if (i < count) {
        arguments.append(i, conversions.get(i), out);
      }
      out.append(literals.get(i + 1));
    }
    return out.build();
  }

  private Conversion conversion() {
    int start = at;
    while (at < text.length() && FLAGS.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    String flags = text.substring(start, at);
    int width = number();
    int precision = take('.') ? number() : -1;
    // Length modifiers, and anything else before the letter, mean nothing in OSL.
    while (at < text.length() && LETTERS.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return new Conversion(flags, width, precision, at < text.length() ? text.charAt(at++) : 's');
  }

  private int number() {
    int value = 0;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      value = Math.min(MAX_FIELD, value * 10 + text.charAt(at++) - '0');
    }
    return value;
  }

  private boolean take(char wanted) {
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }
}
