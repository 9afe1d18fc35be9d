package dev.chiaro.internal.runtime.service;

import dev.chiaro.TextureLookup;
import dev.chiaro.TextureSystem;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.lower.service.BuiltStrings;
import dev.chiaro.internal.ir.Strings;
import java.util.Arrays;
import java.util.Objects;

/** Shows a renderer the arguments of a {@code TEXTURE} call, and takes its results. */
final class TextureArguments implements TextureLookup {
  private static final int POINT = 2;
  private static final int BLUR = POINT + 12;
  private static final int WIDTH = BLUR + 3;
  private static final int WRAP = WIDTH + 3;
  private static final int FILL = WRAP + 3;
  private static final int CHANNELS = 4;

  private final TextureSystem host;
  private final BuiltStrings strings;
  private int[] in = {};
  private int[] out = {};

  TextureArguments(TextureSystem host, BuiltStrings strings) {
    this.host = host;
    this.strings = strings;
  }

  void call(int[] arguments, int[] results) {
    in = arguments;
    out = results;
    Arrays.fill(out, 0, 2 + 3 * CHANNELS, 0);
    boolean answered =
        switch (Strings.text(in[1])) {
          case "texture" -> host.texture(this);
          case "texture3d" -> host.texture3d(this);
          default -> host.environment(this);
        };
    out[0] = answered ? 1 : 0;
  }

  private float along(int start, int axis) {
    return Float.intBitsToFloat(in[start + Objects.checkIndex(axis, 3)]);
  }

  @Override
  public String file() {
    return HostText.of(in[0]);
  }

  @Override
  public float point(int axis) {
    return along(POINT, axis);
  }

  @Override
  public float pointDx(int axis) {
    return along(POINT + 3, axis);
  }

  @Override
  public float pointDy(int axis) {
    return along(POINT + 6, axis);
  }

  @Override
  public float pointDz(int axis) {
    return along(POINT + 9, axis);
  }

  @Override
  public float blur(int axis) {
    return along(BLUR, axis);
  }

  @Override
  public float width(int axis) {
    return along(WIDTH, axis);
  }

  @Override
  public String wrap(int axis) {
    return HostText.of(in[WRAP + Objects.checkIndex(axis, 3)]);
  }

  @Override
  public float fill() {
    return Float.intBitsToFloat(in[FILL]);
  }

  @Override
  public int firstChannel() {
    return in[FILL + 1];
  }

  @Override
  public int subimage() {
    return in[FILL + 2];
  }

  @Override
  public String subimageName() {
    return HostText.of(in[FILL + 3]);
  }

  @Override
  public String interpolation() {
    return HostText.of(in[FILL + 4]);
  }

  @Override
  public String colorSpace() {
    return HostText.of(in[FILL + 5]);
  }

  @Override
  public void set(int channel, float value, float dx, float dy) {
    int at = 2 + Objects.checkIndex(channel, CHANNELS);
    out[at] = Float.floatToRawIntBits(value);
    out[at + CHANNELS] = Float.floatToRawIntBits(dx);
    out[at + 2 * CHANNELS] = Float.floatToRawIntBits(dy);
  }

  @Override
  public void fail(String message) {
    if (message.isEmpty()) {
      throw new IllegalArgumentException("a failed look-up needs a message");
    }
    out[1] = strings.intern(ByteStrings.encode(message));
  }
}
