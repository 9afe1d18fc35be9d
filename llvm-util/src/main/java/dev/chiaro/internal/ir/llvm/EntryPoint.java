package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * Prints the one exported function. On the host it shades a point or a batch. On a GPU it is a
 * kernel over arrays of the structs, each thread taking one element.
 */
final class EntryPoint {
  private static final String DONE = "done";

  private final LlvmUnit unit;
  private final LlvmText code;
  private final LlvmUnit.Definition main;

  /** The entry's mask, or for scalar code any scalar. */
  private final Type shape;

  private final List<LlvmOperand> parameters = new ArrayList<>();
  private final Map<HiddenParameter, LlvmOperand> given = new EnumMap<>(HiddenParameter.class);

  EntryPoint(LlvmUnit unit, Function entry) {
    this.unit = unit;
    code = new LlvmText(unit);
    main = Objects.requireNonNull(unit.definitions.get(entry.name()));
    shape =
        entry.parameters().isEmpty()
            ? Scalar.BOOL
            : entry.parameters().getFirst().register().type();
    if (LlvmTypes.lanes(shape) > LlvmPrinter.MOST_LANES) {
      throw new IrException("an export has at most " + LlvmPrinter.MOST_LANES + " lanes");
    }
    for (HiddenParameter hidden :
        EnumSet.range(HiddenParameter.UNIFORMS, HiddenParameter.CONTEXT)) {
      parameters.add(unit.operand(hidden));
      given.put(hidden, unit.operand(hidden));
    }
  }

  void print(StringBuilder out) {
    LlvmOperand mask = unit.target == Target.HOST ? onHost() : inKernel();
    List<LlvmOperand> arguments =
        new ArrayList<>(shape instanceof Scalar ? List.of() : List.of(mask));
    main.hidden().forEach(hidden -> arguments.add(given.get(hidden)));
    code.call("void", main.symbol(), LlvmOperand.list(arguments));
    code.jump(DONE);
    code.begin(DONE);
    code.line("ret void");

    StringJoiner list = new StringJoiner(", ", "(", ")");
    StringJoiner types = new StringJoiner(", ", "void (", ")");
    for (int i = 0; i < parameters.size(); i++) {
      LlvmOperand parameter = parameters.get(i);
      list.add(
          parameter.type()
              + (i < HiddenParameter.STRUCTS.size() ? " noalias " : " ")
              + parameter.name());
      types.add(parameter.type());
    }
    String symbol = "@" + unit.linkage.entry();
    code.define(
        out, (unit.target == Target.AMDGPU ? "amdgpu_kernel void " : "void ") + symbol + list);
    if (unit.target == Target.NVPTX) {
      out.append("\n!nvvm.annotations = !{!0}\n!nvvmir.version = !{!1}\n");
      out.append("!0 = !{" + unit.pointerTo(types.toString(), 0) + " " + symbol);
      out.append(", !\"kernel\", i32 1}\n!1 = !{i32 2, i32 0}\n");
    }
  }

  /** Gives the lanes to shade, having skipped an empty batch. */
  private LlvmOperand onHost() {
    given.put(HiddenParameter.POINT, LlvmOperand.of(0));
    if (shape instanceof Scalar) {
      return unit.constant(Constant.TRUE);
    }
    parameters.add(new LlvmOperand("i64", "%mask"));
    LlvmOperand bits = code.cast("trunc", parameters.getLast(), "i" + LlvmTypes.lanes(shape));
    code.branch(code.isNotZero(Scalar.INT, bits), "shade", DONE);
    return code.cast("bitcast", bits, LlvmTypes.value(shape));
  }

  /** Gives the lanes to shade, having skipped a thread past the last point. */
  private LlvmOperand inKernel() {
    LlvmOperand count = new LlvmOperand("i32", "%count");
    parameters.add(count);
    LlvmOperand thread = threadNumber();
    LlvmOperand first = code.binary("mul", thread, LlvmOperand.of(LlvmTypes.lanes(shape)));
    code.branch(code.compare(Scalar.INT, "icmp ult", first, count), "shade", DONE);
    given.put(HiddenParameter.POINT, first);
    LlvmOperand index = code.cast("zext", thread, "i64");
    for (HiddenParameter array : EnumSet.range(HiddenParameter.INPUTS, HiddenParameter.SCRATCH)) {
      given.put(array, unit.operand(code.gep(unit.pointer(array), array.pointee(), index)));
    }
    if (shape instanceof Scalar) {
      return unit.constant(Constant.TRUE);
    }
    LlvmOperand left = code.splat(shape, code.binary("sub", count, first));
    return code.compare(shape, "icmp ult", LlvmText.laneNumbers(shape), left);
  }

  private LlvmOperand threadNumber() {
    boolean nvidia = unit.target == Target.NVPTX;
    LlvmOperand group =
        code.external(
            "i32", nvidia ? "llvm.nvvm.read.ptx.sreg.ctaid.x" : "llvm.amdgcn.workgroup.id.x");
    LlvmOperand size =
        nvidia ? code.external("i32", "llvm.nvvm.read.ptx.sreg.ntid.x") : amdGroupSize();
    LlvmOperand within =
        code.external(
            "i32", nvidia ? "llvm.nvvm.read.ptx.sreg.tid.x" : "llvm.amdgcn.workitem.id.x");
    return code.binary("add", code.binary("mul", group, size), within);
  }

  /** The HSA dispatch packet holds it in the 16 bits at byte 4. */
  private LlvmOperand amdGroupSize() {
    int space = unit.target.tables;
    LlvmOperand packet = code.external(unit.pointerTo("i8", space), "llvm.amdgcn.dispatch.ptr");
    LlvmPointer field =
        code.gep(new LlvmPointer(packet.name(), "i8", space), "i8", LlvmOperand.of(4));
    return code.cast(
        "zext", code.value("i16", "load i16, " + code.view(field, "i16") + ", align 4"), "i32");
  }
}
