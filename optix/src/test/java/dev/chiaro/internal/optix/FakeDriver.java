package dev.chiaro.internal.optix;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.optix.driver.Libraries;
import dev.chiaro.internal.optix.emulator.DeviceMemory;
import dev.chiaro.internal.optix.emulator.PtxModule;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the two driver libraries, as native functions over the emulator. Its signatures,
 * slots and offsets are figures recorded from CUDA 13.0's and OptiX 9.0's headers, and it takes
 * none from the bindings that it tests.
 */
@SuppressWarnings("restricted")
final class FakeDriver implements Libraries {
  static final String LOG = "line 7: the driver's own words";

  private static final int FAILURE = 999;
  private static final long CONTEXT = 0xc0;
  private static final long OTHER_STREAM = 0x57;

  private record Group(int kind, PtxModule module, String entry) {}

  private record Pipeline(String variable) {}

  /** The names of the calls so far, and the number of the one that is to fail. */
  final List<String> calls = new ArrayList<>();

  int failing = -1;
  int abi = 105;
  Runnable onLaunch = () -> {};

  private final Arena arena = Arena.ofAuto();
  private final DeviceMemory memory = new DeviceMemory();
  private final Map<String, MemorySegment> functions = new HashMap<>();
  private final Map<Long, Object> objects = new HashMap<>();
  private final List<Throwable> misuses = new ArrayList<>();
  private long handles = 0x1000;
  private @Nullable Thread current;
  private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

  FakeDriver() {
    defineCuda();
    defineOptix();
  }

  @Override
  public SymbolLookup open(String library) {
    String prefix = Map.of("libcuda.so.1", "cu", "libnvoptix.so.1", "optixQuery").get(library);
    return name -> Optional.ofNullable(name.startsWith(prefix) ? functions.get(name) : null);
  }

  /** How much memory and how many objects are in use. It fails if any call was wrong. */
  int inUse() {
    assertEquals(List.of(), misuses);
    return memory.blocksInUse() + objects.size();
  }

  private void defineCuda() {
    define(
        "cuGetErrorName", "ip", a -> put(a[1], arena.allocateFrom("CUDA_ERROR_UNKNOWN").address()));
    define("cuGetErrorString", "ip", a -> put(a[1], arena.allocateFrom("unknown error").address()));
    action("cuInit", "i", a -> assertEquals(0, a[0]));
    action("cuDeviceGet", "pi", a -> at(a[0]).set(JAVA_INT, 0, 0));
    action("cuDeviceGetName", "pii", a -> at(a[0]).setString(0, "Fake GPU"));
    action("cuDevicePrimaryCtxRetain", "pi", a -> put(a[0], CONTEXT));
    define(
        "cuCtxSetCurrent",
        "p",
        a -> (current = a[0] == CONTEXT ? Thread.currentThread() : null) == null ? FAILURE : 0);
    inContext("cuStreamCreate", "pi", a -> put(a[0], a[1] == 1 ? OTHER_STREAM : 0));
    inContext("cuMemAllocHost_v2", "pp", a -> put(a[0], arena.allocate(a[1], 8).address()));
    inContext("cuMemAlloc_v2", "pp", a -> put(a[0], memory.allocate(positive(a[1]))));
    inContext("cuMemFree_v2", "p", a -> memory.free(a[0]));
    inContext("cuMemsetD8_v2", "pbp", a -> memory.view(a[0], a[2]).fill((byte) a[1]));
    inContext(
        "cuMemcpyHtoD_v2", "ppp", a -> memory.view(a[0], a[2]).copyFrom(at(a[1]).asSlice(0, a[2])));
    inContext("cuMemcpyDtoH_v2", "ppp", a -> at(a[0]).copyFrom(memory.view(a[1], a[2])));
    define(
        "cuMemcpyHtoDAsync_v2",
        "pppp",
        a -> {
          assertEquals(OTHER_STREAM, a[3], "any other stream waits for the kernel");
          memory.view(a[0], a[2]).copyFrom(at(a[1]).asSlice(0, a[2]));
          return 0;
        });
    define("cuStreamSynchronize", "p", a -> a[0] == OTHER_STREAM ? 0 : FAILURE);
    define(
        "cuStreamQuery",
        "p",
        _ -> !running.isDone() ? 600 : running.isCompletedExceptionally() ? FAILURE : 0);
    inContext("cuModuleLoadDataEx", "ppipp", a -> create(a[0], new PtxModule(text(a[1]), memory)));
    inContext("cuModuleUnload", "p", a -> ((PtxModule) objects.remove(a[0])).unload());
    inContext(
        "cuModuleGetFunction",
        "ppp",
        a -> {
          assertTrue(((PtxModule) objects.get(a[1])).has(text(a[2])));
          put(a[0], a[1]);
        });
    inContext(
        "cuLaunchKernel",
        "piiiiiiippp",
        a -> {
          assertArrayEquals(
              new long[] {1, 1, 1, 1, 0, 0}, new long[] {a[2], a[3], a[5], a[6], a[8], a[10]});
          PtxModule module = (PtxModule) objects.get(a[0]);
          MemorySegment parameter =
              copy(at(at(a[9]).get(JAVA_LONG, 0)).asSlice(0, module.parameterBytes("shade")));
          start(
              () ->
                  module.launchKernel(
                      "shade", (int) a[1], (int) a[4], parameter, VarHandle::fullFence));
        });
  }

