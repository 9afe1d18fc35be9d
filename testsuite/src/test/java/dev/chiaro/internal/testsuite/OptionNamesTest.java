package dev.chiaro.internal.testsuite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A name that the reference lacks too draws a warning, wherever options are given. */
class OptionNamesTest {

  private Desk desk;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);

    desk.write("a.osl", "shader a(output float f = 0) {}");
    desk.write(
        "a.xml",
        "<World><ShaderGroup>shader a a</ShaderGroup><Sphere center='0,0,0' radius='9'/></World>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      --options lazylayer=0                      | no option is called 'lazylayer'; did you mean 'lazylayers'?
      --texoptions max_memory=9                  | no option is called 'texture:max_memory'; did you mean 'texture:max_memory_MB'?
      --options options="frobnicate=1"           | no option is called 'frobnicate'
      --texoptions unassociatedalpha=1 --texoptions automip=1 | the option texture:unassociatedalpha=1 is not supported, and has no effect
      --options opt_peephole=0,llvm_jit_target=AVX2 --texoptions autotile=64,unassociatedalpha=0 |
      """)
  void theDropInsWarn(String flags, String warning) {
    for (String command :
        List.of("testshade --inbuffer @a ", "testrender -r 1 1 --path @ @a.xml @a.png ")) {
      assertEquals(warning == null ? "" : "WARNING: " + warning, desk.ok(command + flags).strip());
    }
  }

  @Test
  void theEnvironmentIsWarnedOfOnce() throws Exception {
    ProcessBuilder render =
        Processes.java(
            Main.class,
            "chiaro",
            "render",
            "a.xml",
            "--size",
            "1x1",
            "--backend",
            "scalar",
            "-o",
            "a.exr");
    render.environment().put("OSL_OPTIONS", "colourspace=ACEScg");
    Process process = render.directory(desk.folder().toFile()).redirectErrorStream(true).start();
    assertEquals(
        "warning: OSL_OPTIONS: no option is called 'colourspace'; did you mean 'colorspace'?\n",
        new String(process.getInputStream().readAllBytes(), UTF_8));
    assertEquals(0, process.waitFor());
  }

  @Test
  void aHostIsWarned() {
    List<String> warnings = new ArrayList<>();
    ShadingSystem.builder()
        .option("zzz", "1")
        .options("greedyjit=1")
        .onWarning(warning -> warnings.add(warning.message()))
        .build();
    assertEquals(List.of("no option is called 'zzz'"), warnings);
  }
}
