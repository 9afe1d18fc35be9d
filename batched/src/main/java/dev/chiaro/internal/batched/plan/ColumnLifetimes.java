package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How long each wide value and temporary root of a function needs its column. Instructions and
 * terminators are numbered in program order; what lives into a loop lives to its end.
 *
 * <p>Some values need no column. A mask is its wide bool, a splat that only kernels use is its
 * scalar, and a load is the column of its root as long as nothing stores there.
 */
final class ColumnLifetimes {
  /** A stretch of positions. Its end is known only once the walk has passed it. */
  private static final class Span {
    final int start;
    int end = Integer.MAX_VALUE;

    Span(int start) {
      this.start = start;
    }
  }

  /** The life of a register or temporary root. */
  private static final class Life {
    int start;
    int last;

    /** The outermost loop that it must last through, if any. */
    @Nullable Span loop;

    /** For a root: the region of the whole store that begins its life, if one does. */
    @Nullable Span scope;

    int end() {
      return loop == null ? last : Math.max(last, loop.end);
    }
  }

  private final Life[] registers;
  private final Map<Root, Life> roots = new LinkedHashMap<>();
  private final Map<Root, List<Integer>> stores = new HashMap<>();
  private final Map<Root, Span> firstLoops = new HashMap<>();
  private final Map<Integer, List<Root>> startingAtLoop = new HashMap<>();
  private final List<Instruction.Load> loads = new ArrayList<>();
  private final Address[] aliases;
  private final BitSet columnSplats = new BitSet();
  private final List<Span> loops = new ArrayList<>();
  private int position;

  ColumnLifetimes(Function function) {
    registers = new Life[function.idCount()];
    aliases = new Address[function.idCount()];
    function.parameters().forEach(parameter -> define(parameter.register()));
    walk(function.body());
    loads.forEach(this::alias);
    firstLoops.forEach(
        (root, loop) -> {
          if (life(root).scope == null) {
            startingAtLoop.computeIfAbsent(loop.start, _ -> new ArrayList<>()).add(root);
          }
        });
  }

  /** The value whose lanes these are. */
  static IrValue source(IrValue value) {
    IrValue source = value;
    while (source instanceof Register register
        && register.definition() instanceof Instruction.Compute compute
        && (compute.primitive() == Primitive.TOMASK || compute.primitive() == Primitive.FROMMASK)) {
      source = compute.operands().getFirst();
    }
    return source;
  }

  static boolean isWide(IrValue value) {
    return value.type() instanceof Type.Wide || value.type() instanceof Type.Mask;
  }

  /** The position of the last instruction that needs a register or temporary root. */
  int end(IrValue value) {
    return life(value).end();
  }

  /** The first position at which a temporary root may hold a value. */
  int start(Root root) {
    return life(root).start;
  }

  /** Whether a wide value is in a column by this position. */
  boolean hasColumnBefore(IrValue value, int at) {
    Register register = (Register) source(value);
    return life(register).start < at
        && !(register.definition() instanceof Instruction.Compute compute
            && compute.primitive() == Primitive.SPLAT
            && !needsColumn(compute));
  }

  /** The place whose column a loaded value is, or null if it has one of its own. */
  @Nullable Address alias(Register register) {
    return aliases[register.id()];
  }

  boolean needsColumn(Instruction.Compute splat) {
    return columnSplats.get(splat.result().id());
  }

  /** The roots that may carry a value from turn to turn of the loop at this position. */
  List<Root> startingAt(int loop) {
    return startingAtLoop.getOrDefault(loop, List.of());
  }

  private void walk(Region region) {
    Span scope = new Span(position);
    for (Instruction instruction : region.instructions()) {
      position++;
      boolean inKernel =
          instruction instanceof Instruction.Compute || instruction instanceof Instruction.Store;
      for (IrValue operand : instruction.operands()) {
        use(operand, inKernel);
      }
      if (instruction instanceof Instruction.Access access) {
        access(access, scope);
      } else if (instruction instanceof Instruction.Construct construct) {
        boolean repeats = construct instanceof Instruction.Loop;
        if (repeats) {
          loops.add(new Span(position));
        }
        construct.regions().forEach(this::walk);
        if (repeats) {
          loops.removeLast().end = position;
        }
      }
      instruction.results().forEach(this::define);
    }
    position++;
    region.end().values().forEach(value -> use(value, true));
    scope.end = position;
  }

  private void define(Register register) {
    if (isWide(register)) {
      Life life = new Life();
      life.start = position;
      life.last = position;
      registers[register.id()] = life;
    }
  }

  private void use(IrValue value, boolean inKernel) {
    if (isWide(value)) {
      Register register = (Register) source(value);
      extend(life(register));
      if (!inKernel) {
        columnSplats.set(register.id());
      }
    }
  }

  private void extend(Life life) {
    life.last = position;
    for (Span loop : loops) {
      if (loop.start > life.start) {
        life.loop = loop;
        return;
      }
    }
  }

  private void access(Instruction.Access access, Span region) {
    if (access instanceof Instruction.Load load && isWide(load.result())) {
      loads.add(load);
    }
    if (!(access.pointer() instanceof Root root && Slots.isTemporary(root))) {
      return;
    }
    Life life = roots.get(root);
    if (life == null) {
      life = new Life();
      life.start = position;
      life.scope =
          access instanceof Instruction.Store store && store.mask() == null ? region : null;
      roots.put(root, life);
      if (!loops.isEmpty()) {
        firstLoops.put(root, loops.getFirst());
      }
    }
    if (life.scope == null || life.scope.end < position) {
      // Some access is not sure to follow a store, so it may read what an earlier turn of a loop
      // left.
      life.scope = null;
      life.start = 0;
    }
    extend(life);
    if (access instanceof Instruction.Store) {
      stores.computeIfAbsent(root, _ -> new ArrayList<>()).add(position);
    }
  }

  private void alias(Instruction.Load load) {
    Address address = Address.of(load.pointer());
    Life life = life(load.result());
    if (address.exact() && address.space().isReadOnly()) {
      aliases[load.result().id()] = address;
    } else if (load.pointer() instanceof Root root && Slots.isTemporary(root)) {
      List<Integer> all = stores.getOrDefault(root, List.of());
      int next = -Collections.binarySearch(all, life.start) - 1;
      if (next == all.size() || all.get(next) >= life.end()) {
        aliases[load.result().id()] = address;
        life(root).last = Math.max(life(root).last, life.end());
      }
    }
  }

  private Life life(IrValue value) {
    return value instanceof Register register
        ? registers[register.id()]
        : Objects.requireNonNull(roots.get(value));
  }
}
