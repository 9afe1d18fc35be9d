package dev.chiaro.internal.tools.probe;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.tools.probe.ValueProbe.Operation;
import dev.chiaro.internal.tools.probe.ValueProbe.Test;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Which of a group's variables and tests vary between points, and why, in the author's names. */
final class Variation {
  private static final String TEST = "the test";

  /** A variable as one line assigns it, or a line's test. */
  record Subject(String name, SourceLine place) {
    boolean isTest() {
      return name.equals(TEST);
    }
  }

  private final Causes causes;
  private final Map<Register, Subject> names = new HashMap<>();

  /** Every subject in the order of the code, with those of its values that vary. */
  private final Map<Subject, List<Register>> subjects = new LinkedHashMap<>();

  Variation(GroupSpec group, int level) {
    ValueProbe probe = new ValueProbe(group);
    IrModule module = probe.lower(level);
    causes = new Causes(module);
    for (Function function : module.calleesFirst()) {
      for (Instruction.Invoke call : function.all(Instruction.Invoke.class)) {
        if (Instrument.isProbe(call)) {
          List<IrValue> arguments = call.operands();
          note(probe.event(((Constant) arguments.getFirst()).bits()), arguments);
        }
      }
    }
  }

  private void note(ValueProbe.Event event, List<IrValue> arguments) {
    switch (event) {
      case Test test -> {
        IrValue condition = arguments.get(1);
        // A branch on a negation becomes one on its operand, with the sides swapped.
        boolean isNegation =
            condition instanceof Register register
                && register.definition() instanceof Instruction.Compute compute
                && compute.primitive() == Primitive.NOT;
        List<IrValue> values =
            isNegation
                ? Objects.requireNonNull(((Register) condition).definition()).operands()
                : List.of(condition);
        note(new Subject(TEST, test.place()), values);
      }
      case Operation operation -> {
        for (Reading result : operation.results()) {
          if (!result.name().isEmpty()) {
            note(
                new Subject(result.name(), operation.place()),
                arguments.subList(result.at() + 1, result.at() + 1 + result.cells()));
          }
        }
      }
    }
  }

  private void note(Subject subject, List<IrValue> values) {
    List<Register> varying = subjects.computeIfAbsent(subject, _ -> new ArrayList<>());
    for (IrValue value : values) {
      if (value instanceof Register register && causes.isVarying(register)) {
        varying.add(register);
        names.putIfAbsent(register, subject);
      }
    }
  }

  List<Subject> subjects() {
    return List.copyOf(subjects.keySet());
  }

  boolean varies(Subject subject) {
    return !subjects.getOrDefault(subject, List.of()).isEmpty();
  }

  /** One line, such as {@code a.osl:9: y <- x (line 8) <- the global u}. */
  String explain(Subject subject) {
    String head = subject.place() + ": " + subject.name();
    if (!varies(subject)) {
      return head + " is uniform";
    }
    Causes.Chain chain = causes.explain(Objects.requireNonNull(subjects.get(subject)).getFirst());
    StringJoiner text = new StringJoiner(" <- ").add(head);
    // A global needs no other name, and any variable that copies it would lend it one.
    chain.steps().stream()
        .skip(1)
        .filter(step -> !causes.isGlobal(step))
        .flatMap(step -> Stream.ofNullable(names.get(step)))
        .filter(step -> !step.equals(subject))
        .distinct()
        .forEach(
            step -> {
              SourceLine place = step.place();
              boolean isNear = place.file().equals(subject.place().file());
              text.add(
                  step.name() + " (" + (isNear ? "line " + place.line() : place.toString()) + ")");
            });
    return text.add(chain.origin()).toString();
  }
}
