package dev.chiaro.internal.testing.driver;

import static dev.chiaro.internal.testing.driver.Upcalls.at;
import static dev.chiaro.internal.testing.driver.Upcalls.put;
import static dev.chiaro.internal.testing.driver.Upcalls.text;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.optix.driver.Libraries;
import dev.chiaro.internal.optix.emulator.DeviceMemory;
import dev.chiaro.internal.optix.emulator.PtxModule;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Stands in for NVIDIA's two libraries, as native functions over the emulator. Its signatures,
 * slots and offsets are figures recorded from the headers of CUDA 13.0 and OptiX 9.0, and it takes
 * none from the bindings that it tests. It refuses what those headers forbid, and also any call
 * that would wait for a running kernel.
 */
public final class FakeDriver implements Libraries {
  public static final String LOG = "line 7: the driver's own words";
  public static final int ILLEGAL_ADDRESS = 700;

  /** A stream that the host of the library has made. */
  public static final long HOSTS_STREAM = 0x57;

  static final long CONTEXT = 0xc0;

  /** The names of the calls so far that can fail, and the number of the one that is to. */
  public final List<String> calls = new ArrayList<>();

  public int failing = -1;
  public int failure = Upcalls.FAILURE;
  public int abi = 105;
  public boolean hasOptix = true;
  public long totalBytes = 1L << 30;
  public Runnable onLaunch = () -> {};

  /**
   * Without this, streams drop their copies and kernels, so that only the host's work takes time.
   */
  public boolean executes = true;

  /** What has crossed the bus, and how much of that was not pinned. */
  public long bytesUp;

  public long bytesDown;
  public long bytesPageable;

  /** The streams of the launches so far, and the most streams that have had work at once. */
  public final List<Long> launchStreams = new ArrayList<>();

  public int mostBusy;

  final Upcalls upcalls = new Upcalls();
  final Map<Long, Object> objects = new HashMap<>();
  DeviceMemory memory = new DeviceMemory();
  private final Map<Long, FakeStream> streams = new HashMap<>();
  private final NavigableMap<Long, MemorySegment> pinned = new TreeMap<>();
  private final Set<Thread> threads = new HashSet<>();
  private final FakeOptix optix = new FakeOptix(this);
  private final Object processors = new Object();
  private long handles = 0x1000;
  private int retained;
  private boolean isSpoilt;

  public FakeDriver() {
    defineContext();
    defineMemory();
    defineStreams();
    defineKernels();
    reset();
  }

  @Override
  public SymbolLookup open(String library) {
    if (!hasOptix && library.contains("optix")) {
      throw new IllegalArgumentException("no " + library);
    }
    String prefix = Map.of("libcuda.so.1", "cu", "libnvoptix.so.1", "optixQuery").get(library);
    return name ->
        Optional.ofNullable(name.startsWith(prefix) ? upcalls.functions.get(name) : null);
  }

  /**
   * How many blocks and objects are in use. It fails if any call was wrong, or work is under way.
   */
  public synchronized int inUse() {
    assertEquals(List.of(), upcalls.misuses);
    assertTrue(isSpoilt || isIdle(), "a stream is still at work");
    return memory.blocksInUse() + objects.size() + pinned.size();
  }

  private boolean isIdle() {
    return streams.values().stream().allMatch(FakeStream::isIdle);
  }

  private void reset() {
    isSpoilt = false;
    memory = new DeviceMemory();
    objects.clear();
    pinned.clear();
    streams.clear();
    List.of(0L, HOSTS_STREAM).forEach(handle -> streams.put(handle, new FakeStream()));
  }

