package dev.chiaro.internal.passes.analysis;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.passes.manager.Analysis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function's nesting and jumps, indexed by label, and its definitions, indexed by register. */
public final class Structure {
  public static final Analysis.OfFunction<Structure> ANALYSIS =
      (function, _) -> new Structure(function);

  /** A jump, with the label of the construct or function whose region it ends. */
  public record Edge(Terminator.Jump jump, Label from) {}

  private final Instruction[] definitions;
  private final Label[] parents;
  private final int[] depths;

  /** For each label, the least depth that a jump from inside it goes to. */
  private final int[] reaches;

  private final Map<Integer, List<Edge>> edges = new HashMap<>();
  private final List<Instruction.Loop> loops = new ArrayList<>();

  private Structure(Function function) {
    definitions = new Instruction[function.idCount()];
    parents = new Label[function.idCount()];
    depths = new int[function.idCount()];
    reaches = new int[function.idCount()];
    walk(function.body(), function.label());
  }

  private void walk(Region region, Label owner) {
    for (Instruction instruction : region.instructions()) {
      if (instruction instanceof Instruction.Single single) {
        define(single.result().id(), instruction, owner);
        continue;
      }
      for (Register result : instruction.results()) {
        define(result.id(), instruction, owner);
      }
      if (instruction instanceof Instruction.Construct construct) {
        int id = construct.label().id();
        define(id, construct, owner);
        depths[id] = depths[owner.id()] + 1;
        reaches[id] = depths[id];
        if (construct instanceof Instruction.Loop loop) {
          loops.add(loop);
          loop.parameters().forEach(parameter -> define(parameter.id(), loop, loop.label()));
        }
        for (Region inner : construct.regions()) {
          walk(inner, construct.label());
        }
        reaches[owner.id()] = Math.min(reaches[owner.id()], reaches[id]);
      }
    }
    if (region.end() instanceof Terminator.Jump jump) {
      edges.computeIfAbsent(jump.target().id(), _ -> new ArrayList<>()).add(new Edge(jump, owner));
      reaches[owner.id()] = Math.min(reaches[owner.id()], depths[jump.target().id()]);
    }
  }

  private void define(int id, Instruction instruction, Label owner) {
    definitions[id] = instruction;
    parents[id] = owner;
  }

  /** The instruction with this result or loop parameter; null for a function's parameter. */
  public @Nullable Instruction definition(Register register) {
    return definitions[register.id()];
  }

  /** The label of the construct or function whose region holds the definition. */
  public Label owner(Register register) {
    return parents[register.id()];
  }

  /** The construct with this label; null for the function's. */
  public Instruction.@Nullable Construct construct(Label label) {
    return (Instruction.Construct) definitions[label.id()];
  }

  public Label parent(Instruction.Construct construct) {
    return parents[construct.label().id()];
  }

  /** How many constructs enclose the label's regions: 0 for the function's body. */
  public int depth(Label label) {
    return depths[label.id()];
  }

  public List<Edge> jumpsTo(Label label) {
    return edges.getOrDefault(label.id(), List.of());
  }

  /** Whether a jump inside the construct goes to a label outside it. */
  public boolean isEscaped(Instruction.Construct construct) {
    return reaches[construct.label().id()] < depth(construct.label());
  }

  /** All loops, outer before inner. */
  public List<Instruction.Loop> loops() {
    return loops;
  }

  /** All that can flow into a construct's result or a loop's parameter. */
  public List<IrValue> incoming(Instruction.Construct construct, Register merged) {
    int index = construct.results().indexOf(merged);
    boolean isResult = index >= 0;
    List<IrValue> values = new ArrayList<>();
    if (!isResult) {
      index = ((Instruction.Loop) construct).parameters().indexOf(merged);
      values.add(construct.operands().get(index));
    }
    for (Edge edge : jumpsTo(construct.label())) {
      if (edge.jump instanceof Terminator.Exit == isResult) {
        values.add(edge.jump.values().get(index));
      }
    }
    return values;
  }
}
