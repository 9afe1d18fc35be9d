package dev.chiaro;

/**
 * The rays that several points trace at one place in a shader.
 *
 * <p>It is valid only during the call that is given it. Chiaro implements this interface and may
 * add to it; hosts do not implement it.
 */
public interface RayBatch {
  int count();

  /** The point that traces the {@code i}th ray. The points rise, and may have gaps. */
  int point(int i);

  /** The {@code i}th ray, valid until a method is called for another. */
  Ray ray(int i);

  /** Says that the {@code i}th ray hits something. */
  void hit(int i);
}
