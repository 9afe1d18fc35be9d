package dev.chiaro.internal.ir.verify;

import static dev.chiaro.internal.ir.verify.Violation.hasLanes;
import static dev.chiaro.internal.ir.verify.Violation.require;
import static dev.chiaro.internal.ir.verify.Violation.requireTypes;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.text.IrPrinter;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Checks one function's signature, scopes and jumps. */
final class FunctionVerifier {
  private final Verifier verifier;
  private final Function function;
  private final TypeRules rules;
  private final BitSet defined = new BitSet();
  private final BitSet exitedTo = new BitSet();
  private final Set<Register> visible = new HashSet<>();
  private final Map<Integer, Instruction.Construct> enclosing = new HashMap<>();
  private Object place;

  FunctionVerifier(Verifier verifier, Function function) {
    this.verifier = verifier;
    this.function = function;
    this.rules = new TypeRules(verifier.module());
    this.place = function;
  }

  void verify() {
    try {
      signature();
      region(function.body());
    } catch (Violation violation) {
      throw new VerificationException(
          Objects.requireNonNull(violation.getMessage()),
          place,
          IrPrinter.describe(function, place));
    }
  }

  private void signature() {
    for (Function.Parameter parameter : function.parameters()) {
      rules.parameter(parameter);
      define(parameter.register());
    }
    function.results().forEach(FunctionVerifier::requireValue);
    if (function.kind() != Function.Kind.PLAIN) {
      List<Function.Parameter> parameters = function.parameters();
      boolean takesMask =
          function.kind() == Function.Kind.ENTRY
              && parameters.size() == 1
              && parameters.getFirst().register().type() instanceof Type.Mask;
      require(
          (parameters.isEmpty() || takesMask) && function.results().isEmpty(),
          "an entry or once function has no results, and no parameter but an entry's mask");
    }
  }

  private void region(Region region) {
    for (Instruction instruction : region.instructions()) {
      place = instruction;
      instruction.operands().forEach(this::use);
      if (instruction instanceof Instruction.Invoke invoke) {
        verifier.extern(invoke.extern());
      }
      rules.check(instruction);
      if (instruction instanceof Instruction.Construct construct) {
        construct(construct);
      }
      instruction.results().forEach(this::define);
    }
    place = region.end();
    region.end().values().forEach(this::use);
    terminator(region);
    for (Instruction instruction : region.instructions()) {
      instruction.results().forEach(visible::remove);
    }
  }

  private void construct(Instruction.Construct construct) {
    List<Register> parameters =
        construct instanceof Instruction.Loop loop ? loop.parameters() : List.of();
    construct.results().forEach(result -> requireValue(result.type()));
    parameters.forEach(parameter -> requireValue(parameter.type()));
    parameters.forEach(this::define);
    enclosing.put(construct.label().id(), construct);
    construct.regions().forEach(this::region);
    enclosing.remove(construct.label().id());
    parameters.forEach(visible::remove);
    place = construct;
  }

  private void terminator(Region region) {
    if (!(region.end() instanceof Terminator.Jump jump)) {
      require(
          !region.instructions().isEmpty()
              && region.instructions().getLast() instanceof Instruction.Construct last
              && !(last instanceof Instruction.Where)
              && !exitedTo.get(last.label().id()),
          "'unreachable' must follow a construct that nothing exits to");
      return;
    }
    Instruction.Construct target = enclosing.get(jump.target().id());
    if (jump instanceof Terminator.Repeat) {
      if (!(target instanceof Instruction.Loop loop)) {
        throw new Violation("'repeat' needs the label of an enclosing loop");
      }
      requireTypes("value", jump.values(), Rewriter.types(loop.parameters()));
    } else if (jump.target().equals(function.label())) {
      requireTypes("value", jump.values(), function.results());
    } else if (target == null) {
      throw new Violation("'exit' needs the label of an enclosing construct");
    } else {
      exitedTo.set(jump.target().id());
      requireTypes("value", jump.values(), Rewriter.types(target.results()));
    }
  }

  private void use(IrValue value) {
    if (value instanceof Register register) {
      require(visible.contains(register), "a register is used outside its scope");
    } else if (value instanceof Root root) {
      verifier.root(root);
    }
  }

  private void define(Register register) {
    require(
        register.id() < function.idCount() && !defined.get(register.id()),
        "a register's id is out of range or used twice");
    defined.set(register.id());
    visible.add(register);
  }

  private static void requireValue(Type type) {
    require(hasLanes(type), "pointers and aggregates are never merged or returned");
  }
}
