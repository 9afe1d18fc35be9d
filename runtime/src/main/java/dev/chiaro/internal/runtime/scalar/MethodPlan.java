package dev.chiaro.internal.runtime.scalar;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Splits a function into methods, because HotSpot compiles none over 8,000 bytes. Runs of
 * instructions become <i>parts</i>. A value that crosses a method border lives in the frame, and a
 * part that jumps to a label outside it returns that label's code.
 */
final class MethodPlan {
  /** What a region consists of. */
  sealed interface Item {}

  record Inline(Instruction instruction) implements Item {}

  /** A method of its own. {@code escapes} are the codes that it can return. */
  record Part(List<Item> items, Set<Integer> escapes) implements Item {}

  private record Weighed(Item item, int bytes) {}

  private static final int METHOD_BYTES = 7800;

  /** So that an `if` with two such regions still fits a method. */
  private static final int REGION_BYTES = 3400;

  /** A use from here puts a value in the frame. */
  private static final int NO_METHOD = -1;

  private static final int INSTRUCTION_BYTES = 8;
  private static final int CALL_BYTES = 60;

  /** The most that a use or definition takes in a JVM local, and in the frame. */
  private static final int LOCAL_BYTES = 4;

  private static final int FRAME_BYTES = 7;

  private final IdentityHashMap<Region, List<Item>> items = new IdentityHashMap<>();
  private final List<Part> parts = new ArrayList<>();
  private final Instruction.Construct[] constructs;

  /** For each register and label, the method that defines it: 0, or a part's number. */
  private final int[] methods;

  private final int[] cells;
  private final FrameLayout layout;

  MethodPlan(Function function, FrameLayout layout) {
    this.layout = layout;
    constructs = new Instruction.Construct[function.idCount()];
    methods = new int[function.idCount()];
    cells = new int[function.idCount()];
    Arrays.fill(cells, -1);
    if (split(function.body(), LOCAL_BYTES, Integer.MAX_VALUE) > METHOD_BYTES) {
      split(function.body(), FRAME_BYTES, REGION_BYTES);
    }
    place(function.body(), 0, new HashSet<>());
  }

  /** What a part returns for a jump. A part that runs to its end returns 0. */
  static int code(Terminator.Jump jump) {
    return 2 * jump.target().id() + (jump instanceof Terminator.Exit ? 1 : 2);
  }

  List<Item> items(Region region) {
    return Objects.requireNonNull(items.get(region));
  }

  List<Part> parts() {
    return parts;
  }

  /** The register's cell in the frame, or -1 if it is a JVM local. */
  int cell(Register register) {
    return cells[register.id()];
  }

  /** The registers that take a jump's values, or null for a return. */
  @Nullable List<Register> receivers(Terminator.Jump jump) {
    Instruction.Construct target = constructs[jump.target().id()];
    if (target == null) {
      return null;
    }
    return jump instanceof Terminator.Repeat
        ? ((Instruction.Loop) target).parameters()
        : target.results();
  }

  /** Gives the bytes of the region that stay in the enclosing method. */
  private int split(Region region, int valueBytes, int limit) {
    List<Weighed> run = new ArrayList<>();
    for (Instruction instruction : region.instructions()) {
      int values =
          BulkCall.isNeededFor(instruction)
              ? 0
              : instruction.operands().size() + instruction.results().size();
      boolean simple = instruction instanceof Instruction.Compute;
      int bytes =
          simple
              ? INSTRUCTION_BYTES / 2 + values * valueBytes
              : 2 * INSTRUCTION_BYTES + values * (valueBytes + 10);
      if (instruction instanceof Instruction.Construct construct) {
        for (Region inner : construct.regions()) {
          bytes += split(inner, valueBytes, limit);
        }
      }
      run.add(new Weighed(new Inline(instruction), bytes));
    }
    while (total(run) > limit) {
      run = grouped(run);
    }
    items.put(region, run.stream().map(Weighed::item).toList());
    return total(run) + INSTRUCTION_BYTES + 2 * valueBytes * region.end().values().size();
  }

  private static List<Weighed> grouped(List<Weighed> run) {
    List<Weighed> groups = new ArrayList<>();
    List<Item> group = new ArrayList<>();
    int bytes = METHOD_BYTES;
    for (Weighed next : run) {
      if (bytes + next.bytes > METHOD_BYTES) {
        group = new ArrayList<>();
        groups.add(new Weighed(new Part(group, new LinkedHashSet<>()), CALL_BYTES));
        bytes = 0;
      }
      group.add(next.item);
      bytes += next.bytes;
    }
    return groups;
  }

  private static int total(List<Weighed> run) {
    int total = 0;
    for (Weighed item : run) {
      total += item.bytes;
    }
    return total;
  }

  private void place(Region region, int method, Set<Integer> escapes) {
    place(items(region), method, escapes);
    region.end().values().forEach(value -> use(value, method));
    if (region.end() instanceof Terminator.Jump jump && methods[jump.target().id()] != method) {
      escapes.add(code(jump));
      List<Register> receivers = receivers(jump);
      if (receivers != null) {
        receivers.forEach(receiver -> use(receiver, method));
      }
    }
  }

  private void place(List<Item> run, int method, Set<Integer> escapes) {
    for (Item item : run) {
      if (item instanceof Part part) {
        parts.add(part);
        place(part.items, parts.size(), part.escapes);
        part.escapes.stream()
            .filter(code -> methods[(code - 1) / 2] != method)
            .forEach(escapes::add);
        continue;
      }
      Instruction instruction = ((Inline) item).instruction;
      instruction.operands().forEach(operand -> use(operand, method));
      instruction.results().forEach(result -> methods[result.id()] = method);
      if (BulkCall.isNeededFor(instruction)) {
        instruction.operands().forEach(operand -> use(operand, NO_METHOD));
        instruction.results().forEach(result -> use(result, NO_METHOD));
      }
      if (instruction instanceof Instruction.Construct construct) {
        constructs[construct.label().id()] = construct;
        methods[construct.label().id()] = method;
        if (construct instanceof Instruction.Loop loop) {
          loop.parameters().forEach(parameter -> methods[parameter.id()] = method);
        }
        construct.regions().forEach(inner -> place(inner, method, escapes));
      }
    }
  }

  private void use(IrValue value, int method) {
    if (value instanceof Register register
        && methods[register.id()] != method
        && cell(register) < 0) {
      cells[register.id()] = layout.reserve(1);
    }
  }
}
