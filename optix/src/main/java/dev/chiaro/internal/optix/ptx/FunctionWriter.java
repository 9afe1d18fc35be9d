package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.at;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.lowering.library.DeviceOp;
import dev.chiaro.internal.optix.lower.Intrinsic;
import dev.chiaro.internal.optix.ptx.PtxText.Kind;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one function, in one walk over its regions. */
final class FunctionWriter {
  /** Loops read the stop word once in so many turns, as it comes from far memory. */
  private static final int TURNS_UNCHECKED = 1024;

  private static final Operand TURNS = new Operand(Kind.INT, "%turns");
  private static final String STOPPED = "STOPPED";

  /** An address in a root: so many bytes, plus those in a register if an index varies. */
  private record Pointer(Root root, int offset, @Nullable Operand varying) {}

  /**
   * A construct that is being written.
   *
   * @param loopingCalls how many calls of functions with loops came before it
   */
  private record Open(List<Operand> results, List<Operand> parameters, int loopingCalls) {}

  private final Function function;
  private final DeviceLayout layout;
  private final Symbols symbols;
  private final StateSpaces spaces;
  private final @Nullable KernelCode kernel;
  private final PtxText code = new PtxText();
  private final Map<Register, Operand> operands = new HashMap<>();
  private final Map<Register, Pointer> pointers = new HashMap<>();
  private final Map<Label, Open> open = new HashMap<>();
  private final Set<MemoryArea> areas = EnumSet.noneOf(MemoryArea.class);
  private boolean repeats;
  private int loopingCalls;
  private int intrinsics;

  /**
   * Writes a module's tables and functions, of which the entry is then the last that was declared.
   */
  static String writeAll(
      IrModule module,
      DeviceLayout layout,
      Symbols symbols,
      StateSpaces spaces,
      @Nullable KernelCode kernel) {
    StringBuilder code = new StringBuilder();
    layout.tables().forEach(table -> code.append(symbols.define(table)));
    for (Function function : module.calleesFirst(List.of(module.entry()))) {
      code.append(new FunctionWriter(function, layout, symbols, spaces, kernel).write());
    }
    return code.toString();
  }

  private FunctionWriter(
      Function function,
      DeviceLayout layout,
      Symbols symbols,
      StateSpaces spaces,
      @Nullable KernelCode kernel) {
    this.spaces = spaces;
    this.kernel = kernel;
    this.function = function;
    this.layout = layout;
    this.symbols = symbols;
  }

  /** Writes the function, and declares it to those that come after it. */
  private String write() {
    List<String> parameters = new ArrayList<>();
    for (Function.Parameter parameter : function.parameters()) {
      Kind kind = Kind.of(parameter.register().type());
      String name = "argument" + parameters.size();
      parameters.add(".param ." + kind.stored + " " + name);
      operands.put(parameter.register(), code.load(kind, ".param", at(name, 0)));
    }
    region(function.body());
    if (repeats) {
      // A cancelled function returns zeros. The caller can safely go on with those until its own
      // loops see the flag.
      code.label(STOPPED);
      leave(
          function.results().stream()
              .<IrValue>map(type -> Constant.zero(Type.scalarOf(type)))
              .toList());
    }

    Symbols.Callee callee = symbols.declare(function, areas, repeats || loopingCalls > 0);
    StringBuilder start = new StringBuilder();
    List<String> implicit = new ArrayList<>();
    for (Operand register : callee.implicitArguments()) {
      String type = register.kind().type;
      String name = register.text().substring(1);
      implicit.add(".param ." + type + " " + name);
      start.append(
          "\t.reg ."
              + type
              + " "
              + register
              + ";\n\tld.param."
              + type
              + " "
              + register
              + ", ["
              + name
              + "];\n");
    }
    if (repeats) {
      start.append("\t.reg .b32 " + TURNS + ";\n\tmov.b32 " + TURNS + ", 0;\n");
    }
    parameters.addAll(0, implicit);
    String result =
        function.results().isEmpty()
            ? ""
            : "(" + PtxText.resultDeclaration("result", function.results()) + ") ";
    return code.finish(
        "// "
            + IrPrinter.quote(ByteString.of(function.name()))
            + "\n.func "
            + result
            + callee.name()
            + "("
            + String.join(", ", parameters)
            + ")",
        start.toString());
  }

