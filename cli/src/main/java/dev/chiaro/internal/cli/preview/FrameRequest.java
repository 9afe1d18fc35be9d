package dev.chiaro.internal.cli.preview;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The page's request for a picture.
 *
 * @param page tells one open page from another
 * @param output the output that the flat view shows; empty for the ball
 * @param step how many times the page has asked for this picture; the ball gets finer with each
 * @param values those that the user has set, by the keys of their controls
 */
record FrameRequest(String page, String output, int step, Map<String, List<Double>> values) {
  /** Checks what JSON may leave out. */
  FrameRequest {
    Objects.requireNonNull(page);
    Objects.requireNonNull(output);
    values = Map.copyOf(values);
    values.values().forEach(numbers -> numbers.forEach(Objects::requireNonNull));
  }
}
