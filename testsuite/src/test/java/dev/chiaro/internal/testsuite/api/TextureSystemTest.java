package dev.chiaro.internal.testsuite.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.Backend;
import dev.chiaro.Datum;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.TextureLookup;
import dev.chiaro.TextureSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.testing.Hosts;
import dev.chiaro.internal.testing.Pictures;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A renderer takes over some look-ups, and leaves the others to Chiaro. */
class TextureSystemTest {
  @TempDir Path folder;

  private static final TextureSystem OWN =
      new TextureSystem() {
        @Override
        public boolean texture(TextureLookup lookup) {
          if (lookup.file().equals("burnt")) {
            lookup.fail("it is burnt");
          }
          lookup.set(0, lookup.point(0) + lookup.pointDy(1), 5, 6);
          lookup.set(1, lookup.blur(1) + lookup.width(0) + lookup.fill(), 0, 0);
          lookup.set(2, (float) (lookup.firstChannel() + lookup.subimage()), 0, 0);
          String words =
              String.join(
                  " ", lookup.wrap(0), lookup.wrap(1), lookup.interpolation(), lookup.colorSpace());
          lookup.set(3, words.equals("default clamp linear sRGB") ? 1 : 0, 0, 0);
          return !lookup.file().endsWith(".tif");
        }

        @Override
        public boolean texture3d(TextureLookup lookup) {
          lookup.set(0, lookup.point(2) + lookup.pointDz(0), 0, 0);
          return true;
        }

        @Override
        public boolean info(String file, String name, Datum result) {
          return file.equals("ours") && result.set(Value.of(42));
        }
      };

  @ParameterizedTest
  @EnumSource(names = {"SCALAR", "WIDE"})
  void theRendererIsAskedFirst(Backend backend) {
    Pictures.oiiotool(folder, "--pattern constant:color=.25 4x4 1 -d float -o @grey.tif");
    ShadingSystem system =
        ShadingSystem.builder()
            .backend(backend)
            .textures(OWN)
            .option("texture:searchpath", folder.toString())
            .build();
    Shader shader =
        Hosts.compile(
            """
            shader test(output float out = 0) {
                float a = 0; int n = 0, channels = 0; string why;
                color c = texture("ours", u, 0, 0, 0, 0, .5, "tblur", 1, "swidth", 2, "fill", 4,
                    "firstchannel", 1, "subimage", 2, "twrap", "clamp", "interp", "linear",
                    "colorspace", "sRGB", "alpha", a);
                gettextureinfo("ours", u, u, "channels", n);
                gettextureinfo("grey.tif", "channels", channels);
                printf("%g %g %g %g %g %d %d ", c, a, Dy(c[0]),
                    (float)texture3d("ours", point(0, 0, u), 0, 0, vector(10)),
                    (float)texture("grey.tif", .5, .5), n, channels);
                out = texture("burnt", u, u, "fill", 8, "errormessage", why);
                printf("%g %s", out, why);
            }
            """);
    ShaderGroup group = system.newGroup("test").layer("main", shader).output("main", "out").build();
    StringBuilder printed = new StringBuilder();
    Hosts.bind(group.newContext(Hosts.NO_SERVICES), new float[2])
        .onReport(report -> printed.append(report.text()))
        .shade(1, 1);
    assertEquals("1.5 7 3 1 6 11 0.25 42 1 8 it is burnt", printed.toString());
  }
}
