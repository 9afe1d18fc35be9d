package dev.chiaro.internal.tools.probe;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.lowering.Probe;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.StageTimes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** A probe that calls back into the tool while the group runs. It serves one group. */
abstract class Instrument implements Probe {
  private static final String PREFIX = "probe.";

  final GroupSpec group;
  private final IdentityHashMap<Master, SourceMap> maps = new IdentityHashMap<>();
  private final Map<List<Type.Scalar>, Extern> externs = new HashMap<>();

  Instrument(GroupSpec group) {
    this.group = group;
  }

  static boolean isProbe(Instruction instruction) {
    return instruction instanceof Instruction.Invoke invoke && isProbe(invoke.extern());
  }

  private static boolean isProbe(Extern extern) {
    return extern.name().startsWith(PREFIX);
  }

  /** The group's code with the probe's calls in it, optimised. */
  final IrModule lower(int level) {
    return CompiledGroup.optimize(group, level, this, new StageTimes());
  }

  /** Compiles such code, with the calls going to {@code listener}. */
  final ShaderGroup compile(
      ShaderGroup.Builder builder, IrModule module, Engine backend, Service listener) {
    return Internals.get()
        .build(builder, module, code -> new Probed(backend.compile(code), listener));
  }

  /** Surrounds the run of each batch. */
  void runBatch(Executor executor, int count) {
    executor.run(count);
  }

  final SourceMap map(CodeFrame frame) {
    return maps.computeIfAbsent(frame.master(), SourceMap::new);
  }

  /** Builds a call of the listener, whose first argument is the number. */
  final void call(LlvmUtil builder, int number, List<IrValue> values) {
    List<IrValue> arguments = new ArrayList<>(List.of(Constant.of(number)));
    arguments.addAll(values);
    List<Type.Scalar> types = arguments.stream().map(value -> Type.scalarOf(value.type())).toList();
    Extern extern =
        externs.computeIfAbsent(
            types,
            _ -> new Extern(PREFIX + externs.size(), Extern.Effect.WRITES, types, List.of()));
    builder.opInvoke(extern, arguments);
  }

  /** A layer as reports name it. */
  static String title(Layer layer) {
    return layer.name() + " (" + layer.master().name() + ")";
  }

  private final class Probed implements Executable {
    private final Executable code;
    private final Service listener;

    Probed(Executable code, Service listener) {
      this.code = code;
      this.listener = listener;
    }

    @Override
    public int capacity() {
      return code.capacity();
    }

    @Override
    public Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory) {
      Executor executor =
          code.newExecutor(
              extern -> isProbe(extern) ? listener : linker.link(extern), cancellation, memory);
      return new Executor() {
        @Override
        public Columns columns() {
          return executor.columns();
        }

        @Override
        public void run(int count) {
          runBatch(executor, count);
        }
      };
    }
  }
}
