package dev.chiaro.internal.texture.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageFormatTest {
  private static final int WIDTH = 5;
  private static final int HEIGHT = 3;

  @TempDir Path folder;

  private static float value(int channel, int pixel) {
    return (pixel * 16 + channel) / 256f;
  }

  @ParameterizedTest
  @CsvSource({
    "a.tif, UINT8, 3, 0.002", "a.tif, UINT16, 4, 1e-5", "a.tiff, HALF, 1, 1e-6",
    "a.tif, FLOAT, 2, 1e-6", "a.tif, FLOAT, 16, 1e-6", "a.exr, HALF, 3, 1e-6",
    "a.exr, FLOAT, 1, 1e-6", "a.EXR, FLOAT, 16, 1e-6"
  })
  void openImageIoReadsWhatWeWrite(String name, SampleType type, int channels, double tolerance)
      throws Exception {
    Image image = Image.ofFloats(WIDTH, HEIGHT, channels);
    for (int channel = 0; channel < channels; channel++) {
      for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        image.floatPlane(channel)[pixel] = value(channel, pixel);
      }
    }
    Path file = folder.resolve(name);
    ImageFormat.of(file).write(image, type, Encoding.DATA, file);

    List<String> pixels = dump(file).lines().filter(line -> line.contains("Pixel (")).toList();
    assertEquals(WIDTH * HEIGHT, pixels.size());
    for (int pixel = 0; pixel < pixels.size(); pixel++) {
      // Integer samples are followed by their float values in brackets.
      String[] samples =
          pixels.get(pixel).replaceAll(".*(\\): | \\((?!.*:))|\\)$", "").split(" ", -1);
      assertEquals(channels, samples.length);
      for (int channel = 0; channel < channels; channel++) {
        assertEquals(value(channel, pixel), Double.parseDouble(samples[channel]), tolerance);
      }
    }
  }

  @Test
  void pngIsEncodedAsSrgbAndClamped() throws IOException {
    Image image = Image.ofFloats(1, 1, 3);
    image.floatPlane(0)[0] = 0.5f;
    image.floatPlane(1)[0] = Float.NaN;
    image.floatPlane(2)[0] = 7;
    Path file = folder.resolve("a.png");
    ImageFormat.PNG.write(
        image,
        SampleType.FLOAT,
        Encoding.usual(LoweringOptions.DEFAULT.colors(), ImageFormat.PNG),
        file);
    assertEquals(0xffbc00ff, ImageIO.read(file.toFile()).getRGB(0, 0));
  }

  @Test
  void aMissingFolderIsAnError() {
    Path file = folder.resolve("absent/a.tif");
    DiagnosticException error =
        assertThrows(
            DiagnosticException.class,
            () ->
                ImageFormat.TIFF.write(
                    Image.ofFloats(1, 1, 1), SampleType.FLOAT, Encoding.DATA, file));
    assertTrue(error.render().contains("no such folder"), error.render());
  }

  private static String dump(Path file) throws Exception {
    Process process;
    try {
      process =
          new ProcessBuilder("oiiotool", "--dumpdata", file.toString())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      return abort("oiiotool is not installed");
    }
    String text = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), text);
    return text;
  }
}
