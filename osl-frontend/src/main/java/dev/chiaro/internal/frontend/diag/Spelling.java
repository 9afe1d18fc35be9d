package dev.chiaro.internal.frontend.diag;

import java.util.Collection;

/** Finds the name that a user probably meant. */
public final class Spelling {
  private static final int MAX_LENGTH = 64;

  private Spelling() {}

  /** Returns "did you mean 'x'?" for the nearest of {@code known}, or "" if none is near. */
  public static String suggestion(String name, Collection<String> known) {
    if (name.length() > MAX_LENGTH) {
      return "";
    }
    String best = null;
    int bestDistance = name.length() / 3;
    for (String candidate : known) {
      if (Math.abs(candidate.length() - name.length()) > bestDistance || candidate.equals(name)) {
        continue;
      }
      int distance = distance(name, candidate);
      if (distance < bestDistance
          || (distance == bestDistance && (best == null || candidate.compareTo(best) < 0))) {
        best = candidate;
        bestDistance = distance;
      }
    }
    return best == null ? "" : "did you mean '" + best + "'?";
  }

  /** Counts insertions, deletions, replacements and swaps of neighbours; case is free. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int best = Math.min(cost[i - 1][j], cost[i][j - 1]) + 1;
        best = Math.min(best, cost[i - 1][j - 1] + (same(a, i, b, j) ? 0 : 1));
        if (i > 1 && j > 1 && same(a, i, b, j - 1) && same(a, i - 1, b, j)) {
          best = Math.min(best, cost[i - 2][j - 2] + 1);
        }
        cost[i][j] = best;
      }
    }
    return cost[a.length()][b.length()];
  }

  private static boolean same(String a, int i, String b, int j) {
    return Character.toLowerCase(a.charAt(i - 1)) == Character.toLowerCase(b.charAt(j - 1));
  }
}
