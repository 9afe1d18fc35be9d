package dev.chiaro.internal.optix;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.Global;
import dev.chiaro.OslCompiler;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.optix.device.Claim;
import dev.chiaro.internal.optix.device.SharedDevice;
import dev.chiaro.internal.optix.device.Tenant;
import dev.chiaro.internal.optix.driver.CudaDevice;
import dev.chiaro.internal.optix.driver.Libraries;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.backend.DeviceEngine;
import dev.chiaro.internal.runtime.backend.DeviceProgram;
import dev.chiaro.internal.runtime.image.AtlasSource;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.testing.Batches;
import dev.chiaro.internal.testing.driver.FakeDriver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The bindings and the launch path, against a {@link FakeDriver}. None of this is a GPU's result.
 */
class DriverTest {
  private static final String SHADER =
      """
      shader test(float gain = 2 [[ int interactive = 1 ]], output float f = 0) {
        while (u > 2 * gain) f += 1;
        f += gain * u + raytype("camera");
        if (v > 0) printf("%g", f);
      }
      """;

  private static final String PLAIN = "shader test(output float f = 0) { f = u + 10 * v; }";

  /** Programs stay reachable, so that nothing is unloaded behind a test's back. */
  private final List<Object> kept = new ArrayList<>();

  private FakeDriver driver = new FakeDriver();
  private @Nullable SharedDevice device;
  private @Nullable Consumer<String> validationLog;

  private GpuBackend backend(Api api) {
    if (device == null) {
      FakeDriver own = driver;
      device = new SharedDevice(() -> new CudaDevice(own, validationLog));
    }
    return new GpuBackend(device, api);
  }

  private void restart() {
    driver = new FakeDriver();
    device = null;
  }

  private static GroupSpec spec() {
    return Batches.group(SHADER, "f");
  }

  private CompiledGroup compile(Api api) {
    CompiledGroup group = Batches.compile(spec(), CompiledGroup.optimize(spec(), 2), backend(api));
    kept.add(group);
    return group;
  }

  private ShaderGroup build(String source, Api api) {
    ShaderGroup.Builder builder =
        ShadingSystem.builder()
            .backend(Backend.BYTECODE)
            .build()
            .newGroup("g")
            .layer("a", new OslCompiler().compile("test.osl", source))
            .output("a", "f");
    ShaderGroup group =
        Internals.get()
            .build(builder, CompiledGroup.optimize(Internals.get().spec(builder), 2), backend(api));
    kept.add(group);
    return group;
  }

  @ParameterizedTest
  @EnumSource
  void aSecondLaunchAllocatesNothing(Api api) {
    CompiledGroup group = compile(api);
    Batches.Outcome expected = Batches.shade(spec(), 2, new ScalarBackend());
    assertEquals(expected, Batches.shade(group, Batches.POINTS));
    int inUse = driver.inUse();
    driver.calls.clear();
    assertEquals(expected, Batches.shade(group, Batches.POINTS));
    assertEquals(inUse, driver.inUse());
    assertTrue(driver.calls.contains(api == Api.CUDA ? "cuLaunchKernel" : "optixLaunch"));
    assertEquals(
        List.of(),
        driver.calls.stream().filter(call -> call.matches(".*(Alloc|Create).*")).toList());
  }

  @ParameterizedTest
  @EnumSource
  void aGridSendsARowAndAColumnAndItsSlicesOverlap(Api api) {
    int side = 520;
    float[] ramp = new float[side];
    for (int i = 0; i < side; i++) {
      ramp[i] = i;
    }
    float[] shaded = new float[side * side];
    ShadingContext context =
        build(PLAIN, api)
            .newContext(new RendererServices() {})
            .input(Global.U, PointArray.of(ramp).repeating(1, side))
            .input(Global.V, PointArray.of(ramp).repeating(side, side))
            .output("a", "f", PointArray.of(shaded));
    long pageable = driver.bytesPageable;
    context.shade(7, shaded.length - 7);
    for (int point = 7; point < shaded.length; point++) {
      assertEquals(ramp[point % side] + 10 * ramp[point / side], shaded[point]);
    }
    assertTrue(driver.bytesUp < 16_000, "sent " + driver.bytesUp);
    assertEquals(pageable, driver.bytesPageable);
    assertEquals(2, driver.mostBusy);
    assertTrue(driver.inUse() > 0);
  }

