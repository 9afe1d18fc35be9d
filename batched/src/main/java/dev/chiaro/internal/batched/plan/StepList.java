package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.batched.driver.ControlSteps;
import dev.chiaro.internal.batched.driver.Step;
import dev.chiaro.internal.batched.driver.Uniforms;
import dev.chiaro.internal.ir.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The steps of one region. Uniform primitives never depend on wide values, so they are gathered
 * into one step ahead of the kernels that are still being collected.
 */
final class StepList {
  private final Slots slots;
  private final KernelCutter cutter;
  private final List<Step> steps = new ArrayList<>();
  private final List<Primitive> primitives = new ArrayList<>();
  private final List<Integer> operands = new ArrayList<>();

  StepList(Slots slots, KernelCutter cutter) {
    this.slots = slots;
    this.cutter = cutter;
  }

  void compute(Primitive primitive, int result, int a, int b, int c) {
    primitives.add(primitive);
    Collections.addAll(operands, result, a, b, c);
  }

  /** Copies scalars as if all at once. Kernels that read the old values must be flushed first. */
  void move(int[] targets, int[] sources) {
    int[] from = sources.clone();
    Set<Integer> overwritten = new HashSet<>();
    for (int i = 0; i < targets.length; i++) {
      if (overwritten.contains(from[i])) {
        from[i] = slots.newScalars(1);
        copy(from[i], sources[i]);
      }
      overwritten.add(targets[i]);
    }
    for (int i = 0; i < targets.length; i++) {
      copy(targets[i], from[i]);
    }
  }

  /** Adds a step that touches no column, and so may run ahead of the collected kernels. */
  void addUniform(Step step) {
    flushPrimitives();
    steps.add(step);
  }

  /** Turns all that was collected into steps, which fixes the columns of its values. */
  void flush() {
    flushPrimitives();
    steps.addAll(cutter.flush());
  }

  void add(Step step) {
    flush();
    steps.add(step);
  }

  ControlSteps.Sequence finish(int end) {
    flush();
    return new ControlSteps.Sequence(steps.toArray(new Step[0]), end);
  }

  private void copy(int target, int source) {
    // Scalars are raw bits, so this primitive copies one of any type.
    compute(Primitive.BITS, target, source, source, source);
  }

  private void flushPrimitives() {
    if (!primitives.isEmpty()) {
      int[] code = new int[operands.size()];
      Arrays.setAll(code, operands::get);
      steps.add(new Uniforms.Compute(primitives.toArray(new Primitive[0]), code));
      primitives.clear();
      operands.clear();
    }
  }
}
