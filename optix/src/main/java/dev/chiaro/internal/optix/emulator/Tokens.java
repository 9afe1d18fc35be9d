package dev.chiaro.internal.optix.emulator;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words and signs of PTX text, without its comments. */
final class Tokens {
  private static final Pattern TOKEN =
      Pattern.compile("\\G(?:\\s++|//[^\\n]*+|(-?[\\w.%$]++|\\S))");

  private final Matcher matcher;
  private String next = "";

  Tokens(String text) {
    matcher = TOKEN.matcher(text);
    take();
  }

  /** The next token, which is empty at the end. */
  String peek() {
    return next;
  }

  String take() {
    String taken = next;
    next = "";
    while (next.isEmpty() && matcher.find()) {
      next = Objects.requireNonNullElse(matcher.group(1), "");
    }
    return taken;
  }

  boolean accept(String token) {
    boolean found = next.equals(token);
    if (found) {
      take();
    }
    return found;
  }

  void expect(String token) {
    if (!accept(token)) {
      throw new PtxFault("expected '" + token + "', not '" + next + "'");
    }
  }

  /** Reads items with commas between them, up to and with a closing token. */
  <T> List<T> list(String close, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!accept(close)) {
      if (!items.isEmpty()) {
        expect(",");
      }
      items.add(item.get());
    }
    return items;
  }

  static boolean isNumber(String token) {
    return token.startsWith("-") || (!token.isEmpty() && Character.isDigit(token.charAt(0)));
  }

  /** The bits of a literal: decimal, hexadecimal, or a float's after {@code 0f} or {@code 0d}. */
  static long number(String token) {
    return token.startsWith("0x") || token.startsWith("0f") || token.startsWith("0d")
        ? Long.parseUnsignedLong(token.substring(2), 16)
        : Long.parseLong(token);
  }
}
