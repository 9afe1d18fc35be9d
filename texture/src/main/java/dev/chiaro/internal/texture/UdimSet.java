package dev.chiaro.internal.texture;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files that a name such as {@code skin.<UDIM>.tx} stands for. */
final class UdimSet {
  /** A tile's column and row, from 0. */
  record Cell(int u, int v) {}

  private static final Pattern TOKEN =
      Pattern.compile("<UDIM>|%\\(UDIM\\)d|<[uvUV]>|<uvtile>|<UVTILE>|_u##v##");

  private UdimSet() {}

  /** The name of each tile; none if the name has no pattern, or no file fits it. */
  static Map<Cell, String> find(String name, List<Path> searchPath) {
    int slash = name.lastIndexOf('/') + 1;
    Matcher token = TOKEN.matcher(name).region(slash, name.length());
    StringBuilder regex = new StringBuilder();
    StringBuilder axes = new StringBuilder();
    int at = slash;
    for (; token.find(); at = token.end()) {
      String text = token.group();
      regex.append(Pattern.quote(name.substring(at, token.start())));
      regex.append(
          switch (text.toLowerCase(Locale.ROOT)) {
            case "<u>" -> "u(\\d{1,3})";
            case "<v>" -> "v(\\d{1,3})";
            case "<uvtile>" -> "u(\\d{1,3})_v(\\d{1,3})";
            case "_u##v##" -> "_u(\\d{1,3})v(\\d{1,3})";
            default -> "(\\d{4})";
          });
      axes.append(text.contains("UDIM") ? "M" : text.replaceAll("[^uvUV]", ""));
    }
    if (axes.isEmpty()) {
      return Map.of();
    }
    Pattern pattern = Pattern.compile(regex + Pattern.quote(name.substring(at)));
    String folder = name.substring(0, slash);
    Map<Cell, String> tiles = new HashMap<>();
    for (Path place : TextureFile.candidates(folder + ".", searchPath)) {
      for (String entry : Objects.requireNonNullElse(place.toFile().list(), new String[0])) {
        Matcher match = pattern.matcher(entry);
        if (match.matches()) {
          tiles.put(cell(match, axes), folder + entry);
        }
      }
    }
    tiles.keySet().removeIf(cell -> cell.u < 0 || cell.v < 0);
    return tiles;
  }

  /** Each group's letter is its axis, a capital if it counts from 1, or M for a UDIM number. */
  private static Cell cell(Matcher match, CharSequence axes) {
    int u = 0;
    int v = 0;
    for (int i = 0; i < axes.length(); i++) {
      int number = Integer.parseInt(match.group(i + 1));
      switch (axes.charAt(i)) {
        case 'u' -> u = number;
        case 'v' -> v = number;
        case 'U' -> u = number - 1;
        case 'V' -> v = number - 1;
        default -> {
          u = (number - 1001) % 10;
          v = (number - 1001) / 10;
        }
      }
    }
    return new Cell(u, v);
  }
}
