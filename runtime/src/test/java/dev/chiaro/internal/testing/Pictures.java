package dev.chiaro.internal.testing;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the image files that tests look up. */
public final class Pictures {
  /** The arguments of {@code oiiotool} that make noise in four channels. */
  public static final String NOISE = "--pattern noise:type=uniform:min=0:max=1 150x70 4";

  private Pictures() {}

  /** Runs {@code oiiotool}, in whose arguments {@code @} is the folder. Spaces part them. */
  public static String oiiotool(Path folder, String arguments) {
    Stream<String> words = Stream.of(arguments.strip().split("\\s+", -1));
    return Tools.run(
        Tools.packaged("oiiotool"), words.map(word -> word.replace("@", folder + "/")).toArray());
  }

  /** A cube of floats in tiles of 16 x 16 x 4, whose texel (x, y, z) is x + 100 y + 10000 z. */
  public static byte[] volume(int side) {
    int across = Math.ceilDiv(side, 16);
    int tiles = across * across * Math.ceilDiv(side, 4);
    int tileBytes = 16 * 16 * 4 * Float.BYTES;
    int lists = 8 + tiles * tileBytes;
    int[][] tags = {
      {256, 1, side},
      {257, 1, side},
      {258, 1, 32},
      {259, 1, 1},
      {262, 1, 1},
      {277, 1, 1},
      {322, 1, 16},
      {323, 1, 16},
      {324, tiles, lists},
      {325, tiles, lists + 4 * tiles},
      {339, 1, 3},
      {32997, 1, side},
      {32998, 1, 4}
    };
    ByteBuffer file = ByteBuffer.allocate(lists + 8 * tiles + 6 + 12 * tags.length);
    file.putInt(0x4d4d002a).putInt(lists + 8 * tiles);
    for (int tile = 0; tile < tiles; tile++) {
      for (int i = 0; i < 16 * 16 * 4; i++) {
        int x = tile % across * 16 + i % 16;
        int y = tile / across % across * 16 + i / 16 % 16;
        int z = tile / across / across * 4 + i / 256;
        file.putFloat((float) (x + 100 * y + 10_000 * z));
      }
    }
    IntStream.range(0, tiles).forEach(tile -> file.putInt(8 + tile * tileBytes));
    IntStream.range(0, tiles).forEach(_ -> file.putInt(tileBytes));
    file.putShort((short) tags.length);
    for (int[] tag : tags) {
      file.putShort((short) tag[0]).putShort((short) 4).putInt(tag[1]).putInt(tag[2]);
    }
    return file.array();
  }
}
