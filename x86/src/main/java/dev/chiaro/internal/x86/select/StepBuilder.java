package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.x86.allocate.MachineStep;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.InstructionSet;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Size;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one function so far. A value in vector registers is an array of <em>parts</em>: one
 * for a scalar, and one for each eight or sixteen lanes of a wide value. An operation is done for
 * all parts before the next begins, so the processor always has independent work.
 */
final class StepBuilder {
  final List<MachineStep> steps;
  final ConstantPool pool;

  /** Whether the instructions of AVX-512 may be used, on vectors of any length. */
  final boolean hasAvx512;

  /** The kind of a wide number's parts. */
  final Temp.Kind vector;

  final int lanesAVector;

  /** How many parts a wide value has. */
  final int parts;

  private final Map<Long, Temp> constants;
  private int labels;

  StepBuilder(ConstantPool pool, Workspace workspace) {
    steps = new ArrayList<>();
    this.pool = pool;
    constants = new HashMap<>();
    hasAvx512 = workspace.instructions == InstructionSet.AVX512;
    vector = workspace.vector();
    lanesAVector = vector.bytes / Integer.BYTES;
    parts = Math.ceilDiv(workspace.lanes, lanesAVector);
  }

  /** Adds straight-line steps on vectors of eight lanes to another builder's function. */
  StepBuilder(StepBuilder outer, int lanes) {
    steps = outer.steps;
    pool = outer.pool;
    constants = outer.constants;
    hasAvx512 = outer.hasAvx512;
    vector = Temp.Kind.YMM;
    lanesAVector = vector.bytes / Integer.BYTES;
    parts = Math.ceilDiv(lanes, lanesAVector);
  }

  /** The kind of register in which a type passes through jumps and calls. */
  Temp.Kind kindOf(Type type) {
    if (type instanceof Type.Scalar) {
      return type == Type.Scalar.FLOAT ? Temp.Kind.LANE : Temp.Kind.GENERAL;
    }
    boolean isNumber = type instanceof Type.Wide wide && wide.element() != Type.Scalar.BOOL;
    return isNumber ? vector : boolOf(vector);
  }

  /** The kind that a comparison of two vectors gives. */
  static Temp.Kind boolOf(Temp.Kind vector) {
    return vector == Temp.Kind.ZMM ? Temp.Kind.MASK : vector;
  }

  /** Changes at each label. What was made while it was the same is sure to be at hand. */
  int stretch() {
    return labels;
  }

  @SuppressWarnings("EnumOrdinal") // Any number that tells the kinds apart will do.
  Temp constant(Temp.Kind kind, int bits) {
    long key = Integer.toUnsignedLong(bits) << 3 | kind.ordinal();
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

  /** A part whose lanes hold some words, over and over. */
  Temp table(int... words) {
    int[] lanes = new int[lanesAVector];
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = words[lane % words.length];
    }
    return Temp.lying(vector, pool.table(lanes), vector.bytes);
  }

  /** The wide value whose lane {@code i} is {@code i * step}. */
  Temp[] series(int step) {
    Temp[] series = new Temp[parts];
    for (int part = 0; part < parts; part++) {
      Memory table = pool.series(part * lanesAVector * step, step, lanesAVector);
      series[part] = Temp.lying(vector, table, vector.bytes);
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

  Temp compute(Opcode opcode, Size size, Temp.Kind kind, int immediate, Temp... sources) {
    Temp result = Temp.of(kind);
    steps.add(new MachineStep.Compute(opcode, size, new Temp[] {result}, sources, immediate));
    return result;
  }

  Temp general(Opcode opcode, int immediate, Temp... sources) {
    return compute(opcode, Size.DWORD, Temp.Kind.GENERAL, immediate, sources);
  }

  Temp[] each(Opcode opcode, Temp[] a, Temp[] b) {
    return each(opcode, 0, a, b);
  }

  Temp[] each(Opcode opcode, Temp[] a, int constant) {
    return each(opcode, 0, a, constant(a, constant));
  }

  /** An instruction on each part of some values, whose result has the shape of the first. */
  Temp[] each(Opcode opcode, int immediate, Temp[]... operands) {
    Temp.Kind kind = operands[0][0].kind;
    return each(opcode, kind.size, kind, immediate, operands);
  }

  Temp[] each(Opcode opcode, Size size, Temp.Kind kind, int immediate, Temp[]... operands) {
    Temp[] results = new Temp[operands[0].length];
    for (int part = 0; part < results.length; part++) {
      Temp[] sources = new Temp[operands.length];
      for (int i = 0; i < sources.length; i++) {
        sources[i] = operands[i][part];
      }
      results[part] = compute(opcode, size, kind, immediate, sources);
    }
    return results;
  }

  void compare(Opcode opcode, int immediate, Temp... sources) {
    Size size = sources[0].kind.size;
    steps.add(new MachineStep.Compute(opcode, size, MachineStep.NONE, sources, immediate));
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
            Opcode.CMOV, Size.DWORD, new Temp[] {result}, new Temp[] {no, yes}, condition.code));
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
      loaded[part] = load(vector, place.plus(part * vector.bytes));
    }
    return loaded;
  }

  void store(PendingAddress place, Temp... value) {
    for (int part = 0; part < value.length; part++) {
      steps.add(place.plus(part * vector.bytes).access(MachineStep.NONE, value[part]));
    }
  }

  /** The lanes of a vector, by way of a slot. If none is needed, neither is the vector. */
  Temp[] unpack(Temp whole, Memory slot, Temp.Kind kind) {
    Temp[] lanes = new Temp[lanesAVector];
    MachineStep store = PendingAddress.at(slot).access(MachineStep.NONE, whole);
    steps.add(store);
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = load(kind, PendingAddress.at(slot).plus(Integer.BYTES * lane));
      store.feed(steps.getLast());
    }
    return lanes;
  }

  /** Each lane of a mask reads the word that lies {@code index << shift} bytes past a place. */
  Temp[] gather(PendingAddress place, Temp[] index, int shift, Temp[] mask) {
    Temp[] results = new Temp[parts];
    for (int part = 0; part < parts; part++) {
      results[part] = Temp.of(vector);
      steps.add(place.indexed(index[part], shift).access(new Temp[] {results[part]}, mask[part]));
    }
    return results;
  }

  /**
   * Every lane writes its word in the same way, one after the other.
   *
   * @param staged room for two vectors
   */
  void scatter(PendingAddress place, Temp[] index, int shift, Temp[] words, PendingAddress staged) {
    for (int part = 0; part < parts; part++) {
      store(staged, index[part], words[part]);
      for (int at = 0; at < vector.bytes; at += Integer.BYTES) {
        Temp target = load(Temp.Kind.GENERAL, staged.plus(at));
        store(
            place.indexed(target, shift), load(Temp.Kind.GENERAL, staged.plus(vector.bytes + at)));
      }
    }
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