  private void defineContext() {
    upcalls.define(
        "cuGetErrorName",
        "ip",
        a -> put(a[1], upcalls.arena.allocateFrom("CUDA_ERROR_" + a[0]).address()));
    upcalls.define(
        "cuGetErrorString",
        "ip",
        a -> put(a[1], upcalls.arena.allocateFrom("its meaning").address()));
    action("cuInit", "i", a -> assertEquals(0, a[0]));
    action("cuDeviceGet", "pi", a -> at(a[0]).set(JAVA_INT, 0, 0));
    action("cuDriverGetVersion", "p", a -> at(a[0]).set(JAVA_INT, 0, 13000));
    action(
        "cuDeviceGetAttribute",
        "pii",
        a -> at(a[0]).set(JAVA_INT, 0, Map.of(16L, 1, 75L, 9, 76L, 0).get(a[1])));
    action("cuDeviceGetName", "pii", a -> at(a[0]).setString(0, "Fake GPU"));
    action(
        "cuDevicePrimaryCtxRetain",
        "pi",
        a -> {
          retained++;
          put(a[0], CONTEXT);
        });
    action("cuDevicePrimaryCtxRelease_v2", "i", _ -> assertTrue(retained-- > 0));
    action("cuDevicePrimaryCtxReset_v2", "i", _ -> reset());
    locked(
        "cuCtxSetCurrent",
        "p",
        a -> {
          assertEquals(CONTEXT, a[0]);
          threads.add(Thread.currentThread());
          return 0;
        });
  }

  private void defineMemory() {
    whileIdle(
        "cuMemAllocHost_v2",
        "pp",
        a -> {
          MemorySegment block = Arena.ofAuto().allocate(positive(a[1]), 256).fill((byte) 0xcd);
          pinned.put(block.address(), block);
          put(a[0], block.address());
        });
    whileIdle("cuMemFreeHost", "p", a -> assertNotNull(pinned.remove(a[0])));
    whileIdle("cuMemAlloc_v2", "pp", a -> put(a[0], memory.allocate(positive(a[1]))));
    whileIdle(
        "cuMemFree_v2",
        "p",
        a -> {
          assertEquals(0, (int) a[0], "not the start of a block");
          memory.free(a[0]);
          optix.forget(a[0]);
        });
    inContext(
        "cuMemGetInfo_v2",
        "pp",
        a -> {
          put(a[0], totalBytes - memory.bytesInUse());
          put(a[1], totalBytes);
        });
    inContext(
        "cuMemsetD8Async",
        "pbpp",
        a -> {
          MemorySegment target = memory.view(a[0], positive(a[2]));
          enqueue(a[3], () -> target.fill((byte) a[1]));
        });
    inContext(
        "cuMemcpyHtoDAsync_v2",
        "pppp",
        a -> {
          bytesUp += a[2];
          copy(memory.view(a[0], a[2]), at(a[1]).asSlice(0, a[2]), a[1], a[3]);
        });
    inContext(
        "cuMemcpyDtoHAsync_v2",
        "pppp",
        a -> {
          bytesDown += a[2];
          copy(at(a[0]).asSlice(0, a[2]), memory.view(a[1], a[2]), a[0], a[3]);
        });
  }

  /** A copy of memory that is not pinned holds up the host until it is done. */
  private void copy(MemorySegment to, MemorySegment from, long host, long stream) {
    Map.Entry<Long, MemorySegment> block = pinned.floorEntry(host);
    if (block != null && host + to.byteSize() <= block.getKey() + block.getValue().byteSize()) {
      enqueue(stream, () -> to.copyFrom(from));
    } else {
      assertFalse(launchStreams.contains(stream), "a pageable copy in a stream of kernels");
      bytesPageable += to.byteSize();
      to.copyFrom(from);
    }
  }

  private void defineStreams() {
    inContext(
        "cuStreamCreate",
        "pi",
        a -> {
          assertEquals(1, a[1], "the stream would wait for the default one");
          assertTrue(streams.size() < 8, "streams would share the driver's queues");
          streams.put(++handles, new FakeStream());
          put(a[0], handles);
        });
    inContext("cuEventCreate", "pi", a -> create(a[0], FakeStream.Mark.START));
    inContext(
        "cuEventDestroy_v2", "p", a -> assertTrue(objects.remove(a[0]) instanceof FakeStream.Mark));
    inContext("cuEventRecord", "pp", a -> assertNotNull(objects.put(a[0], stream(a[1]).end())));
    inContext(
        "cuStreamWaitEvent", "ppi", a -> stream(a[0]).waitFor((FakeStream.Mark) objects.get(a[1])));
    locked(
        "cuEventQuery",
        "p",
        a -> {
          mostBusy =
              Math.max(
                  mostBusy,
                  (int) streams.values().stream().filter(stream -> !stream.isIdle()).count());
          streams.values().forEach(FakeStream::flush);
          CompletableFuture<Void> reached = ((FakeStream.Mark) objects.get(a[0])).reached();
          if (reached.isCompletedExceptionally()) {
            upcalls.misuses.add(reached.exceptionNow());
            isSpoilt = true;
          }
          return isSpoilt ? ILLEGAL_ADDRESS : reached.isDone() ? 0 : 600;
        });
    inContext(
        "cuStreamSynchronize",
        "p",
        a -> {
          assertFalse(launchStreams.contains(a[0]), "such a wait could not be cancelled");
          stream(a[0]).flush();
          stream(a[0]).end().reached().join();
        });
  }

