package dev.chiaro.internal.texture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.DataType;
import dev.chiaro.internal.ir.exec.ColumnService;
import dev.chiaro.internal.lowering.group.ColorSystem;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.runtime.image.ImageSettings;
import dev.chiaro.internal.runtime.image.ImageStore;
import dev.chiaro.internal.testing.Pictures;
import dev.chiaro.internal.testing.Tools;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files read as OpenImageIO reads them, and those that cannot be read say why. */
class ImageFilesTest {
  @TempDir Path folder;

  /** An image in a cache of its own. */
  private static final class Opened {
    final ImageStore store = new ImageCache(new ImageSettings(1 << 20, false, false, List.of()));
    final ImageLayout layout;
    final ColumnService texels = store.texels();
    boolean isFaulty;

    Opened(Path file) {
      layout =
          store
              .find(new ImageStore.Request(file.toString(), 0, "", "", ColorSystem.REC709))
              .at(0, 0);
    }

    float sample(int level, int x, int y, int channel) {
      int[] out = new int[17];
      texels.call(0, new int[] {layout.image(), level, channel, x, x, y, y}, out);
      isFaulty |= out[0] != 0;
      return Float.intBitsToFloat(out[1]);
    }

    /** What is wrong, once every tile has been asked for; empty if nothing is. */
    String problem() {
      ImageLayout.Pyramid pyramid = layout.pyramid();
      for (int level = 0; level < pyramid.levels(); level++) {
        for (int y = 0; y < Math.min(pyramid.height(level), 256); y += 32) {
          for (int x = 0; x < Math.min(pyramid.width(level), 256); x += 32) {
            sample(level, x, y, 0);
          }
        }
      }
      return isFaulty ? store.fault(layout.image()).claim() : "";
    }
  }

  private Path make(String arguments) {
    Pictures.oiiotool(folder, Pictures.NOISE + " " + arguments);
    return folder.resolve(arguments.substring(arguments.lastIndexOf('@') + 1));
  }