  private void defineOptix() {
    Map<Integer, String> slots =
        Map.of(
            0,
            "optixGetErrorName",
            2,
            "optixDeviceContextCreate",
            12,
            "optixModuleCreate",
            15,
            "optixModuleDestroy",
            18,
            "optixProgramGroupCreate",
            19,
            "optixProgramGroupDestroy",
            21,
            "optixPipelineCreate",
            22,
            "optixPipelineDestroy",
            40,
            "optixSbtRecordPackHeader",
            41,
            "optixLaunch");
    define(
        "optixQueryFunctionTable",
        "iipppp",
        a -> {
          assertEquals(416, a[5]);
          slots.forEach((slot, name) -> put(a[4] + 8L * slot, functions.get(name).address()));
          return a[0] == abi ? 0 : 7801;
        });
    define("optixGetErrorName", "i", _ -> arena.allocateFrom("OPTIX_ERROR_UNKNOWN").address());
    inContext(
        "optixDeviceContextCreate",
        "ppp",
        a -> put(a[2], a[0] == CONTEXT && at(a[1]).get(JAVA_INT, 16) == 2 ? CONTEXT + 1 : 0));
    inContext(
        "optixModuleCreate",
        "pppppppp",
        a -> {
          assertEquals(CONTEXT + 1, a[0]);
          assertEquals(text(a[3]).length(), a[4]);
          create(a[7], new PtxModule(text(a[3]), memory));
        });
    inContext("optixModuleDestroy", "p", a -> ((PtxModule) objects.remove(a[0])).unload());
    inContext(
        "optixProgramGroupCreate",
        "ppipppp",
        a -> {
          MemorySegment description = at(a[1]);
          Group group =
              new Group(
                  description.get(JAVA_INT, 0),
                  (PtxModule) objects.get(description.get(JAVA_LONG, 8)),
                  text(description.get(JAVA_LONG, 16)));
          String prefix =
              Map.of(0x2421, "__raygen__", 0x2422, "__miss__", 0x2425, "__direct_callable__")
                  .get(group.kind);
          assertTrue(a[2] == 1 && group.entry.startsWith(prefix) && group.module.has(group.entry));
          create(a[6], group);
        });
    inContext(
        "optixProgramGroupDestroy", "p", a -> assertTrue(objects.remove(a[0]) instanceof Group));
    inContext(
        "optixPipelineCreate",
        "ppppippp",
        a -> create(a[7], new Pipeline(text(at(a[1]).get(JAVA_LONG, 24)))));
    inContext(
        "optixPipelineDestroy", "p", a -> assertTrue(objects.remove(a[0]) instanceof Pipeline));
    inContext("optixSbtRecordPackHeader", "pp", a -> put(a[1], a[0]));
    inContext("optixLaunch", "pppppiii", this::launchRays);
  }

