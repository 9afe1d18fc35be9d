package dev.chiaro.internal.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import dev.chiaro.internal.texture.write.Image;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Map;

/**
 * A picture for the page.
 *
 * @param isFinal false if the page should ask for the next step while it is idle
 * @param computed what colours with a computed default come to, by the keys of their controls
 */
record PagePicture(
    Image image, boolean isFinal, ShownReports reports, Map<String, JsonArray> computed) {
  /** Of a matrix or an array, only the start is sent. */
  private static final int MOST_CHANNELS = 4;

  private record Head(
      int width,
      int height,
      int channels,
      boolean isFinal,
      String errors,
      String messages,
      Map<String, JsonArray> computed) {}

  /**
   * The body of a reply: the length of a JSON head, that head, and a plane of linear floats for
   * each channel. Numbers are little endian, and the planes start at a multiple of four bytes.
   */
  byte[] encode() {
    int channels = Math.min(image.channels(), MOST_CHANNELS);
    Head head =
        new Head(
            image.width(),
            image.height(),
            channels,
            isFinal,
            reports.errors(),
            reports.messages(),
            computed);
    byte[] json = new Gson().toJson(head).getBytes(UTF_8);
    int start = Integer.BYTES + Math.ceilDiv(json.length, Float.BYTES) * Float.BYTES;
    ByteBuffer body =
        ByteBuffer.allocate(start + Float.BYTES * head.width * head.height * channels)
            .order(ByteOrder.LITTLE_ENDIAN);
    FloatBuffer floats = body.putInt(json.length).put(json).position(start).asFloatBuffer();
    for (int channel = 0; channel < channels; channel++) {
      floats.put(image.floatPlane(channel));
    }
    return body.array();
  }
}
