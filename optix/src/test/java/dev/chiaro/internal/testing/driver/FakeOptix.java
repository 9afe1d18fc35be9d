package dev.chiaro.internal.testing.driver;

import static dev.chiaro.internal.testing.driver.Upcalls.at;
import static dev.chiaro.internal.testing.driver.Upcalls.put;
import static dev.chiaro.internal.testing.driver.Upcalls.text;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.optix.emulator.PtxModule;
import dev.chiaro.internal.optix.emulator.RayEngine;
import dev.chiaro.internal.optix.ptx.Launchable;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The OptiX half of a {@link FakeDriver}. */
final class FakeOptix {
  private static final long CONTEXT = FakeDriver.CONTEXT + 1;
  private static final int RAY_GENERATION = 0x2421;
  private static final int MISS = 0x2422;
  private static final int HIT_GROUP = 0x2424;
  private static final int CALLABLES = 0x2425;
  private static final int SCRATCH_BYTES = 512;

  /** What a program takes on the stack beside its variables. */
  private static final int FRAME_BYTES = 32;

  private static final Map<Integer, String> SLOTS =
      Map.ofEntries(
          Map.entry(0, "optixGetErrorName"),
          Map.entry(2, "optixDeviceContextCreate"),
          Map.entry(3, "optixDeviceContextDestroy"),
          Map.entry(12, "optixModuleCreate"),
          Map.entry(15, "optixModuleDestroy"),
          Map.entry(18, "optixProgramGroupCreate"),
          Map.entry(19, "optixProgramGroupDestroy"),
          Map.entry(20, "optixProgramGroupGetStackSize"),
          Map.entry(21, "optixPipelineCreate"),
          Map.entry(22, "optixPipelineDestroy"),
          Map.entry(23, "optixPipelineSetStackSize"),
          Map.entry(24, "optixAccelComputeMemoryUsage"),
          Map.entry(25, "optixAccelBuild"),
          Map.entry(40, "optixSbtRecordPackHeader"),
          Map.entry(41, "optixLaunch"));

  /** The options that a pipeline and all its modules must agree on. */
  private record Options(
      int graphFlags, int payloadValues, int attributeValues, String variable, int primitives) {
    Options(MemorySegment struct) {
      this(
          struct.get(JAVA_INT, 4),
          struct.get(JAVA_INT, 8),
          struct.get(JAVA_INT, 12),
          text(struct.get(JAVA_LONG, 24)),
          struct.get(JAVA_INT, 32));
      assertTrue(
          payloadValues >= 0
              && payloadValues <= 32
              && attributeValues >= 2
              && attributeValues <= 8);
    }
  }

  private record Compiled(PtxModule code, Options options, Map<String, Integer> stacks) {}

  private record Group(int kind, Compiled module, String entry, String anyHit) {
    int stack(String program) {
      return program.isEmpty()
          ? 0
          : FRAME_BYTES + module.stacks.computeIfAbsent(program, module.code::stackBytes);
    }
  }

  private static final class Pipeline {
    final List<Group> groups = new ArrayList<>();
    int traceDepth;
    long directStack;
    long continuationStack = -1;
    int lastLaunch;
  }

  private final FakeDriver driver;
  private final Map<Long, RayEngine> structures = new ConcurrentHashMap<>();
  private Consumer<String> log = _ -> {};
  private int launches;

  FakeOptix(FakeDriver driver) {
    this.driver = driver;
    Upcalls upcalls = driver.upcalls;
    upcalls.define(
        "optixQueryFunctionTable",
        "iipppp",
        a -> {
          assertEquals(416, a[5]);
          SLOTS.forEach(
              (slot, name) -> put(a[4] + 8L * slot, upcalls.functions.get(name).address()));
          return a[0] == driver.abi ? 0 : 7801;
        });
    upcalls.define(
        "optixGetErrorName", "i", a -> upcalls.arena.allocateFrom("OPTIX_ERROR_" + a[0]).address());
    driver.whileIdle("optixDeviceContextCreate", "ppp", this::createContext);
    driver.inContext("optixDeviceContextDestroy", "p", a -> assertEquals(CONTEXT, a[0]));
    driver.whileIdle("optixModuleCreate", "pppppppp", this::createModule);
    driver.whileIdle(
        "optixModuleDestroy", "p", a -> ((Compiled) driver.objects.remove(a[0])).code.unload());
    driver.inContext("optixProgramGroupCreate", "ppipppp", this::createGroup);
    driver.inContext(
        "optixProgramGroupDestroy",
        "p",
        a -> assertTrue(driver.objects.remove(a[0]) instanceof Group));
    driver.inContext("optixProgramGroupGetStackSize", "ppp", this::getStackSize);
    driver.whileIdle("optixPipelineCreate", "ppppippp", this::createPipeline);
    driver.whileIdle(
        "optixPipelineDestroy",
        "p",
        a -> assertTrue(driver.objects.remove(a[0]) instanceof Pipeline));
    driver.inContext(
        "optixPipelineSetStackSize",
        "piiii",
        a -> {
          assertEquals(1, a[4], "a single acceleration structure has the depth 1");
          assertTrue(a[1] + a[2] + a[3] <= 1 << 16, "a stack has at most 64 KiB");
          pipeline(a[0]).directStack = a[2];
          pipeline(a[0]).continuationStack = a[3];
        });
    driver.inContext(
        "optixAccelComputeMemoryUsage",
        "pppip",
        a -> {
          put(a[4], corners(a[1], a[2], a[3]).byteSize());
          put(a[4] + 8, SCRATCH_BYTES);
        });
    driver.inContext("optixAccelBuild", "ppppippppppi", this::build);
    driver.inContext("optixSbtRecordPackHeader", "pp", a -> put(a[1], a[0]));
    driver.inContext("optixLaunch", "pppppiii", this::launch);
  }