  private void launchRays(long[] a) {
    MemorySegment table = at(a[4]);
    assertTrue(a[1] == 0 && a[6] == 1 && a[7] == 1 && table.get(JAVA_INT, 28) == 1);
    assertEquals(0x2422, recorded(table.get(JAVA_LONG, 16)).kind);
    Group rays = recorded(table.get(JAVA_LONG, 0));
    List<String> callables =
        IntStream.range(0, table.get(JAVA_INT, 60))
            .mapToObj(
                i -> recorded(table.get(JAVA_LONG, 48) + (long) i * table.get(JAVA_INT, 56)).entry)
            .toList();
    String variable = ((Pipeline) objects.get(a[0])).variable;
    MemorySegment parameters = copy(memory.view(a[2], a[3]));
    start(
        () ->
            rays.module.launchRays(
                rays.entry, (int) a[5], variable, parameters, callables, VarHandle::fullFence));
  }

  private void start(Runnable kernel) {
    running = CompletableFuture.runAsync(kernel);
    onLaunch.run();
  }

  private Group recorded(long address) {
    assertEquals(0, address % 16);
    return (Group) objects.get(memory.view(address, 32).get(ValueLayout.JAVA_LONG_UNALIGNED, 0));
  }

  private void create(long out, Object object) {
    objects.put(++handles, object);
    put(out, handles);
  }

  private void inContext(String name, String signature, Consumer<long[]> body) {
    action(
        name,
        signature,
        a -> {
          assertSame(Thread.currentThread(), current, name + " needs the context");
          assertTrue(running.isDone(), name + " would wait for the kernel");
          body.accept(a);
        });
  }

  /** A function that may be made to fail, unless it releases something. */
  private void action(String name, String signature, Consumer<long[]> body) {
    define(
        name,
        signature,
        a -> {
          if (!name.matches(".*(Free|Unload|Destroy).*")
              && calls.add(name)
              && calls.size() - 1 == failing) {
            writeLog(name, a);
            return FAILURE;
          }
          body.accept(a);
          return 0;
        });
  }

  private static void writeLog(String name, long[] a) {
    switch (name) {
      case "cuModuleLoadDataEx" -> {
        assertArrayEquals(new int[] {5, 6}, at(a[3]).asSlice(0, 4 * a[2]).toArray(JAVA_INT));
        at(at(a[4]).get(JAVA_LONG, 0)).setString(0, LOG);
      }
      case "optixModuleCreate", "optixPipelineCreate" -> at(a[5]).setString(0, LOG);
      case "optixProgramGroupCreate" -> at(a[4]).setString(0, LOG);
      default -> {}
    }
  }

  /** A signature has {@code i} for 32 bits, {@code p} for 64 and {@code b} for 8. */
  private void define(String name, String signature, ToLongFunction<long[]> body) {
    FunctionDescriptor descriptor =
        FunctionDescriptor.of(
            name.equals("optixGetErrorName") ? JAVA_LONG : JAVA_INT,
            signature
                .chars()
                .mapToObj(
                    letter -> letter == 'i' ? JAVA_INT : letter == 'b' ? JAVA_BYTE : JAVA_LONG)
                .toArray(MemoryLayout[]::new));
    // An exception that left an upcall would end the process.
    ToLongFunction<Object> guarded =
        arguments -> {
          try {
            return body.applyAsLong((long[]) arguments);
          } catch (RuntimeException | AssertionError misuse) {
            misuses.add(misuse);
            return FAILURE;
          }
        };
    try {
      MethodHandle handle =
          MethodHandles.lookup()
              .findVirtual(
                  ToLongFunction.class,
                  "applyAsLong",
                  MethodType.methodType(long.class, Object.class))
              .bindTo(guarded)
              .asCollector(long[].class, signature.length());
      functions.put(
          name,
          Linker.nativeLinker()
              .upcallStub(
                  MethodHandles.explicitCastArguments(handle, descriptor.toMethodType()),
                  descriptor,
                  arena));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private static long positive(long bytes) {
    assertTrue(bytes > 0, "the driver refuses an empty allocation");
    return bytes;
  }

  private MemorySegment copy(MemorySegment from) {
    return arena.allocate(from.byteSize(), 8).copyFrom(from);
  }

  private static MemorySegment at(long address) {
    return MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE);
  }

  private static String text(long address) {
    return at(address).getString(0);
  }

  private static long put(long address, long value) {
    at(address).set(JAVA_LONG, 0, value);
    return 0;
  }
}