  @ParameterizedTest
  @EnumSource
  void arraysOnTheDeviceStayThereAndUseTheHostsStream(Api api) {
    int points = 5000;
    DeviceEngine.Allocation buffer = backend(api).allocate(8L * points);
    MemorySegment pairs = Arena.ofAuto().allocate(JAVA_FLOAT, 2L * points);
    for (int point = 0; point < points; point++) {
      pairs.setAtIndex(JAVA_FLOAT, 2L * point, point);
    }
    buffer.upload(0, pairs);
    ShadingContext context =
        build(PLAIN, api).newContext(new RendererServices() {}).stream(FakeDriver.HOSTS_STREAM)
            .input(Global.V, PointArray.onDevice(buffer.address(), 8L * points, 8, 4))
            .output("a", "f", PointArray.onDevice(buffer.address() + 4, 8L * points - 4, 8, 4));
    long before = driver.bytesUp + driver.bytesDown;
    context.shade(0, points);
    assertTrue(driver.bytesUp + driver.bytesDown - before < 1000);
    assertEquals(Set.of(FakeDriver.HOSTS_STREAM), Set.copyOf(driver.launchStreams));
    buffer.download(0, pairs);
    for (int point = 0; point < points; point++) {
      assertEquals(10f * point, pairs.getAtIndex(JAVA_FLOAT, 2L * point + 1));
    }
    int inUse = driver.inUse();
    buffer.free();
    assertEquals(inUse - 1, driver.inUse());
  }

