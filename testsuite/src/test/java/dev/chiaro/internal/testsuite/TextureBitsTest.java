package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.SampleType;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every back end filters to the same bits. It needs no tool, so that it runs beside any GPU. */
@Tag("gpu")
class TextureBitsTest {
  @TempDir Path folder;

  private void write(String name, SampleType type, int channels, float scale) {
    Random random = new Random(name.hashCode());
    Image image = Image.ofFloats(150, 70, channels);
    for (int channel = 0; channel < channels; channel++) {
      float[] plane = image.floatPlane(channel);
      for (int i = 0; i < plane.length; i++) {
        plane[i] = scale * random.nextFloat();
      }
    }
    ImageFormat.of(Path.of(name)).write(image, type, Encoding.DATA, folder.resolve(name));
  }

  /** Names, formats, levels and the count of probes all differ between the lanes of a batch. */
  @Test
  void lanesThatDifferInEverythingAgree() {
    write("bytes.tif", SampleType.UINT8, 3, 1);
    write("shorts.tif", SampleType.UINT16, 4, 1);
    write("halves.exr", SampleType.HALF, 3, -1e-4f);
    write("floats.tif", SampleType.FLOAT, 1, 9);
    write("t.1001.tif", SampleType.UINT8, 1, 1);
    write("t.1012.tif", SampleType.FLOAT, 3, 1);
    Harness harness =
        new Harness(folder)
            .add(
                """
                shader test() {
                    string name = u < .3 ? "bytes.tif" : u < .5 ? "shorts.tif" : u < .7 ? "halves.exr" : "floats.tif";
                    name = v > .7 ? "t.<UDIM>.tif" : v < .1 && u > .9 ? "none" : name;
                    float a = 0;
                    color c = texture(name, 2.1 * u * u - .1, 1.15 * v, "alpha", a, "width", .1 + u * v,
                                      "wrap", v < .4 ? "black" : "mirror", "firstchannel", u == .5);
                    printf("%.9g %.9g %.9g ", c, a, Dy(c));
                    printf("%.9g\\n", (color)environment("bytes.tif", P - point(.5, .1, .9), "blur", u));
                }
                """);
    String arguments = "-g 23 7 --texoptions searchpath=" + folder + " test";
    String text = harness.shade(arguments);
    assertTrue(text.lines().distinct().count() > 23 * 7, text);
    // The harness lets a GPU refuse a shader, which it must not do here.
    String onDevice =
        "--backend "
            + Gpus.flag(Gpus.one())
            + " --options searchpath:shader="
            + folder
            + " "
            + arguments;
    assertEquals(
        text, Harness.command("testshade", onDevice.split(" ", -1)).text().stripTrailing());
  }
}
