package dev.chiaro.internal.optix.lower;

import dev.chiaro.DataType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.runtime.closure.ClosureShortcut;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lowers printing to records in the journal, closures to nodes in the pool, and string hashes. */
final class Records {
  /** The arguments of {@link ServiceOp#CLOSURE} before its values: name, types and place. */
  private static final int CLOSURE_HEAD = 3;

  private static final Deferred.Argument HANDLE = new Deferred.Closure(false);
  private static final Deferred.Argument NUMBER = new Deferred.Plain(Type.Scalar.FLOAT);

  private static final Set<ServiceOp> OPS =
      Set.of(
          ServiceOp.PRINT,
          ServiceOp.WARNING,
          ServiceOp.ERROR,
          ServiceOp.APPEND,
          ServiceOp.CLOSURE,
          ServiceOp.CLOSURE_ADD,
          ServiceOp.CLOSURE_MUL,
          ServiceOp.CLOSURE_TEXT,
          ServiceOp.HASH);

  private final Map<Deferred, Integer> reports = new LinkedHashMap<>();
  private final Map<Deferred, Integer> closures = new LinkedHashMap<>();

  /** The closure that each string is the text of. Only the host can spell those. */
  private final Map<Value, Value> spelt = new HashMap<>();

  List<Deferred> reports() {
    return List.copyOf(reports.keySet());
  }

  List<Deferred> closures() {
    return List.copyOf(closures.keySet());
  }

  void lower(IrModule module) {
    Calls.replace(module, call -> OPS.contains(ServiceOp.of(call.extern())), this::lower);
  }

  private List<Value> lower(LlvmUtil out, Instruction.Invoke call, List<Value> arguments) {
    Extern extern = call.extern();
    return switch (ServiceOp.of(extern)) {
      case HASH -> Intrinsic.LOW_HALF.invoke(out, arguments);
      case CLOSURE -> component(out, extern, arguments);
      case CLOSURE_ADD -> combine(out, new Deferred(extern, List.of(HANDLE, HANDLE)), arguments);
      case CLOSURE_MUL ->
          combine(out, new Deferred(extern, List.of(HANDLE, NUMBER, NUMBER, NUMBER)), arguments);
      case CLOSURE_TEXT -> {
        // The call stays, and is dead if the text is only printed.
        List<Value> text = out.opInvoke(extern, arguments);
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
  void report(LlvmUtil out, Extern extern, List<Value> arguments) {
    List<Deferred.Argument> kinds = new ArrayList<>();
    List<Value> values = new ArrayList<>();
    for (Value argument : arguments) {
      if (argument instanceof Constant constant) {
        kinds.add(new Deferred.Fixed(constant));
      } else {
        kinds.add(spelt.containsKey(argument) ? new Deferred.Closure(true) : plain(argument));
        values.add(spelt.getOrDefault(argument, argument));
      }
    }
    add(out, Intrinsic.JOURNAL, new Deferred(extern, kinds), values);
  }

  /** A component holds even its constant values, so that its layout follows from its types. */
  private List<Value> component(LlvmUtil out, Extern extern, List<Value> arguments) {
    if (!(arguments.get(0) instanceof Constant) || !(arguments.get(1) instanceof Constant types)) {
      throw Refusal.of(extern, "a closure whose name is computed");
    }
    List<Deferred.Argument> kinds = new ArrayList<>();
    arguments
        .subList(0, CLOSURE_HEAD)
        .forEach(head -> kinds.add(new Deferred.Fixed((Constant) head)));
    for (String name : types.asString().toString().split(",", -1)) {
      DataType type = name.isEmpty() ? null : DataType.parse(name);
      for (int i = 0; type != null && i < type.components(); i++) {
        kinds.add(type.holdsClosures() ? HANDLE : plain(arguments.get(kinds.size())));
      }
    }
    return add(
        out,
        Intrinsic.POOL,
        new Deferred(extern, kinds),
        arguments.subList(CLOSURE_HEAD, arguments.size()));
  }

  private List<Value> combine(LlvmUtil out, Deferred call, List<Value> operands) {
    return ClosureShortcut.of(out, call.extern(), operands)
        .orElse(out, () -> add(out, Intrinsic.POOL, call, operands));
  }

  private List<Value> add(LlvmUtil out, Intrinsic where, Deferred call, List<Value> values) {
    Map<Deferred, Integer> kinds = where == Intrinsic.POOL ? closures : reports;
    kinds.putIfAbsent(call, kinds.size());
    List<Value> arguments = new ArrayList<>(values);
    arguments.addFirst(Constant.of(Objects.requireNonNull(kinds.get(call))));
    return where.invoke(out, arguments);
  }

  private static Deferred.Argument plain(Value value) {
    return new Deferred.Plain(Type.scalarOf(value.type()));
  }
}