  @ParameterizedTest
  @EnumSource
  void threadsLaunchWhileOthersLoadAndAllocate(Api api) {
    var _ = backend(api);
    CompiledGroup shared = compile(api);
    List<Batches.Outcome> outcomes =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> Batches.shade(i % 2 == 0 ? shared : compileAlone(api), 100),
                        work -> new Thread(work).start()))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    assertEquals(Set.of(Batches.shade(shared, 100)), Set.copyOf(outcomes));
    assertTrue(driver.inUse() > 0);
  }

  private synchronized CompiledGroup compileAlone(Api api) {
    return compile(api);
  }

  @ParameterizedTest
  @EnumSource
  void evictingLeavesNothing(Api api) {
    SharedDevice shared = backend(api).device();
    int opened = driver.inUse();
    Tenant tenant =
        new Tenant.OfProgram(
            PtxProgram.of(CompiledGroup.optimize(spec(), 2), Outline.NONE, api).launchable());
    var _ =
        shared.use(
            new Claim(tenant, List.of(tenant), AtlasSource.EMPTY, Set.of(), 2, 64, 64),
            new CancelFlag(),
            lease -> lease);
    assertTrue(driver.inUse() > opened);
    shared.evict(tenant);
    shared.freeSlots();
    assertEquals(opened, driver.inUse());
  }

  private float[] castRays() {
    DeviceProgram.Runner runner =
        backend(Api.OPTIX).load(RayProgram.of(3), _ -> null, new CancelFlag());
    kept.add(runner);
    float[][] means = new float[1][4];
    assertEquals(4, runner.run(0, 4, RayProgram.SAMPLES, means, 0, new int[1]));
    return means[0];
  }

  @Test
  void raysMeetTheStructureAndCallGroups() {
    float left = RayProgram.LEFT;
    assertArrayEquals(new float[] {left + 2.5f, left, left + 4.5f, left}, castRays());
    assertTrue(driver.inUse() > 0);
    assertTrue(driver.bytesDown < 200, "only the means come back");
  }

  @Test
  void aSceneThatIsTooLargeIsSaidToBe() {
    var _ = backend(Api.OPTIX);
    int opened = driver.inUse();
    driver.totalBytes = 3 << 20;
    assertEquals(
        "error: the scene needs at least 5 MiB on the GPU, which has 3 MiB free",
        assertThrows(DiagnosticException.class, this::castRays).getMessage());
    assertEquals(
        "error: the GPU is out of memory: 9 MiB more are needed, and 3 MiB are free",
        assertThrows(DiagnosticException.class, () -> backend(Api.CUDA).allocate(9 << 20))
            .getMessage());
    assertEquals(opened, driver.inUse());
  }

  /** After a failure the same work is done again, and must then leave what a sound run leaves. */
  @ParameterizedTest
  @ValueSource(strings = {"CUDA", "OPTIX", "rays"})
  void whicheverCallFailsIsNamedAndNothingLeaks(String what) {
    DeviceProgram rays = RayProgram.of(3);
    IrModule module = CompiledGroup.optimize(spec(), 2);
    List<Supplier<Object>> loaded = new ArrayList<>();
    Supplier<Object> work =
        () -> {
          if (loaded.isEmpty()) {
            loaded.add(what.equals("rays") ? loadRays(rays) : loadGroup(module, Api.valueOf(what)));
            kept.add(loaded.getFirst());
          }
          return loaded.getFirst().get();
        };
    var _ = backend(Api.CUDA);
    int opening = driver.calls.size();
    Object expected = work.get();
    List<String> calls = driver.calls;
    int inUse = driver.inUse();
    for (int failing = 0; failing < calls.size(); failing++) {
      restart();
      loaded.clear();
      driver.failing = failing;
      String call = calls.get(failing).replace("_v2", "");
      String error = call.startsWith("cu") ? "CUDA_ERROR_999 (its meaning)" : "OPTIX_ERROR_999";
      boolean logs = call.matches("cuModuleLoad.*|optix(Module|ProgramGroup|Pipeline)Create");
      assertEquals(
          "error: " + call + " failed: " + error + (logs ? "\n  " + FakeDriver.LOG : ""),
          assertThrows(DiagnosticException.class, work::get).getMessage());
      if (failing >= opening) {
        assertEquals(expected, work.get(), call);
        assertEquals(inUse, driver.inUse(), call);
      }
    }
  }

  private Supplier<Object> loadGroup(IrModule module, Api api) {
    CompiledGroup group = Batches.compile(spec(), module, backend(api));
    return () -> Batches.shade(group, 3);
  }

  private Supplier<Object> loadRays(DeviceProgram program) {
    DeviceProgram.Runner runner = backend(Api.OPTIX).load(program, _ -> null, new CancelFlag());
    return () -> {
      float[][] means = new float[1][1];
      var _ = runner.run(0, 1, RayProgram.SAMPLES, means, 0, new int[1]);
      return means[0][0];
    };
  }

  @ParameterizedTest
  @EnumSource
  void afterAStickyErrorTheDeviceIsOpenedAgain(Api api) {
    CompiledGroup group = compile(api);
    DeviceEngine.Allocation buffer = backend(api).allocate(4);
    Batches.Outcome expected = Batches.shade(group, 3);
    int inUse = driver.inUse();
    driver.failure = FakeDriver.ILLEGAL_ADDRESS;
    driver.failing = driver.calls.size();
    assertTrue(
        assertThrows(DiagnosticException.class, () -> Batches.shade(group, 3))
            .getMessage()
            .contains("CUDA_ERROR_700"));
    assertEquals(expected, Batches.shade(group, 3));
    assertEquals(
        "error: the buffer was closed, or lost with a fault of the GPU",
        assertThrows(
                DiagnosticException.class, () -> buffer.download(0, Arena.ofAuto().allocate(4)))
            .getMessage());
    buffer.free();
    assertEquals(inUse - 1, driver.inUse());
  }

  @ParameterizedTest
  @EnumSource
  void cancellingReachesARunningKernel(Api api) {
    CancelFlag cancellation = new CancelFlag();
    BatchContext context = Batches.context(compile(api), cancellation);
    context.shade(0, 1, false);
    int inUse = driver.inUse();
    context.columns().floats("u", 0).put(0, 9);
    driver.onLaunch = cancellation::cancel;
    assertThrows(CancellationException.class, () -> context.shade(0, 1, false));
    assertEquals(inUse, driver.inUse());
  }

  @Test
  void theValidationModesLogIsPassedOn() {
    List<String> log = new ArrayList<>();
    validationLog = log::add;
    var _ = Batches.shade(compile(Api.OPTIX), 3);
    assertEquals(List.of("OptiX [VALIDATION]: a launch of 3"), log);
  }

  @Test
  void cudaWorksWhereOptixIsMissing() {
    driver.hasOptix = false;
    assertEquals(
        "error: this machine has no OptiX in its NVIDIA driver: libnvoptix.so.1 cannot be loaded",
        assertThrows(DiagnosticException.class, () -> compile(Api.OPTIX)).getMessage());
    assertEquals(3, Batches.shade(compile(Api.CUDA), 3).bits().size());
  }

  @Test
  void aDriverThatIsMissingOrOldIsSaidToBe() {
    Libraries none = name -> Libraries.SYSTEM.open("no-" + name);
    assertEquals(
        "error: this machine has no NVIDIA driver: libcuda.so.1 cannot be loaded",
        assertThrows(DiagnosticException.class, () -> new CudaDevice(none, null)).getMessage());
    driver.abi = 93;
    String message = assertThrows(DiagnosticException.class, () -> compile(Api.OPTIX)).getMessage();
    assertTrue(message.contains("OPTIX_ERROR_UNSUPPORTED_ABI_VERSION"), message);
  }
}
