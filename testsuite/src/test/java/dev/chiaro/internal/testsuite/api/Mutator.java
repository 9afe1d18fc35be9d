package dev.chiaro.internal.testsuite.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Garbles a text by one or two edits of its words and signs. */
final class Mutator {
  private static final Pattern PIECE = Pattern.compile("(?s)([\\w$]+|.) *");
  private static final List<String> NUMBERS =
      List.of("0", "1", "2", "3", "-1", "17", "300", "2147483647", "99999999999", "1e39");

  private final List<String> original;

  Mutator(String text) {
    original = PIECE.matcher(text).results().map(MatchResult::group).toList();
  }

  String mutant(long seed) {
    Random random = new Random(seed);
    List<String> pieces = new ArrayList<>(original);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(pieces.size());
      String other = original.get(random.nextInt(original.size()));
      switch (random.nextInt(14)) {
        case 0 -> pieces.subList(at + 1, pieces.size()).clear();
        case 1 -> pieces.set(at, "");
        case 2 -> pieces.add(at, other);
        case 3 -> pieces.set(at, String.valueOf((char) random.nextInt(256)));
        case 4 -> pieces.set(at, other);
        // Like for like keeps the syntax, and so reaches the later stages.
        case 5, 6, 7 ->
            replace(pieces, at, Mutator::isNumber, NUMBERS.get(random.nextInt(NUMBERS.size())));
        default -> {
          // A word from nearby is more likely to be of the same kind.
          int near = Math.clamp(at + random.nextInt(-60, 60), 0, original.size() - 1);
          while (near > 0 && !isWord(original.get(near))) {
            near--;
          }
          replace(pieces, at, Mutator::isWord, original.get(near).strip());
        }
      }
    }
    return String.join("", pieces);
  }

  /** Replaces the last piece of a kind that is not after {@code from}, and keeps its spaces. */
  private static void replace(List<String> pieces, int from, Predicate<String> kind, String with) {
    int at = from;
    while (at > 0 && !kind.test(pieces.get(at))) {
      at--;
    }
    pieces.set(at, with + (pieces.get(at).endsWith(" ") ? " " : ""));
  }

  private static boolean isNumber(String piece) {
    return !piece.isEmpty() && Character.isDigit(piece.charAt(0));
  }

  private static boolean isWord(String piece) {
    return !piece.isEmpty() && Character.isJavaIdentifierStart(piece.charAt(0));
  }
}
