package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.ir.exec.Linker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns the calls that only fetch or compute something into reads of what the host answered. */
final class Questions {
  private record Key(Extern extern, List<KnownScalar> arguments) {}

  private final IrModule module;
  private final Linker folding;
  private final Map<Key, Question> asked = new LinkedHashMap<>();
  private final Set<Root> answers = new HashSet<>();

  Questions(IrModule module, Linker folding) {
    this.module = module;
    this.folding = folding;
  }

  List<Question> asked() {
    return List.copyOf(asked.values());
  }

  private static boolean isQuestion(Extern extern) {
    return Treatment.of(extern) == Treatment.ASKED_AHEAD;
  }

  /** Lowers all that it can. Each round's answers may be the arguments of the next. */
  void lower() {
    boolean changed = true;
    while (changed
        && ServiceInvocations.in(module).stream().anyMatch(call -> isQuestion(call.extern()))) {
      Origins origins = new Origins(module, answers);
      changed =
          ServiceInvocations.replace(
              module,
              call ->
                  isQuestion(call.extern()) && ArgumentCases.of(call.arguments(), origins) != null,
              (out, call, arguments) ->
                  Objects.requireNonNull(ArgumentCases.of(call.arguments(), origins))
                      .build(
                          out,
                          arguments,
                          call.extern(),
                          chosen -> answer(out, call.extern(), chosen)));
    }
  }

  private List<IrValue> answer(LlvmUtil out, Extern extern, List<KnownScalar> arguments) {
    if (extern.effect() == Extern.Effect.PURE
        && arguments.stream().allMatch(KnownScalar.Fixed.class::isInstance)) {
      List<IrValue> constants =
          arguments.stream().<IrValue>map(known -> ((KnownScalar.Fixed) known).value()).toList();
      return new LlvmUtil(module, folding).opInvoke(extern, constants);
    }
    Key key = new Key(extern, arguments);
    if (!asked.containsKey(key)) {
      asked.put(key, ask(extern, arguments));
    }
    return asked.get(key).answers().stream()
        .map(root -> out.opLoad(TypedPointer.to(root)))
        .toList();
  }

  private Question ask(Extern extern, List<KnownScalar> arguments) {
    boolean perPoint =
        !extern.effect().isUniform()
            || arguments.stream()
                .anyMatch(
                    known ->
                        known instanceof KnownScalar.Cell cell
                            && cell.root().space() == Space.INPUT);
    List<Root> roots = new ArrayList<>();
    for (Type.Scalar type : extern.results()) {
      roots.add(
          module.root(
              "answer." + asked.size() + "." + roots.size(),
              perPoint ? Space.INPUT : Space.UNIFORM,
              type));
    }
    answers.addAll(roots);
    return new Question(extern, arguments, roots);
  }
}
