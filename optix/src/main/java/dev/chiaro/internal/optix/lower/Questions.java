package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;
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
import java.util.stream.IntStream;

/** Turns the calls that only fetch or compute something into reads of what the host answered. */
final class Questions {
  private record Key(Extern extern, List<Known> arguments) {}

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
    while (changed && Calls.in(module).stream().anyMatch(call -> isQuestion(call.extern()))) {
      Origins origins = new Origins(module, answers);
      changed =
          Calls.replace(
              module,
              call -> isQuestion(call.extern()) && Cases.of(call.arguments(), origins) != null,
              (out, call, arguments) ->
                  Objects.requireNonNull(Cases.of(call.arguments(), origins))
                      .build(
                          out,
                          arguments,
                          call.extern(),
                          chosen -> answer(out, call.extern(), chosen)));
    }
  }

  private List<Value> answer(LlvmUtil out, Extern extern, List<Known> arguments) {
    if (extern.effect() == Extern.Effect.PURE
        && arguments.stream().allMatch(Known.Fixed.class::isInstance)) {
      return fold(extern, arguments);
    }
    Key key = new Key(extern, arguments);
    if (!asked.containsKey(key)) {
      asked.put(key, ask(extern, arguments));
    }
    return asked.get(key).answers().stream()
        .map(root -> out.opLoad(TypedPointer.to(root)))
        .toList();
  }

  private List<Value> fold(Extern extern, List<Known> arguments) {
    int[] in = arguments.stream().mapToInt(known -> ((Known.Fixed) known).value().bits()).toArray();
    int[] results = new int[extern.results().size()];
    folding.link(extern).call(0, in, results);
    return IntStream.range(0, results.length)
        .<Value>mapToObj(i -> new Constant(extern.results().get(i), results[i]))
        .toList();
  }

  private Question ask(Extern extern, List<Known> arguments) {
    boolean perPoint =
        !extern.effect().isUniform()
            || arguments.stream()
                .anyMatch(
                    known ->
                        known instanceof Known.Cell cell && cell.root().space() == Space.INPUT);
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
