package dev.chiaro.internal.lowering.strings;

import dev.chiaro.internal.bytes.ByteString;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A regular expression in OSL's dialect: ECMAScript's with POSIX classes in brackets. */
public final class Regex {
  /** How often one match may look at a character. It keeps backtracking from hanging the host. */
  public static final int MAX_STEPS = 50_000_000;

  /** What came of a match. */
  public enum Outcome {
    NO_MATCH,
    MATCH,
    MALFORMED,
    TOO_COSTLY
  }

  private final int sourceLength;
  private final @Nullable Pattern pattern;

  public Regex(ByteString source) {
    sourceLength = source.length();
    pattern = compile(source.latin1());
  }

  /**
   * Searches the subject, or with {@code whole} matches all of it.
   *
   * @param bounds gets the start and end of the match and then of each group; a group that took no
   *     part is empty at the subject's end, and the slots left over get the pattern's length
   */
  public Outcome match(ByteString subject, boolean whole, int[] bounds) {
    Arrays.fill(bounds, sourceLength);
    if (pattern == null) {
      return Outcome.MALFORMED;
    }
    Matcher matcher = pattern.matcher(new Metered(subject.latin1()));
    try {
      if (!(whole ? matcher.matches() : matcher.find())) {
        return Outcome.NO_MATCH;
      }
    } catch (OutOfSteps | StackOverflowError _) {
      return Outcome.TOO_COSTLY;
    }
    for (int i = 0; i < bounds.length && i / 2 <= matcher.groupCount(); i++) {
      int bound = i % 2 == 0 ? matcher.start(i / 2) : matcher.end(i / 2);
      bounds[i] = bound < 0 ? subject.length() : bound;
    }
    return Outcome.MATCH;
  }

  private static @Nullable Pattern compile(String source) {
    try {
      return Pattern.compile(toJava(source));
    } catch (PatternSyntaxException _) {
      return null;
    }
  }

  private static String toJava(String source) {
    StringBuilder out = new StringBuilder();
    boolean inBrackets = false;
    int at = 0;
    while (at < source.length()) {
      int classEnd = inBrackets && source.startsWith("[:", at) ? source.indexOf(":]", at + 2) : -1;
      char c = source.charAt(at++);
      if (classEnd >= 0) {
        out.append(posixClass(source.substring(at + 1, classEnd)));
        at = classEnd + 2;
      } else if (c == '\\' && at < source.length()) {
        out.append(c).append(source.charAt(at++));
      } else if (inBrackets) {
        out.append(c == '[' || c == '&' ? "\\" : "").append(c);
        inBrackets = c != ']';
      } else {
        // Java's dot also stops at byte 0x85, and its dollar also matches before a last newline.
        out.append(c == '.' ? "[^\\n\\r]" : c == '$' ? "\\z" : String.valueOf(c));
        inBrackets = c == '[';
      }
    }
    return out.toString();
  }

  private static String posixClass(String name) {
    return switch (name) {
      case "d", "s", "w" -> "\\" + name;
      case "xdigit" -> "\\p{XDigit}";
      case "" -> "\\p{}";
      default -> "\\p{" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + "}";
    };
  }

  private static final class OutOfSteps extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private int steps;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++steps > MAX_STEPS) {
        throw new OutOfSteps();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
