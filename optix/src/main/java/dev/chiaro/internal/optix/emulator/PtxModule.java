package dev.chiaro.internal.optix.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.optix.ptx.Launchable;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** PTX text that has been decoded, with its variables in memory. */
public final class PtxModule {
  private final DeviceMemory memory;
  private final Map<String, PtxRoutine> routines = new HashMap<>();
  private final Map<String, Long> addresses = new HashMap<>();

  public PtxModule(String text, DeviceMemory memory) {
    this.memory = memory;
    Tokens tokens = new Tokens(text);
    while (!tokens.peek().isEmpty()) {
      tokens.accept(".visible");
      String directive = tokens.take();
      switch (directive) {
        case ".version", ".target", ".address_size" -> tokens.take();
        case ".global" -> variable(tokens, DeviceMemory.StateSpace.GLOBAL);
        case ".const" -> variable(tokens, DeviceMemory.StateSpace.CONSTANT);
        case ".func", ".entry" -> {
          PtxRoutine routine = new PtxRoutine();
          routines.put(new RoutineReader(tokens, memory, addresses, routine).read(), routine);
        }
        default -> throw new PtxFault("the directive '" + directive + "' is unknown");
      }
    }
  }

  private void variable(Tokens tokens, DeviceMemory.StateSpace space) {
    PtxVariable variable = PtxVariable.read(tokens);
    long address = memory.allocate(space, variable.size());
    addresses.put(variable.name(), address);
    if (tokens.accept("=")) {
      tokens.expect("{");
      long at = memory.toGeneric(address, space);
      for (String value : tokens.list("}", tokens::take)) {
        memory.write(at, variable.bytes(), Tokens.number(value));
        at += variable.bytes();
      }
    }
    tokens.expect(";");
  }

  /**
   * Runs a kernel with one parameter, whose bytes are given.
   *
   * @param poll is run now and then, as the host may write to memory while a GPU runs
   */
  public void launchKernel(
      String name, int blocks, int threads, MemorySegment parameter, Runnable poll) {
    PtxRoutine kernel = routine(name);
    PtxRoutine.Slots slots = kernel.parameters.getFirst();
    if (parameter.byteSize() != parameterBytes(name)) {
      throw new PtxFault("the kernel's parameter has another size");
    }
    for (int i = 0; i < slots.count(); i++) {
      kernel.frame[slots.first() + i] =
          i % 2 == 0 ? parameter.getAtIndex(JAVA_LONG, i / 2) : parameter.getAtIndex(JAVA_INT, i);
    }
    new ThreadRunner(this, memory, null, poll).run(kernel, blocks, threads);
  }

  /** Runs a ray-generation program as OptiX would, once its parameters are in their variable. */
  public void launchRays(
      Launchable.Pipeline pipeline,
      int width,
      MemorySegment parameters,
      Map<Long, RayEngine> structures,
      Runnable poll) {
    String variable = pipeline.parameters();
    memory
        .view(Objects.requireNonNull(addresses.get(variable), variable), parameters.byteSize())
        .copyFrom(parameters);
    new ThreadRunner(this, memory, new OptixIntrinsics(this, pipeline, structures), poll)
        .run(routine(pipeline.rayGeneration()), width, 1);
  }

  /**
   * The local memory of a function, with that of the deepest chain of calls that it makes by name.
   */
  public int stackBytes(String function) {
    PtxRoutine routine = routine(function);
    return routine.localBytes
        + Arrays.stream(routine.code)
            .filter(
                statement -> statement.action == PtxRoutine.Action.CALL && has(statement.target))
            .map(statement -> statement.target)
            .distinct()
            .mapToInt(this::stackBytes)
            .max()
            .orElse(0);
  }

  public long parameterBytes(String kernel) {
    return (long) routine(kernel).parameters.getFirst().count() * Integer.BYTES;
  }

  public boolean has(String function) {
    return routines.containsKey(function);
  }

  public void unload() {
    addresses.values().forEach(memory::free);
    routines.values().forEach(routine -> routine.locals.forEach(memory::free));
  }

  PtxRoutine routine(String name) {
    PtxRoutine routine = routines.get(name);
    if (routine == null) {
      throw new PtxFault("no function is called '" + name + "'");
    }
    return routine;
  }
}