  /** A structure goes with its memory. */
  void forget(long address) {
    structures.remove(address + 1);
  }

  @SuppressWarnings("restricted")
  private void createContext(long[] a) {
    assertEquals(FakeDriver.CONTEXT, a[0]);
    MemorySegment options = at(a[1]);
    int level = options.get(JAVA_INT, 16);
    int mode = options.get(JAVA_INT, 20);
    assertTrue(level >= 0 && level <= 4 && (mode == 0 || mode == -1));
    MethodHandle callback =
        Linker.nativeLinker()
            .downcallHandle(
                MemorySegment.ofAddress(options.get(JAVA_LONG, 0)),
                FunctionDescriptor.ofVoid(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG));
    Arena arena = driver.upcalls.arena;
    log =
        message -> {
          try {
            if (mode != 0 && level >= 3) {
              callback.invoke(
                  3,
                  arena.allocateFrom("VALIDATION").address(),
                  arena.allocateFrom(message).address(),
                  0L);
            }
          } catch (Throwable e) {
            throw new AssertionError(e);
          }
        };
    put(a[2], CONTEXT);
  }

  private void createModule(long[] a) {
    assertEquals(CONTEXT, a[0]);
    String ptx = text(a[3]);
    assertEquals(ptx.length(), a[4]);
    assertFalse(
        Pattern.compile("(?m)^[^/\\n]*(\\.shared|bar\\.|%tid|%ctaid|%ntid)").matcher(ptx).find(),
        "OptiX has no blocks of threads");
    Options options = new Options(at(a[2]));
    assertTrue(
        ptx.contains(".visible .const .align 8 .b8 " + options.variable + "["),
        "the parameters must be a constant variable");
    driver.create(a[7], new Compiled(new PtxModule(ptx, driver.memory), options, new HashMap<>()));
  }

  private void createGroup(long[] a) {
    assertEquals(1, a[2]);
    assertNotEquals(0, a[3], "the options may not be null");
    MemorySegment description = at(a[1]);
    int kind = description.get(JAVA_INT, 0);
    long second = description.get(JAVA_LONG, 24);
    assertEquals(kind == HIT_GROUP ? description.get(JAVA_LONG, 8) : 0, second);
    assertEquals(0, description.get(JAVA_LONG, 40), "triangles have no intersection program");
    Group group =
        new Group(
            kind,
            (Compiled) driver.objects.get(description.get(JAVA_LONG, 8)),
            text(description.get(JAVA_LONG, 16)),
            second == 0 ? "" : text(description.get(JAVA_LONG, 32)));
    String prefix =
        Map.of(
                RAY_GENERATION,
                "__raygen__",
                MISS,
                "__miss__",
                HIT_GROUP,
                "__closesthit__",
                CALLABLES,
                "__direct_callable__")
            .get(kind);
    assertTrue(group.entry.startsWith(prefix) && group.module.code.has(group.entry), group.entry);
    assertTrue(
        second == 0
            || (group.anyHit.startsWith("__anyhit__") && group.module.code.has(group.anyHit)),
        group.anyHit);
    driver.create(a[6], group);
  }

  private void getStackSize(long[] a) {
    Group group = (Group) driver.objects.get(a[0]);
    assertTrue(a[2] == 0 || pipeline(a[2]).groups.contains(group));
    MemorySegment sizes = at(a[1]).asSlice(0, 28).fill((byte) 0);
    sizes.set(
        JAVA_INT,
        Map.of(RAY_GENERATION, 0, MISS, 4, HIT_GROUP, 8, CALLABLES, 24).get(group.kind),
        group.stack(group.entry));
    sizes.set(JAVA_INT, 12, group.stack(group.anyHit));
  }

  private void createPipeline(long[] a) {
    Pipeline pipeline = new Pipeline();
    pipeline.traceDepth = at(a[2]).get(JAVA_INT, 0);
    for (int i = 0; i < a[4]; i++) {
      pipeline.groups.add((Group) driver.objects.get(at(a[3]).getAtIndex(JAVA_LONG, i)));
      assertEquals(new Options(at(a[1])), pipeline.groups.getLast().module.options);
    }
    driver.create(a[7], pipeline);
  }

  private Pipeline pipeline(long handle) {
    return (Pipeline) driver.objects.get(handle);
  }

