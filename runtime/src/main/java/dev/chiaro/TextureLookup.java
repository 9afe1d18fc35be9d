package dev.chiaro;

import org.jspecify.annotations.Nullable;

/**
 * The arguments of a shader's look-up in an image, and the place for its result. An {@code axis} is
 * 0, 1 or 2, for s, t and r. An option that the shader does not give has OSL's default.
 *
 * <p>It is valid only during the call that is given it. Chiaro implements this interface and may
 * add to it; hosts do not implement it.
 */
public interface TextureLookup {
  String file();

  /** What {@link TextureSystem#handle} gave for the file. */
  @Nullable Object handle();

  /** The services of the context that asks, the index of its point, and that point's time. */
  RendererServices renderer();

  int shadingPoint();

  float time();

  float point(int axis);

  float pointDx(int axis);

  float pointDy(int axis);

  /** Zero, unless the shader gives it to {@code texture3d}. */
  float pointDz(int axis);

  float blur(int axis);

  float width(int axis);

  /** As the shader spells it, such as {@code "periodic"} or {@code "default"}. */
  String wrap(int axis);

  /** The value of the channels that the file lacks. */
  float fill();

  /** The file's channel that is the result's channel 0. It is not negative. */
  int firstChannel();

  int subimage();

  /** If it is not empty, it counts and {@link #subimage} does not. */
  String subimageName();

  /** As the shader spells it, such as {@code "linear"} or {@code "smartcubic"}. */
  String interpolation();

  /** The file's colour space, or empty. */
  String colorSpace();

  /**
   * Sets one of the four channels, with its derivatives. A shader takes its result from the first
   * one or three, and its {@code "alpha"} from the next. A channel that is not set is zero.
   */
  void set(int channel, float value, float dx, float dy);

  /**
   * Says that the file cannot be read. The shader gets its missing colour, and the message is
   * reported or stored as its options ask.
   *
   * @throws IllegalArgumentException if the message is empty
   */
  void fail(String message);
}
