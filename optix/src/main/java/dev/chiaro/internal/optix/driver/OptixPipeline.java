package dev.chiaro.internal.optix.driver;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.optix.launch.Device;
import dev.chiaro.internal.optix.ptx.ProgramNames;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A program that OptiX has compiled and linked, with its binding table. */
final class OptixPipeline implements Device.Loaded {
  /** A call that makes something, and writes a log. */
  @FunctionalInterface
  private interface Creation {
    int call(MemorySegment function, MemorySegment log, MemorySegment logBytes, MemorySegment out);
  }

  private final CudaDevice device;
  private final OptixContext context;
  private final Optix api;
  private final int callables;

  /** What undoes each step so far, the last first. */
  private final Deque<Runnable> undo = new ArrayDeque<>();

  private final long pipeline;

  /** The records of the ray-generation program, the miss program and the callables. */
  private final long records;

  OptixPipeline(CudaDevice device, OptixContext context, PtxProgram program) {
    this.device = device;
    this.context = context;
    api = context.api;
    ProgramNames names = program.names();
    callables = names.callables().size();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment options =
          OptixStruct.PIPELINE_COMPILE_OPTIONS
              .in(arena)
              .with("traversableGraphFlags", Optix.ALLOW_SINGLE_GAS)
              .with("numAttributeValues", 2)
              .with(
                  "pipelineLaunchParamsVariableName",
                  arena.allocateFrom(names.parameters()).address())
              .memory();
      long module = module(program.text(), options, arena);
      List<Long> groups = new ArrayList<>();
      groups.add(group(Optix.KIND_RAY_GENERATION, module, names.rayGeneration(), arena));
      groups.add(group(Optix.KIND_MISS, module, names.miss(), arena));
      names
          .callables()
          .forEach(name -> groups.add(group(Optix.KIND_CALLABLES, module, name, arena)));
      pipeline = pipeline(groups, options, arena);
      records = records(groups, arena);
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

  private long group(int kind, long module, String entry, Arena arena) {
    MemorySegment description =
        OptixStruct.PROGRAM_GROUP_DESC
            .in(arena)
            .with("kind", kind)
            .with("module", module)
            .with("entryFunctionName", arena.allocateFrom(entry).address())
            .memory();
    MemorySegment options = OptixStruct.PROGRAM_GROUP_OPTIONS.in(arena).memory();
    return create(
        Optix.Slot.PROGRAM_GROUP_CREATE,
        Optix.Slot.PROGRAM_GROUP_DESTROY,
        arena,
        (function, log, logBytes, out) ->
            api.programGroupCreate(
                function, context.handle, description, 1, options, log, logBytes, out));
  }

  /** OptiX's own choice of stack sizes is right for callables that nest no more than two deep. */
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
  public void launch(MemorySegment parameters, int count, long stop, CancelFlag cancellation) {
    long address = device.allocate(parameters.byteSize());
    try (Arena arena = Arena.ofConfined()) {
      device.upload(address, parameters);
      MemorySegment table =
          OptixStruct.SHADER_BINDING_TABLE
              .in(arena)
              .with("raygenRecord", records)
              .with("missRecordBase", records + Optix.RECORD_BYTES)
              .with("missRecordStrideInBytes", Optix.RECORD_BYTES)
              .with("missRecordCount", 1)
              .with("callablesRecordBase", records + 2L * Optix.RECORD_BYTES)
              .with("callablesRecordStrideInBytes", Optix.RECORD_BYTES)
              .with("callablesRecordCount", callables)
              .memory();
      context.call(
          Optix.Slot.LAUNCH,
          function ->
              api.launch(
                  function,
                  pipeline,
                  CudaDevice.DEFAULT_STREAM,
                  address,
                  parameters.byteSize(),
                  table,
                  count,
                  1,
                  1));
      device.await(stop, cancellation);
    } finally {
      device.free(address);
    }
  }

  @Override
  public void unload() {
    device.enter();
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
  }
}