  private void region(Region region) {
    region.instructions().forEach(this::instruction);
    switch (region.end()) {
      case Terminator.Exit exit when exit.target().equals(function.label()) -> leave(exit.values());
      case Terminator.Exit exit -> {
        assign(target(exit).results, operands(exit.values()));
        code.op("bra", "END" + exit.target().id());
      }
      case Terminator.Repeat repeat -> repeat(repeat);
      case Terminator.Unreachable _ -> code.op("trap");
    }
  }

  private void leave(List<IrValue> values) {
    int[] offsets = ByteLayout.offsets(0, function.results());
    for (int i = 0; i < offsets.length; i++) {
      code.store(".param", at("result", offsets[i]), operand(values.get(i)));
    }
    code.op("ret");
  }

  private void repeat(Terminator.Repeat repeat) {
    Open loop = target(repeat);
    // The values are copied to fresh registers first, because a turn may swap its parameters.
    List<Operand> copies = fresh(repeat.values());
    assign(copies, operands(repeat.values()));
    assign(loop.parameters, copies);
    repeats = true;
    String turn = "TURN" + repeat.target().id();
    // Each call counts its own turns from 0, so a loop round such calls checks on every turn.
    if (loopingCalls == loop.loopingCalls) {
      code.op("add.s32", TURNS, TURNS, 1);
      branchIf("ne", code.value(Kind.INT, "and.b32", TURNS, TURNS_UNCHECKED - 1), turn);
    }
    branchIf(
        "eq",
        code.load(Kind.INT, ".volatile.global", at(use(MemoryArea.JOURNAL), Abi.JOURNAL_STOP)),
        turn);
    code.op("bra", STOPPED);
  }

  private void branchIf(String comparedWithZero, Operand value, String label) {
    code.op(
        "@" + code.value(Kind.PREDICATE, "setp." + comparedWithZero + ".b32", value, 0) + " bra",
        label);
  }

