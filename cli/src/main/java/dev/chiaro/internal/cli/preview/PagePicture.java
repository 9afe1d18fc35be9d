package dev.chiaro.internal.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Map;

/**
 * A picture for the page.
 *
 * @param planes of linear values, one for each channel
 * @param isFinal false if the page should ask for the next step while it is idle
 */
record PagePicture(int width, int height, List<float[]> planes, boolean isFinal) {
  /**
   * The body of a reply: the length of a JSON head, that head, and the planes. Numbers are little
   * endian, and the planes start at a multiple of four bytes.
   */
  byte[] encode(String messages) {
    Map<String, Object> head =
        Map.of(
            "width",
            width,
            "height",
            height,
            "channels",
            planes.size(),
            "isFinal",
            isFinal,
            "messages",
            messages);
    byte[] json = new Gson().toJson(head).getBytes(UTF_8);
    int start = Integer.BYTES + Math.ceilDiv(json.length, Float.BYTES) * Float.BYTES;
    ByteBuffer body =
        ByteBuffer.allocate(start + Float.BYTES * width * height * planes.size())
            .order(ByteOrder.LITTLE_ENDIAN);
    FloatBuffer floats = body.putInt(json.length).put(json).position(start).asFloatBuffer();
    planes.forEach(floats::put);
    return body.array();
  }
}