  private void defineKernels() {
    whileIdle("cuModuleLoadDataEx", "ppipp", a -> create(a[0], new PtxModule(text(a[1]), memory)));
    whileIdle("cuModuleUnload", "p", a -> ((PtxModule) objects.remove(a[0])).unload());
    Map<Long, String> names = new HashMap<>();
    inContext(
        "cuModuleGetFunction",
        "ppp",
        a -> {
          assertTrue(((PtxModule) objects.get(a[1])).has(text(a[2])));
          names.put(a[1], text(a[2]));
          put(a[0], a[1]);
        });
    inContext(
        "cuLaunchKernel",
        "piiiiiiippp",
        a -> {
          assertArrayEquals(
              new long[] {1, 1, 1, 1, 0, 0}, new long[] {a[2], a[3], a[5], a[6], a[7], a[10]});
          assertTrue(
              a[1] > 0 && a[4] > 0 && a[4] <= 128,
              "the grid is empty, or a block is larger than .maxntid");
          PtxModule module = (PtxModule) objects.get(a[0]);
          String name = names.get(a[0]);
          long bytes = module.parameterBytes(name);
          MemorySegment parameter =
              Arena.ofAuto()
                  .allocate(bytes, 8)
                  .copyFrom(at(at(a[9]).get(JAVA_LONG, 0)).asSlice(0, bytes));
          launch(
              a[8],
              () ->
                  module.launchKernel(
                      name, (int) a[1], (int) a[4], parameter, VarHandle::fullFence));
        });
  }

  FakeStream stream(long handle) {
    return Objects.requireNonNull(streams.get(handle), "no such stream");
  }

  private void enqueue(long stream, Runnable command) {
    FakeStream queue = stream(stream);
    if (executes) {
      queue.add(command);
    }
  }

  /** The emulator runs one kernel at a time. */
  void launch(long stream, Runnable kernel) {
    launchStreams.add(stream);
    enqueue(
        stream,
        () -> {
          synchronized (processors) {
            kernel.run();
          }
        });
    onLaunch.run();
  }

  void create(long out, Object object) {
    objects.put(++handles, object);
    put(out, handles);
  }

  void whileIdle(String name, String signature, Consumer<long[]> body) {
    inContext(
        name,
        signature,
        a -> {
          assertTrue(isIdle(), "it would wait for a kernel");
          body.accept(a);
        });
  }

  void inContext(String name, String signature, Consumer<long[]> body) {
    action(
        name,
        signature,
        a -> {
          assertTrue(threads.contains(Thread.currentThread()), "the context is not current");
          body.accept(a);
        });
  }

  /** A function that may be made to fail, unless it releases something. */
  private void action(String name, String signature, Consumer<long[]> body) {
    boolean releases = name.matches(".*(Free|Unload|Destroy|Release|Reset).*");
    locked(
        name,
        signature,
        a -> {
          if (isSpoilt && !name.contains("PrimaryCtxRe")) {
            return ILLEGAL_ADDRESS;
          }
          if (!releases && calls.add(name) && calls.size() - 1 == failing) {
            isSpoilt = failure == ILLEGAL_ADDRESS;
            writeLog(name, a);
            if (name.equals("cuStreamSynchronize")) {
              // The work is over when it is found to have failed.
              body.accept(a);
            }
            return failure;
          }
          if (name.equals("cuMemAlloc_v2") && a[1] > totalBytes - memory.bytesInUse()) {
            return 2;
          }
          body.accept(a);
          return 0;
        });
  }

  private void locked(String name, String signature, ToLongFunction<long[]> body) {
    upcalls.define(
        name,
        signature,
        a -> {
          synchronized (this) {
            return body.applyAsLong(a);
          }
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

  private static long positive(long bytes) {
    assertTrue(bytes > 0, "the driver refuses an empty range");
    return bytes;
  }
}
