package dev.chiaro.internal.testsuite;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Prints pure scalar IR as a CUDA kernel. It holds the IR to what a GPU needs: one walk over the
 * regions, and memory that is known by its root. Services, strings and uniform roots are refused.
 *
 * <p>The kernel takes one buffer, with a column of {@code count} words for each cell of the inputs
 * and outputs. A value is a 32-bit register, and a pointer is the number of a cell in its root.
 */
@SuppressWarnings("AnnotateFormatMethod") // The annotation is not among our dependencies.
final class PtxSlice {
  private static final String CONTEXT = ".reg .b64 %point, .reg .b64 %stride, .reg .b64 %frame";

  private final StringBuilder text = new StringBuilder();
  private final Map<Root, Integer> firstCells = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();

  /** The registers that an exit and a repeat set, by the label of their target. */
  private final Map<Label, List<Register>> results = new HashMap<>();

  private final Map<Label, List<Register>> parameters = new HashMap<>();

  private PtxSlice() {}

  static String print(IrModule module) {
    PtxSlice slice = new PtxSlice();
    slice.text.append(".version 7.0\n.target sm_75\n.address_size 64\n");
    int frameCells = slice.layOut(module.roots());
    module.calleesFirst().forEach(slice::function);
    slice.kernel(slice.names.get(module.entry().name()), frameCells);
    return slice.text.toString();
  }

  private int layOut(List<Root> roots) {
    int columns = 0;
    int frame = 0;
    StringJoiner tables = new StringJoiner(", ", "{0, ", "}").setEmptyValue("{0}");
    int tableCells = 1;
    for (Root root : roots) {
      int cells = root.layout().cells();
      switch (root.space()) {
        case INPUT, OUTPUT -> firstCells.put(root, (columns += cells) - cells);
        case GROUP, LOCAL -> firstCells.put(root, (frame += cells) - cells);
        case CONSTANT -> firstCells.put(root, (tableCells += cells) - cells);
        case UNIFORM -> throw unsupported(root.name());
      }
      root.contents().forEach(constant -> tables.add(operand(constant)));
    }
    text.append(".const .b32 tables[%d] = %s;\n".formatted(tableCells, tables));
    return frame;
  }

  private void kernel(String entry, int frameCells) {
    text.append(
        """
        .visible .entry shade(.param .u64 columns, .param .u32 count) {
          .local .align 4 .b32 frame[%d];
          .reg .b32 %%t<4>;
          .reg .b64 %%point, %%stride, %%frame;
          .reg .pred %%p;
          mov.u32 %%t0, %%ctaid.x;
          mov.u32 %%t1, %%ntid.x;
          mov.u32 %%t2, %%tid.x;
          mad.lo.u32 %%t0, %%t0, %%t1, %%t2;
          ld.param.u32 %%t3, [count];
          setp.ge.u32 %%p, %%t0, %%t3;
          @%%p ret;
          ld.param.u64 %%point, [columns];
          cvta.to.global.u64 %%point, %%point;
          mad.wide.u32 %%point, %%t0, 4, %%point;
          mul.wide.u32 %%stride, %%t3, 4;
          mov.u64 %%frame, frame;
          call %s, (%%point, %%stride, %%frame);
          ret;
        }
        """
            .formatted(frameCells + 1, entry));
  }

  private void function(Function function) {
    String name = "f" + names.size();
    names.put(function.name(), name);
    int count = function.results().size();
    text.append(
        count == 0 ? ".func " : ".func (.param .align 4 .b8 out[%d]) ".formatted(4 * count));
    text.append(name).append('(').append(CONTEXT);
    function.parameters().forEach(p -> text.append(", .reg .b32 %a").append(p.register().id()));
    text.append(") {\n");
    line(".reg .b32 %%r<%d>, %%t<%d>", function.idCount(), function.idCount() + 1);
    line(".reg .b64 %%address");
    line(".reg .pred %%p");
    function
        .parameters()
        .forEach(p -> line("mov.b32 %s, %%a%d", operand(p.register()), p.register().id()));
    results.clear();
    region(function.body());
    text.append("}\n");
  }

  private void region(Region region) {
    region.instructions().forEach(this::instruction);
    switch (region.end()) {
      case Terminator.Exit exit when results.containsKey(exit.target()) -> {
        assign(results.get(exit.target()), exit.values());
        line("bra end%d", exit.target().id());
      }
      case Terminator.Exit exit -> {
        for (int index = 0; index < exit.values().size(); index++) {
          line("st.param.b32 [out+%d], %s", 4 * index, operand(exit.values().get(index)));
        }
        line("ret");
      }
      case Terminator.Repeat repeat -> {
        assign(parameters.get(repeat.target()), repeat.values());
        line("bra turn%d", repeat.target().id());
      }
      case Terminator.Unreachable _ -> line("trap");
    }
  }

  /** Through temporaries, as a repeat may swap its parameters. */
  private void assign(List<Register> targets, List<Value> values) {
    for (int index = 0; index < targets.size(); index++) {
      line("mov.b32 %%t%d, %s", index, operand(values.get(index)));
    }
    for (int index = 0; index < targets.size(); index++) {
      line("mov.b32 %s, %%t%d", operand(targets.get(index)), index);
    }
  }

