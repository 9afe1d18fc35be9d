package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.x86.allocate.MachineStep;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one function so far. A value in vector registers is an array of <em>parts</em>: one
 * for a scalar, and one for each eight lanes of a wide value. An operation is done for all parts
 * before the next begins, so the processor always has independent work.
 */
final class StepBuilder {
  static final int LANES_A_VECTOR = 8;

  final List<MachineStep> steps;
  final ConstantPool pool;

  /** How many parts a wide value has. */
  final int parts;

  private final Map<Long, Temp> constants;
  private int labels;

  StepBuilder(ConstantPool pool, int lanes) {
    this(new ArrayList<>(), pool, new HashMap<>(), lanes);
  }

  private StepBuilder(
      List<MachineStep> steps, ConstantPool pool, Map<Long, Temp> constants, int lanes) {
    this.steps = steps;
    this.pool = pool;
    this.constants = constants;
    parts = Math.ceilDiv(lanes, LANES_A_VECTOR);
  }

  /** Adds straight-line steps of another width to the same function. */
  StepBuilder withLanes(int lanes) {
    return new StepBuilder(steps, pool, constants, lanes);
  }

  /** Changes at each label. What was made while it was the same is sure to be at hand. */
  int stretch() {
    return labels;
  }

  @SuppressWarnings("EnumOrdinal") // Any number that tells the kinds apart will do.
  Temp constant(Temp.Kind kind, int bits) {
    long key = Integer.toUnsignedLong(bits) << 2 | kind.ordinal();
    Temp constant = constants.get(key);
    if (constant == null) {
      constant =
          kind == Temp.Kind.GENERAL
              ? Temp.constant(kind, bits, null, 0)
              : pool.repeated(kind, bits);
      constants.put(key, constant);
    }
    return constant;
  }

  /** A constant with the shape of another value. */
  Temp[] constant(Temp[] like, int bits) {
    return repeated(constant(like[0].kind, bits), like.length);
  }

  /** A wide value whose parts are all the same. */
  Temp[] wide(Temp part) {
    return repeated(part, parts);
  }

  /** The wide value whose lane {@code i} is {@code i * step}. */
  Temp[] series(int step) {
    Temp[] series = new Temp[parts];
    for (int part = 0; part < parts; part++) {
      Memory table = pool.series(part * LANES_A_VECTOR * step, step);
      series[part] = Temp.lying(Temp.Kind.VECTOR, table, Temp.Kind.VECTOR.bytes);
    }
    return series;
  }

  private static Temp[] repeated(Temp part, int count) {
    Temp[] all = new Temp[count];
    for (int i = 0; i < count; i++) {
      all[i] = part;
    }
    return all;
  }

  Temp compute(Opcode opcode, boolean wide, Temp.Kind kind, int immediate, Temp... sources) {
    Temp result = Temp.of(kind);
    steps.add(new MachineStep.Compute(opcode, wide, new Temp[] {result}, sources, immediate));
    return result;
  }

  Temp general(Opcode opcode, int immediate, Temp... sources) {
    return compute(opcode, false, Temp.Kind.GENERAL, immediate, sources);
  }

  Temp[] each(Opcode opcode, Temp[] a, Temp[] b) {
    return each(opcode, 0, a, b);
  }

  Temp[] each(Opcode opcode, Temp[] a, int constant) {
    return each(opcode, 0, a, constant(a, constant));
  }

  /** An instruction on each part of values that have one shape. */
  Temp[] each(Opcode opcode, int immediate, Temp[]... operands) {
    Temp.Kind kind = operands[0][0].kind;
    Temp[] results = new Temp[operands[0].length];
    for (int part = 0; part < results.length; part++) {
      Temp[] sources = new Temp[operands.length];
      for (int i = 0; i < sources.length; i++) {
        sources[i] = operands[i][part];
      }
      results[part] = compute(opcode, kind == Temp.Kind.VECTOR, kind, immediate, sources);
    }
    return results;
  }

  void compare(Opcode opcode, int immediate, Temp... sources) {
    boolean wide = sources[0].kind == Temp.Kind.VECTOR;
    steps.add(new MachineStep.Compute(opcode, wide, MachineStep.NONE, sources, immediate));
  }

  /** Sets the flags by {@code a - b}. */
  void compareInts(Temp a, Temp b) {
    if (b.isConstant) {
      compare(Opcode.CMP_WITH, b.bits, a);
    } else {
      compare(Opcode.CMP, 0, a, b);
    }
  }

  /** 1 if the flags that the last step set meet a condition, and else 0. */
  Temp flag(Condition condition) {
    Temp result = Temp.of(Temp.Kind.GENERAL);
    addOnFlags(new MachineStep.Flag(result, condition));
    return result;
  }

  /** Chooses between two words by the flags that the last step set. */
  Temp choose(Condition condition, Temp yes, Temp no) {
    Temp result = Temp.of(Temp.Kind.GENERAL);
    addOnFlags(
        new MachineStep.Compute(
            Opcode.CMOV, false, new Temp[] {result}, new Temp[] {no, yes}, condition.code));
    return result;
  }

  private void addOnFlags(MachineStep step) {
    steps.getLast().feed(step);
    steps.add(step);
  }

  Temp load(Temp.Kind kind, PendingAddress place) {
    Temp result = Temp.of(kind);
    steps.add(place.access(new Temp[] {result}, null));
    return result;
  }

  Temp[] loadWide(PendingAddress place) {
    Temp[] loaded = new Temp[parts];
    for (int part = 0; part < parts; part++) {
      loaded[part] = load(Temp.Kind.VECTOR, place.plus(part * Temp.Kind.VECTOR.bytes));
    }
    return loaded;
  }

  void store(PendingAddress place, Temp... value) {
    for (int part = 0; part < value.length; part++) {
      steps.add(place.plus(part * Temp.Kind.VECTOR.bytes).access(MachineStep.NONE, value[part]));
    }
  }

  /** The lanes of a vector, by way of a slot. If none is needed, neither is the vector. */
  Temp[] unpack(Temp vector, Memory slot, Temp.Kind kind) {
    Temp[] lanes = new Temp[LANES_A_VECTOR];
    MachineStep store = PendingAddress.at(slot).access(MachineStep.NONE, vector);
    steps.add(store);
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = load(kind, PendingAddress.at(slot).plus(Integer.BYTES * lane));
      store.feed(steps.getLast());
    }
    return lanes;
  }

  /** Each lane of a mask reads the word that lies its own number of bytes past a place. */
  Temp[] gather(PendingAddress place, Temp[] offsets, Temp[] mask) {
    Temp[] results = new Temp[parts];
    for (int part = 0; part < parts; part++) {
      results[part] = Temp.of(Temp.Kind.VECTOR);
      steps.add(place.indexed(offsets[part], 0).access(new Temp[] {results[part]}, mask[part]));
    }
    return results;
  }

  void jump(@Nullable Condition condition, MachineStep.Label target, Temp... arguments) {
    steps.add(new MachineStep.Jump(condition, target, arguments));
  }

  /** Goes on at a label. The step before it must be a sure jump or a return. */
  void bind(MachineStep.Label label) {
    steps.add(label);
    labels++;
  }

  /** Runs some steps unless the flags meet a condition. */
  void unless(Condition condition, Runnable body) {
    MachineStep.Label after = new MachineStep.Label(MachineStep.NONE, false);
    jump(condition, after);
    body.run();
    jump(null, after);
    bind(after);
  }
}
