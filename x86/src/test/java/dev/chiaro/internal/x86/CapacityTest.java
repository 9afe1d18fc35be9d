package dev.chiaro.internal.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.x86.testing.MachineBackends;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** How many points one run takes. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class CapacityTest {
  static List<MachineBackend> backends() {
    return MachineBackends.USUAL;
  }

  private static IrModule doubling(String declarations, String calls) {
    return Runs.parse(
        """
        @i = input i32
        @twice = output i32
        %s
        define entry @main() {
          %%i: i32 = load i32, @i
          %%sum: i32 = add %%i, %%i
          store i32, @twice, %%sum
          %s
          return
        }
        """
            .formatted(declarations, calls));
  }

  @ParameterizedTest
  @MethodSource("backends")
  void codeThatCallsNoServiceTakesManyPoints(MachineBackend backend) {
    IrModule module = doubling("", "");
    assertEquals(4096, backend.compile(module).capacity());
    assertEquals(
        IntStream.range(0, 4093).mapToObj(point -> 2 * point).toList(),
        Runs.outputs(backend, module, 4093, (_, point) -> point));
  }

  @ParameterizedTest
  @MethodSource("backends")
  void aServiceOrManyColumnsKeepARunShort(MachineBackend backend) {
    assertEquals(
        512, backend.compile(doubling("declare writes @tell()", "invoke @tell()")).capacity());
    String columns = "@many = output [200 x i32]";
    String store = "%at: ptr(output) = gep [200 x i32], @many, %i\nstore i32, %at, 7";
    assertEquals(512, backend.compile(doubling(columns, store)).capacity());
  }
}
