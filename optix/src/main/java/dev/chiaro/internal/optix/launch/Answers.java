package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.optix.lower.KnownScalar;
import dev.chiaro.internal.optix.lower.Question;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Asks the services a program's questions, ahead of a launch. */
final class Answers {
  private final List<Question> questions;
  private final Columns given;
  private final List<Service> services;
  private final Set<Root> roots = new LinkedHashSet<>();
  private final Columns columns;
  private final int[] in;
  private final int[] out;

  /** {@code given} has the interactive parameters. */
  Answers(List<Question> questions, Linker linker, Columns given, int capacity) {
    this.questions = questions;
    this.given = given;
    services = questions.stream().map(question -> linker.link(question.extern())).toList();
    questions.forEach(question -> roots.addAll(question.answers()));
    columns = new Columns(List.copyOf(roots), capacity);
    in = new int[Extern.widest(questions.stream().map(Question::extern).toList())];
    out = new int[in.length];
  }

  /** Gives a column for each answer. */
  Columns ask(int count, CancelFlag cancellation) {
    for (int index = 0; index < questions.size(); index++) {
      cancellation.check();
      Question question = questions.get(index);
      for (int point = 0; point < (question.isPerPoint() ? count : 1); point++) {
        for (int i = 0; i < question.arguments().size(); i++) {
          in[i] = bits(question.arguments().get(i), point);
        }
        services.get(index).call(point, in, out);
        for (int i = 0; i < question.answers().size(); i++) {
          columns.setBits(question.answers().get(i).name(), 0, point, out[i]);
        }
      }
    }
    return columns;
  }

  /** The handles of the images that the last answers opened. */
  Set<Integer> images(int count) {
    Set<Integer> images = new HashSet<>();
    for (Question question : questions) {
      if (ServiceOp.of(question.extern()) == ServiceOp.IMAGE_OPEN) {
        for (int point = 0; point < (question.isPerPoint() ? count : 1); point++) {
          images.add(columns.bits(question.answers().getFirst().name(), 0, point));
        }
      }
    }
    return images;
  }

  private int bits(KnownScalar known, int point) {
    return switch (known) {
      case KnownScalar.Fixed fixed -> fixed.value().bits();
      case KnownScalar.Cell(Root root, int cell) ->
          (roots.contains(root) ? columns : given)
              .bits(root.name(), cell, root.space() == Space.INPUT ? point : 0);
    };
  }
}
