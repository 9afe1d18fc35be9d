package dev.chiaro;

/**
 * Several points that ask for the same thing, each with a {@link Datum} for its answer.
 *
 * <p>It is valid only during the call that is given it. Chiaro implements this interface and may
 * add to it; hosts do not implement it.
 */
public interface DatumBatch {
  /** The type that the shader wants. */
  DataType type();

  /**
   * How many points ask. Once one has an answer that {@linkplain Datum#holdsForAll holds for all},
   * it is 0.
   */
  int count();

  /** The {@code i}th point that asks. The points rise, and may have gaps. */
  int point(int i);

  /** The answer of the {@code i}th point, valid until this method is called again. */
  Datum datum(int i);
}