  private void instruction(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute -> compute(compute);
      case Instruction.Gep gep when gep.aggregate() instanceof Type.Array array ->
          line(
              "mad.lo.s32 %s, %s, %d, %s",
              operand(gep.result()),
              operand(gep.index()),
              array.element().cells(),
              operand(gep.base()));
      case Instruction.Load load ->
          line("ld.%s.b32 %s, [%%address]", address(load.pointer()), operand(load.result()));
      case Instruction.Store store ->
          line("st.%s.b32 [%%address], %s", address(store.pointer()), operand(store.value()));
      case Instruction.Call call -> call(call);
      case Instruction.Construct construct -> construct(construct);
      default -> throw unsupported(instruction);
    }
  }

  private void construct(Instruction.Construct construct) {
    int id = construct.label().id();
    results.put(construct.label(), construct.results());
    switch (construct) {
      case Instruction.If branch -> {
        line("setp.eq.b32 %%p, %s, 0", operand(branch.condition()));
        line("@%%p bra else%d", id);
        region(branch.then());
        text.append("else").append(id).append(":\n");
        region(branch.otherwise());
      }
      case Instruction.Loop loop -> {
        parameters.put(loop.label(), loop.parameters());
        assign(loop.parameters(), loop.operands());
        text.append("turn").append(id).append(":\n");
        region(loop.body());
      }
      case Instruction.Block block -> region(block.body());
      case Instruction.Where where -> throw unsupported(where);
    }
    text.append("end").append(id).append(":\n");
  }

  private void call(Instruction.Call call) {
    StringJoiner arguments = new StringJoiner(", ").add("%point, %stride, %frame");
    call.operands().forEach(value -> arguments.add(operand(value)));
    if (call.results().isEmpty()) {
      line("call %s, (%s)", names.get(call.callee()), arguments);
      return;
    }
    line("{ .param .align 4 .b8 back[%d]", 4 * call.results().size());
    line("call (back), %s, (%s)", names.get(call.callee()), arguments);
    for (int index = 0; index < call.results().size(); index++) {
      line("ld.param.b32 %s, [back+%d]", operand(call.results().get(index)), 4 * index);
    }
    text.append("  }\n");
  }

  /** Leaves the pointer's address in {@code %address}, and gives its state space. */
  private String address(Value pointer) {
    Space space = Address.of(pointer).space();
    if (space.isInterface()) {
      line("mov.b32 %%t0, %s", operand(pointer));
      line("cvt.u64.u32 %%address, %%t0");
      line("mad.lo.u64 %%address, %%address, %%stride, %%point");
      return "global";
    }
    line("mov.u64 %%address, %s", space.isScratch() ? "%frame" : "tables");
    line("mad.wide.u32 %%address, %s, 4, %%address", operand(pointer));
    return space.isScratch() ? "local" : "const";
  }

  /** Operands go through registers, since PTX types its literals and ours are raw bits. */
  private void compute(Instruction.Compute compute) {
    for (int index = 0; index < compute.operands().size(); index++) {
      line("mov.b32 %%t%d, %s", index, operand(compute.operands().get(index)));
    }
    String code =
        code(compute.primitive()).replace("$", "%t").replace("#", operand(compute.result()));
    text.append("  ").append(code).append(";\n");
  }

  /** {@code #} is the result and {@code $0} the first operand. {@code .rn} forbids contraction. */
  private static String code(Primitive primitive) {
    return switch (primitive) {
      case FADD, FSUB, FMUL, FDIV -> primitive.toString().substring(1) + ".rn.f32 #, $0, $1";
      case FNEG -> "xor.b32 #, $0, 0x80000000";
      case FABS -> "and.b32 #, $0, 0x7fffffff";
      case SQRT -> "sqrt.rn.f32 #, $0";
      case FLOOR -> "cvt.rmi.f32.f32 #, $0";
      case FMA -> "fma.rn.f32 #, $0, $1, $2";
      case FLIPSIGN -> "and.b32 $1, $1, 0x80000000; xor.b32 #, $0, $1";
      case FEQ, FLT, FLE ->
          "setp." + primitive.toString().substring(1) + ".f32 %p, $0, $1; selp.b32 #, 1, 0, %p";
      case EQ, LT, LE -> "setp." + primitive + ".s32 %p, $0, $1; selp.b32 #, 1, 0, %p";
      case ADD, SUB, MIN, MAX -> primitive + ".s32 #, $0, $1";
      case MUL -> "mul.lo.s32 #, $0, $1";
      case DIV, REM -> "setp.ne.s32 %p, $1, 0; mov.b32 #, 0; @%p " + primitive + ".s32 #, $0, $1";
      case AND, BAND -> "and.b32 #, $0, $1";
      case OR, BOR -> "or.b32 #, $0, $1";
      case XOR -> "xor.b32 #, $0, $1";
      case NOT -> "xor.b32 #, $0, 1";
      case SHL -> "and.b32 $1, $1, 31; shl.b32 #, $0, $1";
      case ASHR -> "and.b32 $1, $1, 31; shr.s32 #, $0, $1";
      case LSHR -> "and.b32 $1, $1, 31; shr.u32 #, $0, $1";
      case ROTL -> "shf.l.wrap.b32 #, $0, $0, $1";
      case SELECT -> "setp.ne.b32 %p, $0, 0; selp.b32 #, $1, $2, %p";
      case BITS, FROMBITS -> "mov.b32 #, $0";
      case ITOF -> "cvt.rn.f32.s32 #, $0";
      case FTOI -> "cvt.rzi.s32.f32 #, $0";
      case STREQ, DX, DY, DUAL, SLOPE, SPLAT, TOMASK, FROMMASK, ANY -> throw unsupported(primitive);
    };
  }

  private String operand(Value value) {
    return switch (value) {
      case Register register -> "%r" + register.id();
      case Root root -> firstCells.get(root).toString();
      case Constant constant when constant.type() == Type.Scalar.STRING ->
          throw unsupported(constant);
      case Constant constant -> "0x%08x".formatted(constant.bits());
    };
  }

  private void line(String format, Object... arguments) {
    text.append("  ").append(format.formatted(arguments)).append(";\n");
  }

  private static IrException unsupported(Object what) {
    return new IrException("the PTX slice cannot print " + what);
  }
}
