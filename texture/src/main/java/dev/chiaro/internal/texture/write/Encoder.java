package dev.chiaro.internal.texture.write;

import java.io.ByteArrayOutputStream;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.zip.Deflater;

/** Turns bands of rows into the bytes of one format. */
sealed interface Encoder permits ExrEncoder, JpegEncoder, PngEncoder, TiffEncoder {
  /** The rows of each band but a level's last, and the side of a tile. */
  int BAND = 64;

  /** What textures are given, since black edges would show as seams between UDIM tiles. */
  String WRAP_MODES = "clamp,clamp";

  /** The bands of a level come in order, but between those of the other levels. */
  void write(int level, int top, Image band);

  void finish();

  /** Runs a task for each piece of a band, on several threads if the band repays them. */
  static void forEach(int count, Image band, IntConsumer task) {
    if ((long) band.width() * band.height() * band.channels() > 1 << 18) {
      IntStream.range(0, count).parallel().forEach(task);
    } else {
      for (int i = 0; i < count; i++) {
        task.accept(i);
      }
    }
  }

  /** Higher levels take twice the time for a few percent. */
  static byte[] zip(byte[] bytes) {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream(bytes.length / 2);
    try (Deflater deflater = new Deflater(3)) {
      deflater.setInput(bytes);
      deflater.finish();
      for (byte[] piece = new byte[1 << 14]; !deflater.finished(); ) {
        zipped.write(piece, 0, deflater.deflate(piece));
      }
    }
    return zipped.toByteArray();
  }
}
