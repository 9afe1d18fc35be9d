package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The control-flow half of printing a function: regions become blocks, and merges phis. */
final class FunctionPrinter extends StraightCode {
  private static final String CANCELLED = "cancelled";

  /** The block that jumps to a label go to, and for each value that they carry, its edges. */
  private static final class Landing {
    final String block;
    final List<List<LlvmText.Edge>> edges = new ArrayList<>();

    Landing(String block, int values) {
      this.block = block;
      for (int i = 0; i < values; i++) {
        edges.add(new ArrayList<>());
      }
    }
  }

  private final Function function;
  private final Map<Label, Landing> exits = new HashMap<>();
  private final Map<Label, Landing> repeats = new HashMap<>();
  private boolean cancellable;

  FunctionPrinter(LlvmUnit unit, Function function) {
    super(unit);
    this.function = function;
  }

  /** Appends the function. Those that it calls must have been printed. */
  void print(StringBuilder out) {
    if (function.kind() == Function.Kind.ONCE) {
      throw new IrException("'" + function.name() + "' needs lower-once before it can be exported");
    }
    List<LlvmOperand> parameters = function.parameters().stream().map(this::parameter).toList();
    region(function.body());
    String result = resultType(function);
    if (cancellable) {
      code.begin(CANCELLED);
      code.line("ret " + (function.results().isEmpty() ? result : LlvmOperand.zero(result)));
    }
    LlvmUnit.Definition definition =
        new LlvmUnit.Definition(
            function, unit.symbol(function.name()), code.hidden, resultPointer());
    unit.definitions.put(function.name(), definition);
    code.define(
        out,
        "internal "
            + result
            + " "
            + definition.symbol()
            + "("
            + arguments(definition, parameters)
            + ")");
  }

  /** LLVM allows one sret, on a function that returns nothing. Any other is a plain pointer. */
  private int resultPointer() {
    for (int i = 0; i < function.parameters().size() && function.results().isEmpty(); i++) {
      Function.Attribute attribute = function.parameters().get(i).attribute();
      if (attribute != null && attribute.passing() == Function.Passing.SRET) {
        return i;
      }
    }
    return -1;
  }

  @Override
  void checkCancellation() {
    cancellable = true;
    LlvmOperand flag =
        code.value(
            "i32",
            "load volatile i32, " + unit.operand(code.use(HiddenParameter.CONTEXT)) + ", align 4");
    code.branch(
        code.compare(Scalar.INT, "icmp eq", flag, LlvmOperand.of(0)), code.label("go"), CANCELLED);
  }

  private void region(Region region) {
    for (Instruction instruction : region.instructions()) {
      if (instruction instanceof Instruction.Construct construct) {
        construct(construct);
      } else {
        straight(instruction);
      }
    }
    List<LlvmOperand> carried = values(region.end().values());
    switch (region.end()) {
      case Terminator.Exit exit when exit.target().equals(function.label()) -> leave(carried);
      case Terminator.Exit exit -> jump(Objects.requireNonNull(exits.get(exit.target())), carried);
      case Terminator.Repeat repeat ->
          jump(Objects.requireNonNull(repeats.get(repeat.target())), carried);
      case Terminator.Unreachable _ -> code.line("unreachable");
    }
  }

  private void construct(Instruction.Construct construct) {
    Landing end = new Landing(code.label("end"), construct.results().size());
    exits.put(construct.label(), end);
    switch (construct) {
      case Instruction.If branch -> {
        String otherwise = code.label("else");
        code.branch(value(branch.condition()), code.label("then"), otherwise);
        region(branch.then());
        code.begin(otherwise);
        region(branch.otherwise());
      }
      case Instruction.Where where -> {
        LlvmOperand any = code.any(where.mask().type(), value(where.mask()));
        code.branch(any, code.label("where"), end.block);
        region(where.body());
      }
      case Instruction.Block block -> region(block.body());
      case Instruction.Loop loop -> loop(loop);
    }
    code.begin(end.block);
    List<Register> results = construct.results();
    if (!results.isEmpty() && end.edges.getFirst().isEmpty()) {
      // Nothing exits here, so the code that follows never runs.
      bind(
          results,
          results.stream()
              .map(result -> LlvmOperand.zero(LlvmTypes.value(result.type())))
              .toList());
    } else {
      phis(code.gap(), results.stream().map(this::define).toList(), end);
    }
  }

  private void loop(Instruction.Loop loop) {
    Landing head = new Landing(code.label("loop"), loop.parameters().size());
    repeats.put(loop.label(), head);
    jump(head, values(loop.operands()));
    code.begin(head.block);
    StringBuilder gap = code.gap();
    List<LlvmOperand> parameters = loop.parameters().stream().map(this::define).toList();
    checkCancellation();
    region(loop.body());
    phis(gap, parameters, head);
  }

  private static void phis(StringBuilder gap, List<LlvmOperand> merged, Landing landing) {
    for (int i = 0; i < merged.size(); i++) {
      LlvmText.phi(gap, merged.get(i), landing.edges.get(i));
    }
  }

  private void jump(Landing landing, List<LlvmOperand> carried) {
    for (int i = 0; i < carried.size(); i++) {
      landing.edges.get(i).add(new LlvmText.Edge(code.block(), carried.get(i)));
    }
    code.jump(landing.block);
  }

  private void leave(List<LlvmOperand> results) {
    if (results.size() <= 1) {
      code.line("ret " + (results.isEmpty() ? "void" : results.getFirst()));
      return;
    }
    LlvmOperand all = LlvmOperand.zero(resultType(function));
    for (int i = 0; i < results.size(); i++) {
      all = code.value(all.type(), "insertvalue " + all + ", " + results.get(i) + ", " + i);
    }
    code.line("ret " + all);
  }
}
