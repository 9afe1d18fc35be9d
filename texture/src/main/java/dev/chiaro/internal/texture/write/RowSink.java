package dev.chiaro.internal.texture.write;

/** Takes a picture's rows from the top down. Closing it before the commit leaves no trace. */
public interface RowSink extends AutoCloseable {
  void add(Image rows);

  /** Comes after the last row, and does all that is likely to fail. */
  void finish();

  /** Puts the finished file in its place. */
  void commit();

  @Override
  void close();

  /** Writes a picture that is whole already. */
  default void write(Image whole) {
    try (RowSink sink = this) {
      sink.add(whole);
      sink.finish();
      sink.commit();
    }
  }
}
