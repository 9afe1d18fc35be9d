package dev.chiaro.internal.renderer.scene;

/** A line of a file, counted from 1. */
record FilePlace(String file, int line) {
  /** Far enough from the largest float that a product of three coordinates is finite. */
  static final float LARGEST = 1e12f;

  private static final int LONGEST_QUOTE = 60;

  SceneException error(String cause) {
    return new SceneException(this, cause);
  }

  String says(String severity, String cause) {
    return file + ":" + line + ": " + severity + ": " + cause;
  }

  /** Reads a finite number that was found here. */
  float number(String word) {
    try {
      // Java's own suffixes, as in "1f", are no part of either format.
      float value = Float.parseFloat(word);
      if (Float.isFinite(value) && !Character.isLetter(word.charAt(word.length() - 1))) {
        return value;
      }
    } catch (NumberFormatException _) {
      throw error(quoted(word) + " is not a number");
    }
    throw error(quoted(word) + " is not a finite number");
  }

  /** The same for a length or a coordinate. */
  float coordinate(String word) {
    float value = number(word);
    if (Math.abs(value) > LARGEST) {
      throw error(quoted(word) + " passes the limit of 1e12 for a coordinate");
    }
    return value;
  }

  int integer(String word) {
    try {
      return Integer.parseInt(word);
    } catch (NumberFormatException _) {
      throw error(quoted(word) + " is not a whole number");
    }
  }

  static String quoted(String text) {
    return "'"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }
}
