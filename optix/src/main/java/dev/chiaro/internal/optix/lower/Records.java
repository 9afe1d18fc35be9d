package dev.chiaro.internal.optix.lower;

import dev.chiaro.DataType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.runtime.closure.ClosureBinding;
import dev.chiaro.internal.runtime.closure.ClosureShortcut;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lowers printing to records in the journal, and closures to nodes in the pool. */
final class Records {

  private static final DeferredCall.Argument HANDLE = new DeferredCall.Closure(false);
  private static final DeferredCall.Argument NUMBER = new DeferredCall.Plain(Type.Scalar.FLOAT);

  private final Map<DeferredCall, Integer> reports = new LinkedHashMap<>();
  private final Map<DeferredCall, Integer> closures = new LinkedHashMap<>();

  /** The closure that each string is the text of. Only the host can spell those. */
  private final Map<IrValue, IrValue> spelt = new HashMap<>();

  List<DeferredCall> reports() {
    return List.copyOf(reports.keySet());
  }

  List<DeferredCall> closures() {
    return List.copyOf(closures.keySet());
  }

  void lower(IrModule module) {
    ServiceInvocations.replace(
        module, call -> Treatment.of(call.extern()) == Treatment.RECORDED, this::lower);
  }

  private List<IrValue> lower(LlvmUtil out, Instruction.Invoke call, List<IrValue> arguments) {
    Extern extern = call.extern();
    return switch (ServiceOp.of(extern)) {
      case CLOSURE -> component(out, extern, arguments);
      case CLOSURE_ADD ->
          combine(out, new DeferredCall(extern, List.of(HANDLE, HANDLE)), arguments);
      case CLOSURE_MUL ->
          combine(
              out, new DeferredCall(extern, List.of(HANDLE, NUMBER, NUMBER, NUMBER)), arguments);
      case CLOSURE_TEXT -> {
        // The call stays for now. If the text is only printed, the record holds the closure
        // instead, and the call is removed as dead. Any other use is refused.
        List<IrValue> text = out.opInvoke(extern, arguments);
        spelt.put(text.getFirst(), arguments.getFirst());
        yield text;
      }
      default -> {
        report(out, extern, arguments);
        yield List.of();
      }
    };
  }

  /** Has the host make a call after the launch, in the order of the point's other reports. */
  void report(LlvmUtil out, Extern extern, List<IrValue> arguments) {
    List<DeferredCall.Argument> kinds = new ArrayList<>();
    List<IrValue> values = new ArrayList<>();
    for (IrValue argument : arguments) {
      if (argument instanceof Constant constant) {
        kinds.add(new DeferredCall.Fixed(constant));
      } else {
        kinds.add(spelt.containsKey(argument) ? new DeferredCall.Closure(true) : plain(argument));
        values.add(spelt.getOrDefault(argument, argument));
      }
    }
    add(out, Intrinsic.JOURNAL, new DeferredCall(extern, kinds), values);
  }

  /** A component holds even its constant values, so that its layout follows from its types. */
  private List<IrValue> component(LlvmUtil out, Extern extern, List<IrValue> arguments) {
    if (!(arguments.get(0) instanceof Constant) || !(arguments.get(1) instanceof Constant types)) {
      throw Refusal.of(extern, "a closure whose name is computed");
    }
    List<DeferredCall.Argument> kinds = new ArrayList<>();
    arguments
        .subList(0, ClosureBinding.VALUES)
        .forEach(head -> kinds.add(new DeferredCall.Fixed((Constant) head)));
    for (DataType type : ClosureBinding.types(types.asString().toString())) {
      for (int i = 0; i < type.components(); i++) {
        kinds.add(type.holdsClosures() ? HANDLE : plain(arguments.get(kinds.size())));
      }
    }
    return add(
        out,
        Intrinsic.POOL,
        new DeferredCall(extern, kinds),
        arguments.subList(ClosureBinding.VALUES, arguments.size()));
  }

  private List<IrValue> combine(LlvmUtil out, DeferredCall call, List<IrValue> operands) {
    return ClosureShortcut.of(out, call.extern(), operands)
        .orElse(out, () -> add(out, Intrinsic.POOL, call, operands));
  }

  private List<IrValue> add(
      LlvmUtil out, Intrinsic where, DeferredCall call, List<IrValue> values) {
    Map<DeferredCall, Integer> kinds = where == Intrinsic.POOL ? closures : reports;
    kinds.putIfAbsent(call, kinds.size());
    List<IrValue> arguments = new ArrayList<>(values);
    arguments.addFirst(Constant.of(Objects.requireNonNull(kinds.get(call))));
    return where.invoke(out, arguments);
  }

  private static DeferredCall.Argument plain(IrValue value) {
    return new DeferredCall.Plain(Type.scalarOf(value.type()));
  }
}
