package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints the call of an external. All have one C type, {@code void(context, point, types,
 * arguments, results)}, so that a host's function serves every signature and every width.
 */
record ServiceCall(LlvmText code, Instruction.Invoke invoke, List<LlvmOperand> arguments) {
  List<LlvmOperand> once() {
    return call(LlvmOperand.of(0), arguments);
  }

  /** Loops over the lanes, and calls for those of the mask. */
  List<LlvmOperand> forLanes(Type maskType, LlvmOperand mask) {
    String before = code.block();
    String head = code.label("lane");
    String next = code.label("next");
    LlvmOperand lane = code.register("i32");
    List<LlvmOperand> earlier =
        invoke.results().stream()
            .map(result -> code.register(LlvmTypes.value(result.type())))
            .toList();
    code.jump(head);
    code.begin(head);
    StringBuilder headPhis = code.gap();
    code.branch(extract(Scalar.BOOL, mask, lane), code.label("active"), next);

    List<LlvmOperand> own = new ArrayList<>(arguments);
    for (int i = 0; i < own.size(); i++) {
      if (invoke.arguments().get(i).type() instanceof Type.Wide wide) {
        own.set(i, extract(wide.element(), own.get(i), lane));
      }
    }
    List<LlvmOperand> results = call(lane, own);
    List<LlvmOperand> updated = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      String operands = LlvmOperand.list(List.of(earlier.get(i), results.get(i), lane));
      updated.add(code.value(earlier.get(i).type(), "insertelement " + operands));
    }
    String active = code.block();
    code.jump(next);

    code.begin(next);
    StringBuilder nextPhis = code.gap();
    List<LlvmOperand> merged = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      LlvmOperand old = earlier.get(i);
      LlvmOperand now = code.register(old.type());
      phi(nextPhis, now, head, old, active, updated.get(i));
      phi(headPhis, old, before, LlvmOperand.zero(old.type()), next, now);
      merged.add(now);
    }
    LlvmOperand following = code.binary("add", lane, LlvmOperand.of(1));
    phi(headPhis, lane, before, LlvmOperand.of(0), next, following);
    LlvmOperand done =
        code.compare(Scalar.INT, "icmp eq", following, LlvmOperand.of(LlvmTypes.lanes(maskType)));
    code.branch(done, code.label("served"), head);
    return merged;
  }

  private static void phi(
      StringBuilder gap,
      LlvmOperand result,
      String blockA,
      LlvmOperand a,
      String blockB,
      LlvmOperand b) {
    LlvmText.phi(gap, result, List.of(new LlvmText.Edge(blockA, a), new LlvmText.Edge(blockB, b)));
  }

  private LlvmOperand extract(Scalar element, LlvmOperand wide, LlvmOperand lane) {
    return code.value(LlvmTypes.value(element), "extractelement " + wide + ", " + lane);
  }

  private List<LlvmOperand> call(LlvmOperand lane, List<LlvmOperand> scalars) {
    Extern extern = invoke.extern();
    LlvmPointer values = code.member(Placement.SERVICE_VALUES);
    for (int i = 0; i < scalars.size(); i++) {
      code.store(extern.parameters().get(i), slot(values, i), scalars.get(i));
    }
    LlvmPointer out = slot(values, scalars.size());
    if (!extern.results().isEmpty()) {
      code.clear(out, (long) Long.BYTES * extern.results().size());
    }
    LlvmPointer types =
        code.unit.text(letters(extern.parameters()) + ":" + letters(extern.results()));
    code.hidden.add(HiddenParameter.POINT);
    code.external(
        "void",
        code.unit.linkage.services().apply(extern),
        code.generic(code.use(HiddenParameter.CONTEXT)),
        code.binary("add", code.unit.operand(HiddenParameter.POINT), lane),
        code.generic(code.gep(types, "i8", LlvmOperand.of(0), LlvmOperand.of(0))),
        code.generic(slot(values, 0)),
        code.generic(out));
    List<LlvmOperand> results = new ArrayList<>();
    for (Scalar result : extern.results()) {
      results.add(code.load(result, slot(values, scalars.size() + results.size())));
    }
    return results;
  }

  private LlvmPointer slot(LlvmPointer values, int index) {
    return code.gep(values, "i64", LlvmOperand.of(0), LlvmOperand.of(index));
  }

  private static String letters(List<Scalar> types) {
    StringBuilder letters = new StringBuilder();
    for (Scalar type : types) {
      letters.append(
          switch (type) {
            case BOOL, INT -> 'i';
            case FLOAT -> 'f';
            case STRING -> 's';
          });
    }
    return letters.toString();
  }
}
