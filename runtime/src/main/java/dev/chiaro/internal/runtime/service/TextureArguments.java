package dev.chiaro.internal.runtime.service;

import dev.chiaro.RendererServices;
import dev.chiaro.TextureBatch;
import dev.chiaro.TextureLookup;
import dev.chiaro.TextureSystem;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.lowering.strings.IdCache;
import dev.chiaro.internal.runtime.image.Images;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows a renderer the arguments of a {@code TEXTURE} call, and takes its results. */
final class TextureArguments extends CallView implements TextureLookup, TextureBatch {
  private static final int POINT = 2;
  private static final int BLUR = POINT + 12;
  private static final int WIDTH = BLUR + 3;
  private static final int WRAP = WIDTH + 3;
  private static final int FILL = WRAP + 3;
  private static final int CHANNELS = 4;

  private final TextureSystem host;
  private final BuiltStrings strings;
  private final IdCache<Integer, Optional<Object>> handles;

  TextureArguments(Images images, HostPoints points, BuiltStrings strings, int results) {
    super(points, results);
    host = images.host();
    this.strings = strings;
    handles =
        new IdCache<>(
            () -> strings.epoch() + images.epoch(), file -> images.hostHandle(HostText.of(file)));
  }

  @Override
  void ask() {
    host.lookUp(this);
  }

  @Override
  public Kind kind() {
    return switch (text(1)) {
      case "texture" -> Kind.TEXTURE;
      case "texture3d" -> Kind.TEXTURE_3D;
      default -> Kind.ENVIRONMENT;
    };
  }

  @Override
  public TextureLookup lookup(int i) {
    turnTo(i);
    return this;
  }

  @Override
  public void answered(int i) {
    turnTo(i);
    result(0, 1);
  }

  @Override
  public @Nullable Object handle() {
    return handles.get(bits(0)).orElse(null);
  }

  @Override
  public RendererServices renderer() {
    return points.renderer;
  }

  private float along(int start, int axis) {
    return number(start + Objects.checkIndex(axis, 3));
  }

  @Override
  public String file() {
    return text(0);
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
    return text(WRAP + Objects.checkIndex(axis, 3));
  }

  @Override
  public float fill() {
    return number(FILL);
  }

  @Override
  public int firstChannel() {
    return bits(FILL + 1);
  }

  @Override
  public int subimage() {
    return bits(FILL + 2);
  }

  @Override
  public String subimageName() {
    return text(FILL + 3);
  }

  @Override
  public String interpolation() {
    return text(FILL + 4);
  }

  @Override
  public String colorSpace() {
    return text(FILL + 5);
  }

  @Override
  public void set(int channel, float value, float dx, float dy) {
    int at = 2 + Objects.checkIndex(channel, CHANNELS);
    result(at, Float.floatToRawIntBits(value));
    result(at + CHANNELS, Float.floatToRawIntBits(dx));
    result(at + 2 * CHANNELS, Float.floatToRawIntBits(dy));
  }

  @Override
  public void fail(String message) {
    if (message.isEmpty()) {
      throw new IllegalArgumentException("a failed look-up needs a message");
    }
    result(1, strings.intern(message));
  }
}