  private void instruction(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute ->
          operands.put(
              compute.result(), PtxPrimitives.write(code, compute, operands(compute.operands())));
      case Instruction.Gep gep -> pointers.put(gep.result(), member(gep));
      case Instruction.Load load -> {
        Pointer pointer = pointer(load.pointer());
        String space =
            pointer.root.space() == Space.CONSTANT
                ? StateSpaces.READ_ONLY
                : spaces.ofLoad(areaOf(pointer));
        operands.put(load.result(), code.load(Kind.of(load.element()), space, address(pointer)));
      }
      case Instruction.Store store -> {
        Pointer pointer = pointer(store.pointer());
        code.store(spaces.of(areaOf(pointer)), address(pointer), operand(store.value()));
      }
      case Instruction.Call call -> bind(call.results(), call(call));
      case Instruction.Invoke invoke -> bind(invoke.results(), invoke(invoke));
      case Instruction.Construct construct -> construct(construct);
      case Instruction.Gather _, Instruction.Scatter _ -> throw wide();
    }
  }

  private void construct(Instruction.Construct construct) {
    int id = construct.label().id();
    List<Register> parameters =
        construct instanceof Instruction.Loop loop ? loop.parameters() : List.of();
    Open own = new Open(fresh(construct.results()), fresh(parameters), loopingCalls);
    open.put(construct.label(), own);
    bind(construct.results(), own.results);
    bind(parameters, own.parameters);
    switch (construct) {
      case Instruction.If branch -> {
        code.op("@!" + operand(branch.condition()) + " bra", "ELSE" + id);
        region(branch.then());
        code.label("ELSE" + id);
        region(branch.otherwise());
      }
      case Instruction.Loop loop -> {
        assign(own.parameters, operands(loop.operands()));
        code.label("TURN" + id);
        region(loop.body());
      }
      case Instruction.Block block -> region(block.body());
      case Instruction.Where _ -> throw wide();
    }
    code.label("END" + id);
  }

  private List<Operand> call(Instruction.Call call) {
    Symbols.Callee callee = symbols.callee(call.callee());
    areas.addAll(callee.areas());
    loopingCalls += callee.loops() ? 1 : 0;
    List<Operand> arguments = callee.implicitArguments();
    arguments.addAll(operands(call.operands()));
    return code.call(callee.name(), false, arguments, Rewriter.types(call.results()));
  }

  private List<Operand> invoke(Instruction.Invoke invoke) {
    Extern extern = invoke.extern();
    Intrinsic intrinsic = Intrinsic.of(extern);
    String label = "INTRINSIC" + intrinsics++;
    if (intrinsic == null) {
      areas.addAll(KernelCode.areas(extern));
      loopingCalls += DeviceOp.of(extern) == DeviceOp.CALL_GROUP ? 1 : 0;
      return Objects.requireNonNull(kernel)
          .write(code, extern, operands(invoke.arguments()), label);
    }
    areas.addAll(IntrinsicCode.areas(intrinsic));
    return new IntrinsicCode(code, spaces, label)
        .write(intrinsic, extern, operands(invoke.arguments()));
  }

  private MemoryArea areaOf(Pointer pointer) {
    return layout.of(pointer.root).area();
  }

  private Pointer member(Instruction.Gep gep) {
    Pointer base = pointer(gep.base());
    if (gep.index() instanceof Constant index) {
      return new Pointer(
          base.root, base.offset + ByteLayout.offset(gep.aggregate(), index.bits()), base.varying);
    }
    Operand bytes =
        code.value(
            Kind.INT, "mul.lo.s32", operand(gep.index()), ByteLayout.of(gep.aggregate().member(0)));
    return new Pointer(
        base.root,
        base.offset,
        base.varying == null ? bytes : code.value(Kind.INT, "add.s32", base.varying, bytes));
  }

  private String address(Pointer pointer) {
    Operand base;
    int offset = pointer.offset;
    if (pointer.root.space() == Space.CONSTANT) {
      base = code.value(Kind.LONG, "mov.u64", symbols.table(pointer.root));
    } else {
      base = use(areaOf(pointer));
      offset += layout.of(pointer.root).offset();
    }
    if (pointer.varying != null) {
      base =
          code.value(
              Kind.LONG, "add.s64", base, code.value(Kind.LONG, "cvt.u64.u32", pointer.varying));
    }
    return at(base, offset);
  }

  private Operand use(MemoryArea area) {
    areas.add(area);
    return Operand.of(area);
  }

  private Pointer pointer(IrValue value) {
    return value instanceof Root root
        ? new Pointer(root, 0, null)
        : Objects.requireNonNull(pointers.get(value));
  }

  private Open target(Terminator.Jump jump) {
    return Objects.requireNonNull(open.get(jump.target()));
  }

  private Operand operand(IrValue value) {
    if (!(value instanceof Constant constant)) {
      return Objects.requireNonNull(operands.get(value));
    }
    return switch (constant.type()) {
      case BOOL -> code.value(Kind.PREDICATE, "mov.pred", -constant.bits());
      case INT -> Operand.of(constant.bits());
      case FLOAT ->
          new Operand(
              Kind.FLOAT, "0f" + HexFormat.of().withUpperCase().toHexDigits(constant.bits()));
      case STRING -> new Operand(Kind.LONG, symbols.hash(constant));
    };
  }

  private List<Operand> operands(List<IrValue> values) {
    return values.stream().map(this::operand).toList();
  }

  private List<Operand> fresh(List<? extends IrValue> like) {
    return like.stream().map(value -> code.fresh(Kind.of(value.type()))).toList();
  }

  private void assign(List<Operand> targets, List<Operand> sources) {
    for (int i = 0; i < targets.size(); i++) {
      code.move(targets.get(i), sources.get(i));
    }
  }

  private void bind(List<Register> registers, List<Operand> values) {
    for (int i = 0; i < registers.size(); i++) {
      operands.put(registers.get(i), values.get(i));
    }
  }

  private static IrException wide() {
    return new IrException("PTX is written from scalar code alone");
  }
}
