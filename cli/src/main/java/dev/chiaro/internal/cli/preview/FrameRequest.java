package dev.chiaro.internal.cli.preview;

import com.google.gson.JsonArray;
import java.util.Map;
import java.util.Objects;

/**
 * What the page shows, which it sends with each request for a picture or a look.
 *
 * @param page tells one open page from another
 * @param output the output that the flat view shows; empty for the ball
 * @param step how many times the page has asked for this picture; the ball gets finer with each
 * @param values the components of those that the user has set, by the keys of their controls
 */
record FrameRequest(String page, String output, int step, Map<String, JsonArray> values) {
  /** Checks what JSON may leave out. */
  FrameRequest {
    Objects.requireNonNull(page);
    Objects.requireNonNull(output);
    values = Map.copyOf(values);
  }

  boolean isBall() {
    return output.isEmpty();
  }
}
