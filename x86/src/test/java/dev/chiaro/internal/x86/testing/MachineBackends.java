package dev.chiaro.internal.x86.testing;

import dev.chiaro.internal.x86.MachineBackend;
import dev.chiaro.internal.x86.encode.InstructionSet;
import dev.chiaro.internal.x86.run.Processor;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** The forms of machine code that this processor can run. */
public final class MachineBackends {
  /** Each width, in each instruction set. */
  public static final List<MachineBackend> ALL =
      EnumSet.range(InstructionSet.AVX2, Processor.instructions()).stream()
          .flatMap(set -> Stream.of(1, 8, 16, 32).map(lanes -> new MachineBackend(set, lanes)))
          .toList();

  /** Those that a host of Java can get for a large batch. */
  public static final List<MachineBackend> USUAL =
      ALL.stream()
          .filter(it -> it.lanes() == 1 || it.equals(MachineBackend.wide(it.instructions())))
          .toList();

  private MachineBackends() {}
}
