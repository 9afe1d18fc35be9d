package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NVIDIA's assembler accepts what the IR becomes on a GPU. Nothing here runs the code. */
class PtxSliceTest {
  private static final String MARCH =
      """
      shader march(output float height = 0) {
        for (int i = 0; i < 4 + 20 * u; ++i) {
          float n = noise("perlin", P * (1 + i));
          height += Dx(n) + Dy(n);
          if (height > v) break;
        }
      }\
      """;

  private static final String CHOOSE =
      """
      shader choose(float height = 0, output color Cout = 0) {
        if (u > 0.5) Cout[0] = height;
        if (v > 0.5) Cout[1] = height;
      }\
      """;

  @ParameterizedTest
  @ValueSource(strings = {"sm_75", "sm_90"})
  void perlinWithDerivativesInAVaryingLoopInALazyLayerAssembles(
      String architecture, @TempDir Path folder) throws IOException {
    GroupBuilder group = Samples.newGroup();
    group.addLayer(Samples.compile(MARCH), "march", List.of());
    group.addLayer(Samples.compile(CHOOSE), "choose", List.of());
    group.connect("march", "height", "choose", "height");
    group.addOutput(group.find("Cout").getFirst());
    IrModule module = CompiledGroup.optimize(group.build(), 2);
    String ir = IrPrinter.print(module);
    for (String part : List.of("loop ^", "call @perlin3$d", "@P.x.dx")) {
      assertTrue(ir.contains(part), "the slice has no " + part);
    }
    Path ptx = Files.writeString(folder.resolve("slice.ptx"), PtxSlice.print(module));
    Path cubin = folder.resolve("slice.cubin");
    String log = Tools.run(Tools.cuda("bin/ptxas"), "-v", "-arch", architecture, ptx, "-o", cubin);
    assertTrue(log.contains("entry function 'shade'") && Files.size(cubin) > 0, log);
  }
}