  static Stream<String> kinds() {
    return """
    -d uint8 -otex @a.tx
    --ch R,G,B -d half -otex @a.tx
    --mulc 9 --subc 3 -d float --compression none -o @a.tif
    -d uint16 --compression lzw --tile 48 16 -o @a.tif
    --ch R,G,B -d uint12 --compression packbits -o @a.tif
    -d uint8 --planarconfig separate --attrib tiff:bigtiff 1 -o @a.tif
    --ch R,A -d uint16 -o @a.tif
    --ch R -d uint1 -o @a.tif
    --ch R,G,B,A,Z=R,W=G -d float -o @a.tif
    -d uint8 --attrib oiio:UnassociatedAlpha 1 -o @a.tif
    --mulc 0 -d float --tile 128 128 -o @a.tif
    --ch R,G,B -d uint8 --attrib tiff:ColorSpace CMYK -o @a.tif
    --ch R,G,B -d uint8 --compression jpeg -o @a.tif
    --mulc .001 --addc .5 -d half --compression piz --origin +10-20 -o @a.exr
    -d half --compression b44 -otex @a.exr
    -d half --compression pxr24 --attrib openexr:roundingmode 1 -otex @a.exr
    --ch R,G,B,A,Z=R,spec.G=B,spec.R=G -d half -d Z=float --tile 32 48 -o @a.exr
    --dup --mulc 2 --siappend --compression zips -o @a.exr
    -d uint8 -o @a.png
    --ch R,A -d uint16 -o @a.png
    --ch R -o @a.jpg
    --ch R,G,B -o @a.jpg
    --ch R,G,B --mulc 50 -o @a.hdr
    --subc .5 -d int16 -otex @a.tx
    --subc .5 -d int8 -o @a.tif
    --ch R --subc .5 -d int32 -o @a.tif
    --blur 5x5 --mulc 3 -d half --compression dwaa -o @a.exr
    --blur 5x5 --ch R,G,B,A,Z=R,Y=B,spec.G=B -d float --compression dwab -o @a.exr
    --ch R,G,B -d half --compression dwaa -otex @a.exr
    -d uint8 -o @a.tga
    --ch R -d uint8 --compression none -o @a.tga
    --ch R,G,B -o @a.bmp
    --ch R,G,B --blur 15x15 --mulc .9,.5,.2 -o @a.webp
    --ch R,G,B -d uint10 -o @a.dpx
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void eachTexelIsOpenImageIos(String arguments) {
    assertReadsAsOracle(make(arguments));
  }

  /** The other tests have OpenImageIO copy each file to this kind. */
  @Test
  void aPlainFloatTiffHasTheValuesThatItWasMadeOf() {
    Pictures.oiiotool(
        folder,
        "--pattern fill:left=-3,0:right=66,0 70x2 2 --fill:color=7,8 1x1+66+1 -d float -o @a.tif");
    Opened image = new Opened(folder.resolve("a.tif"));
    IntStream.range(0, 70).forEach(x -> assertEquals(x - 3.0, image.sample(0, x, 0, 0), 1e-4));
    assertEquals(8, image.sample(0, 66, 1, 1));
  }

  @ParameterizedTest
  @CsvSource({"png, -1", "png, 2", "tif, -1"})
  void aPaletteBecomesColor(String format, int transparent) throws IOException {
    int[] colors = {0x102030, 0xff8000, 0x00ff40, 0xffffff};
    var model = new IndexColorModel(2, 4, colors, 0, false, transparent, 0);
    BufferedImage picture = new BufferedImage(7, 5, BufferedImage.TYPE_BYTE_BINARY, model);
    IntStream.range(0, 35).forEach(i -> picture.getRaster().setSample(i % 7, i / 7, 0, i % 4));
    Path file = folder.resolve("a palette." + format);
    assertTrue(ImageIO.write(picture, format, file.toFile()));
    assertReadsAsOracle(file);
  }

  private static boolean isDwa(Path file) {
    return new Opened(file).store.info(file.toString(), 0, 0, "compression", DataType.STRING)
            instanceof ImageStore.Fact.Known known
        && known.value().getString(0).startsWith("dwa");
  }

  @ParameterizedTest
  @CsvSource({"DXT1, 8", "DXT5, 16", "ATI2, 16"})
  void compressedBlocksAndTheirLevelsAreOpenImageIos(String code, int blockBytes)
      throws IOException {
    byte[] bytes = new byte[128 + blockBytes * (256 + 64 + 16 + 4 + 1 + 1 + 1)];
    new Random(1).nextBytes(bytes);
    Arrays.fill(bytes, 0, 128, (byte) 0);
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put("DDS ".getBytes(StandardCharsets.US_ASCII))
        .putInt(4, 124)
        .putInt(8, 0x21007)
        .putInt(12, 64)
        .putInt(16, 64)
        .putInt(28, 7)
        .putInt(76, 32)
        .putInt(80, 4)
        .put(84, code.getBytes(StandardCharsets.US_ASCII))
        .putInt(108, 0x401008);
    assertReadsAsOracle(Files.write(folder.resolve("a.dds"), bytes));
  }

  /** Compares the first level, and a small one if the file was made as a texture. */
  private void assertReadsAsOracle(Path file) {
    Opened image = new Opened(file);
    assertEquals("", image.problem());
    for (int level : image.layout.pyramid().levels() > 1 ? List.of(0, 6) : List.of(0)) {
      Path plain = folder.resolve("oracle.tif");
      List<Object> words = new ArrayList<>(List.of(file, "--selectmip", level));
      words.addAll(List.of("--origin +0+0 --eraseattrib .* -d float -o".split(" ", -1)));
      words.add(plain);
      Tools.run(Tools.packaged("oiiotool"), words.toArray());
      Opened oracle = new Opened(plain);
      int width = oracle.layout.pyramid().width();
      assertEquals(width, image.layout.pyramid().width(level));
      assertEquals(oracle.layout.channels(), image.layout.channels());
      // Inks, and colour times alpha, may round the other way.
      boolean isRough = file.toString().matches(".*\\.(tif|tga|dds)");
      // The order of the sums in a cosine transform is free, and shows in a half's last bits.
      float slack = isRough ? 1.01f / 255 : isDwa(file) ? 0.01f : 1e-6f;
      // Decoders of lossy WebP may spread chroma as they like.
      slack = file.toString().endsWith(".webp") ? 0.03f : slack;
      for (int i = 0; i < width * oracle.layout.pyramid().height(); i++) {
        for (int channel = 0; channel < oracle.layout.channels(); channel++) {
          assertEquals(
              oracle.sample(0, i % width, i / width, channel),
              image.sample(level, i % width, i / width, channel),
              slack);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-d uint8 -otex @a.tx",
        "--mulc .001 --addc .5 -d half --compression piz -o @a.exr",
        "-otex @a.exr",
        "--blur 9x9 -d half --compression dwaa -o @a.exr",
        "-o @a.tga",
        "--ch R,G,B -o @a.bmp",
        "-o @a.png",
        "--ch R,G,B -o @a.jpg",
        "--ch R,G,B -o @a.hdr"
      })
  void aDamagedFileIsAtWorstAFault(String arguments) throws IOException {
    Path file = make(arguments);
    byte[] bytes = Files.readAllBytes(file);
    for (int length : new int[] {0, 6, 60, bytes.length / 2, bytes.length * 9 / 10}) {
      Files.write(file, Arrays.copyOf(bytes, length));
      String problem = new Opened(file).problem();
      assertTrue(problem.contains(file + ": "), length + " bytes: " + problem);
      assertTrue(length < 100 || problem.contains("truncated"), problem);
    }
    Random random = new Random(arguments.hashCode());
    for (int round = 0; round < Integer.getInteger("chiaro.mutants", 40); round++) {
      byte[] mutant = bytes.clone();
      int reach = round % 2 == 0 ? 600 : bytes.length;
      for (int i = 0; i < 3; i++) {
        mutant[random.nextInt(reach)] = (byte) random.nextInt();
      }
      Files.write(file, mutant);
      String problem = new Opened(file).problem();
      assertTrue(problem.isEmpty() || problem.contains(file + ": "), problem);
    }
  }

  @Test
  void whatIsNotSupportedIsNamed() throws IOException {
    Path volume = Files.writeString(folder.resolve("a #{1}.vdb"), " BDV and no more");
    assertTrue(new Opened(volume).problem().contains("OpenImageIO cannot read it as OpenVDB"));
    assertProblem("No such file or directory", folder);
    Path text = Files.writeString(folder.resolve("a.png"), "words");
    assertProblem("it is in no image format that Chiaro knows", text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2 | 70000 | it has 70000 pixels on a side, and the limit is 65536",
        "20000 | 20000 | it has 4578 MiB to decode at once, and the limit is 2000"
      })
  void anOversizedFileIsRefusedByItsHeader(int rows, int columns, String cause) throws IOException {
    String header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y " + rows + " +X " + columns + "\n";
    assertProblem(cause, Files.writeString(folder.resolve("a.hdr"), header));
  }

  @Test
  void aDamagedTileSpoilsOnlyItself() throws IOException {
    Path file = make("-d uint8 --tile 64 64 -o @a.tif");
    float sound = new Opened(file).sample(0, 100, 5, 0);
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, 3000, 5000, (byte) 0xff);
    Opened image = new Opened(Files.write(file, bytes));
    assertEquals(sound, image.sample(0, 100, 5, 0));
    assertFalse(image.isFaulty);
    assertTrue(image.problem().startsWith("Could not read file: " + file));
  }

  @Test
  void aShaderCannotFillTheCacheWithNames() {
    ImageStore store = new ImageCache(ImageSettings.DEFAULT);
    ImageLayout last = null;
    for (int subimage = 0; subimage <= 1 << 17; subimage++) {
      last =
          store.find(new ImageStore.Request("no", subimage, "", "", ColorSystem.REC709)).at(0, 0);
    }
    assertEquals(
        "shaders name more than the limit of 131072 images", store.fault(last.image()).claim());
  }

  private static void assertProblem(String cause, Path file) {
    assertEquals("Could not open file: " + file + ": " + cause, new Opened(file).problem());
  }
}
