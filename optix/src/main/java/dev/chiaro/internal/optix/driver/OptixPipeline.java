package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.optix.device.Device;
import dev.chiaro.internal.optix.ptx.Launchable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.ToIntFunction;

/** A program that OptiX has compiled and linked, with its binding table. */
final class OptixPipeline implements Device.Program {
  /** A call that makes something, and writes a log. */
  @FunctionalInterface
  private interface Creation {
    int call(MemorySegment function, MemorySegment log, MemorySegment logBytes, MemorySegment out);
  }

  private final CudaDevice device;
  private final OptixContext context;
  private final Optix api;
  private final Launchable.Pipeline code;

  /** What undoes each step so far, the last first. */
  private final Deque<Runnable> undo = new ArrayDeque<>();

  private final long pipeline;

  /**
   * The records of the ray-generation program, the miss program, any hit group, and the callables.
   */
  private final long records;

  /** Happens after the latest launch. Those of one pipeline must not overlap. */
  private final long launched;

  OptixPipeline(CudaDevice device, OptixContext context, Launchable.Pipeline code) {
    this.device = device;
    this.context = context;
    api = context.api;
    this.code = code;
    Launchable.Hits hits = code.hits();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment options =
          OptixStruct.PIPELINE_COMPILE_OPTIONS
              .in(arena)
              .with("traversableGraphFlags", Optix.ALLOW_SINGLE_GAS)
              .with("numPayloadValues", hits == null ? 0 : hits.payloadValues())
              .with("numAttributeValues", 2)
              .with("usesPrimitiveTypeFlags", Optix.PRIMITIVE_TRIANGLES)
              .with(
                  "pipelineLaunchParamsVariableName",
                  arena.allocateFrom(code.parameters()).address())
              .memory();
      long module = module(code.text(), options, arena);
      List<Long> groups = new ArrayList<>();
      groups.add(
          group(describe(Optix.KIND_RAY_GENERATION, module, code.rayGeneration(), arena), arena));
      groups.add(group(describe(Optix.KIND_MISS, module, code.miss(), arena), arena));
      if (hits != null) {
        groups.add(
            group(
                describe(Optix.KIND_HIT_GROUP, module, hits.closest(), arena)
                    .with("module2", module)
                    .with("name2", arena.allocateFrom(hits.any()).address()),
                arena));
      }
      for (String name : code.callables()) {
        groups.add(group(describe(Optix.KIND_CALLABLES, module, name, arena), arena));
      }
      pipeline = pipeline(groups, options, arena);
      setStackSizes(groups, arena);
      records = records(groups, arena);
      long event = device.newEvent();
      undo.push(() -> device.freeEvent(event));
      launched = event;
    } catch (RuntimeException e) {
      unload();
      throw e;
    }
  }

  private long module(String ptx, MemorySegment pipelineOptions, Arena arena) {
    MemorySegment text = arena.allocateFrom(ptx);
    MemorySegment options = OptixStruct.MODULE_COMPILE_OPTIONS.in(arena).memory();
    return create(
        Optix.Slot.MODULE_CREATE,
        Optix.Slot.MODULE_DESTROY,
        arena,
        (function, log, logBytes, out) ->
            api.moduleCreate(
                function,
                context.handle,
                options,
                pipelineOptions,
                text,
                text.byteSize() - 1,
                log,
                logBytes,
                out));
  }

  private static OptixStruct.Value describe(int kind, long module, String entry, Arena arena) {
    return OptixStruct.PROGRAM_GROUP_DESC
        .in(arena)
        .with("kind", kind)
        .with("module", module)
        .with("entryFunctionName", arena.allocateFrom(entry).address());
  }

  private long group(OptixStruct.Value description, Arena arena) {
    MemorySegment options = OptixStruct.PROGRAM_GROUP_OPTIONS.in(arena).memory();
    return create(
        Optix.Slot.PROGRAM_GROUP_CREATE,
        Optix.Slot.PROGRAM_GROUP_DESTROY,
        arena,
        (function, log, logBytes, out) ->
            api.programGroupCreate(
                function, context.handle, description.memory(), 1, options, log, logBytes, out));
  }

  private long pipeline(List<Long> groups, MemorySegment options, Arena arena) {
    MemorySegment handles =
        arena.allocateFrom(JAVA_LONG, groups.stream().mapToLong(Long::longValue).toArray());
    MemorySegment link =
        OptixStruct.PIPELINE_LINK_OPTIONS.in(arena).with("maxTraceDepth", 1).memory();
    return create(
        Optix.Slot.PIPELINE_CREATE,
        Optix.Slot.PIPELINE_DESTROY,
        arena,
        (function, log, logBytes, out) ->
            api.pipelineCreate(
                function,
                context.handle,
                options,
                link,
                handles,
                groups.size(),
                log,
                logBytes,
                out));
  }

  /**
   * OptiX's own choice leaves no room for direct callables. Ours are called only by the
   * ray-generation program and call no other, and no hit or miss program casts a ray.
   */
  private void setStackSizes(List<Long> groups, Arena arena) {
    List<OptixStruct.Value> sizes = new ArrayList<>();
    for (long group : groups) {
      OptixStruct.Value own = OptixStruct.STACK_SIZES.in(arena);
      context.call(
          Optix.Slot.PROGRAM_GROUP_GET_STACK_SIZE,
          function -> api.programGroupGetStackSize(function, group, own.memory(), pipeline));
      sizes.add(own);
    }
    ToIntFunction<String> most =
        field -> (int) sizes.stream().mapToLong(own -> own.get(field)).max().orElseThrow();
    int ray =
        Math.max(
            Math.max(most.applyAsInt("cssCH"), most.applyAsInt("cssMS")),
            most.applyAsInt("cssIS") + most.applyAsInt("cssAH"));
    context.call(
        Optix.Slot.PIPELINE_SET_STACK_SIZE,
        function ->
            api.pipelineSetStackSize(
                function,
                pipeline,
                0,
                most.applyAsInt("dssDC"),
                most.applyAsInt("cssRG") + ray,
                1));
  }

  private long records(List<Long> groups, Arena arena) {
    MemorySegment headers =
        arena.allocate((long) Optix.RECORD_BYTES * groups.size(), Optix.RECORD_BYTES);
    for (int i = 0; i < groups.size(); i++) {
      long group = groups.get(i);
      MemorySegment header = headers.asSlice((long) Optix.RECORD_BYTES * i);
      context.call(
          Optix.Slot.SBT_RECORD_PACK_HEADER,
          function -> api.sbtRecordPackHeader(function, group, header));
    }
    long address = device.allocate(headers.byteSize());
    undo.push(() -> device.free(address));
    device.upload(address, headers);
    return address;
  }

  private long create(Optix.Slot slot, Optix.Slot destroy, Arena arena, Creation creation) {
    MemorySegment log = arena.allocate(NativeSupport.LOG_BYTES + 1L);
    MemorySegment logBytes = arena.allocateFrom(JAVA_LONG, NativeSupport.LOG_BYTES);
    MemorySegment out = arena.allocate(JAVA_LONG);
    context.call(
        slot, function -> creation.call(function, log, logBytes, out), () -> log.getString(0));
    long handle = out.get(JAVA_LONG, 0);
    undo.push(() -> api.destroy(context.function(destroy), handle));
    return handle;
  }

  @Override
  public synchronized void launch(long stream, MemorySegment parameters, long copy, int threads) {
    int hitGroups = code.hits() == null ? 0 : 1;
    try (Arena arena = Arena.ofConfined()) {
      OptixStruct.Value table =
          OptixStruct.SHADER_BINDING_TABLE
              .in(arena)
              .with("raygenRecord", records)
              .with("missRecordBase", records + Optix.RECORD_BYTES)
              .with("missRecordStrideInBytes", Optix.RECORD_BYTES)
              .with("missRecordCount", 1)
              .with("hitgroupRecordBase", hitGroups * (records + 2L * Optix.RECORD_BYTES))
              .with("hitgroupRecordStrideInBytes", (long) hitGroups * Optix.RECORD_BYTES)
              .with("hitgroupRecordCount", hitGroups)
              .with("callablesRecordBase", records + (2L + hitGroups) * Optix.RECORD_BYTES)
              .with("callablesRecordStrideInBytes", Optix.RECORD_BYTES)
              .with("callablesRecordCount", code.callables().size());
      device.context.check(
          "cuStreamWaitEvent", device.context.current().cuStreamWaitEvent(stream, launched, 0));
      context.call(
          Optix.Slot.LAUNCH,
          function ->
              api.launch(
                  function,
                  pipeline,
                  stream,
                  copy,
                  parameters.byteSize(),
                  table.memory(),
                  threads,
                  1,
                  1));
      device.record(launched, stream);
    }
  }

  @Override
  public void unload() {
    var _ = device.context.enter();
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
  }
}
