package dev.chiaro.internal.optix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.optix.driver.CudaDevice;
import dev.chiaro.internal.optix.driver.Libraries;
import dev.chiaro.internal.optix.driver.OptixStruct;
import dev.chiaro.internal.optix.launch.Device;
import dev.chiaro.internal.optix.launch.SharedDevice;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.testing.Batches;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The bindings and the launch path, against a {@link FakeDriver}. None of this is a GPU's result.
 */
class DriverTest {
  private static final String SHADER =
      """
      shader test(float gain = 2 [[ int interactive = 1 ]], output float f = 0) {
        while (u > 2 * gain) f += 1;
        f += gain * u + raytype("camera");
        printf("%g", f);
      }
      """;

  /** Programs stay reachable, so that nothing is unloaded behind a test's back. */
  private final List<CompiledGroup> kept = new ArrayList<>();

  private static GroupSpec group() {
    return Batches.group(SHADER, "f");
  }

  private CompiledGroup compile(FakeDriver driver, Api api) {
    kept.add(
        Batches.compile(
            group(),
            CompiledGroup.optimize(group(), 2),
            new GpuBackend(new SharedDevice(new CudaDevice(driver)), api)));
    return kept.getLast();
  }

  /** The figures are what a C compiler gives for OptiX 9.0's headers on x86-64. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DEVICE_CONTEXT_OPTIONS | 24 | logCallbackFunction 0 logCallbackLevel 16
          MODULE_COMPILE_OPTIONS | 40 | boundValues 16 payloadTypes 32
          PIPELINE_COMPILE_OPTIONS | 48 | traversableGraphFlags 4 numAttributeValues 12 pipelineLaunchParamsVariableName 24
          PIPELINE_LINK_OPTIONS | 4 | maxTraceDepth 0
          PROGRAM_GROUP_DESC | 56 | kind 0 module 8 entryFunctionName 16
          PROGRAM_GROUP_OPTIONS | 8 | payloadType 0
          SHADER_BINDING_TABLE | 64 | raygenRecord 0 missRecordBase 16 missRecordStrideInBytes 24 missRecordCount 28
          SHADER_BINDING_TABLE | 64 | callablesRecordBase 48 callablesRecordStrideInBytes 56 callablesRecordCount 60
          """)
  void structsLieAsInC(OptixStruct struct, long bytes, String offsets) {
    assertEquals(bytes, struct.layout().byteSize());
    String[] words = offsets.split(" ", -1);
    for (int i = 0; i < words.length; i += 2) {
      assertEquals(Long.parseLong(words[i + 1]), struct.offset(words[i]), words[i]);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLaunchGivesTheCpusResultAndFreesItsMemory(Api api) {
    FakeDriver driver = new FakeDriver();
    CompiledGroup group = compile(driver, api);
    int loaded = driver.inUse();
    assertEquals(
        Batches.shade(group(), 2, new ScalarBackend()), Batches.shade(group, Batches.POINTS));
    assertEquals(loaded, driver.inUse());
    assertTrue(driver.calls.contains(api == Api.CUDA ? "cuLaunchKernel" : "optixLaunch"));
  }

  @ParameterizedTest
  @EnumSource
  void unloadingLeavesNothing(Api api) {
    FakeDriver driver = new FakeDriver();
    Device.Loaded loaded =
        new CudaDevice(driver)
            .load(PtxProgram.of(CompiledGroup.optimize(group(), 2), Outline.NONE, api));
    assertTrue(driver.inUse() > 0);
    loaded.unload();
    assertEquals(0, driver.inUse());
  }

  @ParameterizedTest
  @EnumSource
  void whicheverCallFailsIsNamedAndNothingLeaks(Api api) {
    FakeDriver sound = new FakeDriver();
    CompiledGroup working = compile(sound, api);
    int loadingCalls = sound.calls.size();
    int loaded = sound.inUse();
    Batches.shade(working, 3);
    for (int failing = 0; failing < sound.calls.size(); failing++) {
      FakeDriver driver = new FakeDriver();
      driver.failing = failing;
      String message =
          assertThrows(DiagnosticException.class, () -> Batches.shade(compile(driver, api), 3))
              .getMessage();
      String call = sound.calls.get(failing).replace("_v2", "");
      String error =
          call.startsWith("cu") ? "CUDA_ERROR_UNKNOWN (unknown error)" : "OPTIX_ERROR_UNKNOWN";
      boolean logs = call.matches("cuModuleLoad.*|optix(Module|ProgramGroup|Pipeline)Create");
      assertEquals(
          "error: " + call + " failed: " + error + (logs ? "\n  " + FakeDriver.LOG : ""), message);
      assertEquals(failing < loadingCalls ? 0 : loaded, driver.inUse(), call);
    }
  }

  @ParameterizedTest
  @EnumSource
  void cancellingReachesARunningKernel(Api api) {
    FakeDriver driver = new FakeDriver();
    CancelFlag cancellation = new CancelFlag();
    BatchContext context = Batches.context(compile(driver, api), cancellation);
    int loaded = driver.inUse();
    context.columns().floats("u", 0).put(0, 9);
    driver.onLaunch = cancellation::cancel;
    assertThrows(CancellationException.class, () -> context.shade(0, 1, false));
    assertEquals(loaded, driver.inUse());
  }

  @Test
  void aDriverThatIsMissingOrOldIsSaidToBe() {
    FakeDriver driver = new FakeDriver();
    Libraries none = name -> Libraries.SYSTEM.open("no-" + name);
    assertEquals(
        "error: this machine has no NVIDIA driver: libcuda.so.1 cannot be loaded",
        assertThrows(DiagnosticException.class, () -> new CudaDevice(none)).getMessage());
    driver.abi = 93;
    String message =
        assertThrows(DiagnosticException.class, () -> compile(driver, Api.OPTIX)).getMessage();
    assertTrue(message.contains("OPTIX_ERROR_UNSUPPORTED_ABI_VERSION"), message);
  }
}