  /** Checks the options and the input of a build. */
  private MemorySegment corners(long options, long inputs, long count) {
    assertEquals(1, count);
    assertArrayEquals(new int[] {4, 0x2161, 0, 0, 0}, at(options).asSlice(0, 20).toArray(JAVA_INT));
    MemorySegment input = at(inputs);
    int vertices = input.get(JAVA_INT, 16);
    assertEquals(
        List.of(0x2141, 0x2121, 12, 1),
        IntStream.of(0, 20, 24, 72).mapToObj(at -> input.get(JAVA_INT, at)).toList());
    assertTrue(vertices > 0 && vertices % 3 == 0, "without indices, vertices come in threes");
    assertEquals(0, at(input.get(JAVA_LONG, 64)).get(JAVA_INT, 0), "the any-hit program must run");
    assertEquals(-1, input.asSlice(32, 32).mismatch(MemorySegment.ofArray(new byte[32])));
    assertEquals(
        -1,
        input.asSlice(76, 956).mismatch(MemorySegment.ofArray(new byte[956])),
        "the rest must be zero");
    return driver.memory.view(at(input.get(JAVA_LONG, 8)).get(JAVA_LONG, 0), 12L * vertices);
  }

  private void build(long[] a) {
    MemorySegment corners = corners(a[2], a[3], a[4]);
    assertTrue(
        a[5] % 128 == 0
            && a[7] % 128 == 0
            && a[6] >= SCRATCH_BYTES
            && a[8] >= corners.byteSize()
            && a[11] == 0);
    driver.memory.view(a[5], a[6]).fill((byte) 1);
    driver.memory.view(a[7], a[8]).fill((byte) 1);
    driver.stream(a[1]).add(() -> structures.put(a[7] + 1, new RayEngine(corners)));
    put(a[9], a[7] + 1);
  }

  private void launch(long[] a) {
    Pipeline pipeline = pipeline(a[0]);
    MemorySegment table = at(a[4]);
    assertTrue(a[5] > 0 && a[5] <= 1 << 30 && a[6] == 1 && a[7] == 1);
    Group rays = recorded(pipeline, table.get(JAVA_LONG, 0), RAY_GENERATION);
    Group miss = records(pipeline, table, 16, MISS).getFirst();
    List<Group> hits = records(pipeline, table, 32, HIT_GROUP);
    List<Group> callables = records(pipeline, table, 48, CALLABLES);
    Options options = rays.module.options;
    assertTrue(
        hits.isEmpty()
            || (pipeline.traceDepth > 0
                && options.graphFlags == 1
                && options.primitives == 1 << 31));

    assertTrue(
        callables.isEmpty() || pipeline.continuationStack >= 0,
        "direct callables need the stack sizes set");
    callables.forEach(
        group ->
            assertTrue(
                pipeline.directStack >= group.stack(group.entry), "the direct stack overflows"));
    int ray =
        hits.stream()
            .mapToInt(hit -> Math.max(hit.stack(hit.entry), hit.stack(hit.anyHit)))
            .max()
            .orElse(0);
    assertTrue(
        pipeline.continuationStack
            >= rays.stack(rays.entry) + Math.max(ray, miss.stack(miss.entry)),
        "the stack overflows");

    FakeStream stream = driver.stream(a[1]);
    assertTrue(
        pipeline.lastLaunch == 0 || stream.end().launches().contains(pipeline.lastLaunch),
        "launches of one pipeline may overlap");
    pipeline.lastLaunch = ++launches;
    stream.waitFor(new FakeStream.Mark(CompletableFuture.completedFuture(null), Set.of(launches)));

    log.accept("a launch of " + a[5]);
    Launchable.Pipeline programs =
        new Launchable.Pipeline(
            "",
            rays.entry,
            options.variable,
            miss.entry,
            hits.isEmpty()
                ? null
                : new Launchable.Hits(
                    hits.getFirst().entry, hits.getFirst().anyHit, options.payloadValues),
            callables.stream().map(Group::entry).toList());
    MemorySegment parameters = driver.memory.view(a[2], a[3]);
    driver.launch(
        a[1],
        () ->
            rays.module.code.launchRays(
                programs, (int) a[5], parameters, structures, VarHandle::fullFence));
  }

  /** The groups of one part of a binding table: an address, a stride and a count. */
  private List<Group> records(Pipeline pipeline, MemorySegment table, int at, int kind) {
    long base = table.get(JAVA_LONG, at);
    int stride = table.get(JAVA_INT, at + 8);
    int count = table.get(JAVA_INT, at + 12);
    assertTrue(count == 0 ? base == 0 : stride >= 32 && stride % 16 == 0);
    return IntStream.range(0, count)
        .mapToObj(i -> recorded(pipeline, base + (long) i * stride, kind))
        .toList();
  }

  private Group recorded(Pipeline pipeline, long address, int kind) {
    assertEquals(0, address % 16);
    Group group =
        (Group)
            driver.objects.get(
                driver.memory.view(address, 32).get(ValueLayout.JAVA_LONG_UNALIGNED, 0));
    assertTrue(group.kind == kind && pipeline.groups.contains(group), group.entry);
    return group;
  }
}
