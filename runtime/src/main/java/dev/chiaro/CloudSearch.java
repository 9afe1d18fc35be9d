package dev.chiaro;

/**
 * The arguments of a shader's {@code pointcloud_search}, and the place for what it finds.
 *
 * <p>It is valid only during the call that is given it. Chiaro implements this interface and may
 * add to it; hosts do not implement it.
 */
public interface CloudSearch {
  /** One coordinate of the centre; {@code axis} is 0, 1 or 2. */
  float center(int axis);

  float radius();

  /** The most points that are wanted. Any more are dropped. */
  int limit();

  /** Gives the next nearest point: its index in the cloud, and where it lies. */
  void add(int index, float x, float y, float z);
}
