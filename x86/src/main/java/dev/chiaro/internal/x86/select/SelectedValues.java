package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.x86.allocate.MachineStep;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The temps of each IR value. A scalar is made in whichever kind of register suits its operation,
 * and is copied to the other kind where a use needs that. A bool is 0 or 1 in a general register,
 * and 0 or -1 in a vector.
 */
final class SelectedValues {
  /** The other forms that a value can be given. */
  enum Form {
    GENERAL,
    LANE,
    SPLAT,
    TABLE_INDEX
  }

  private record Copy(int stretch, List<Temp> parts) {}

  private final StepBuilder code;
  private final Temp[][] temps;
  private final Map<Integer, Copy> copies = new HashMap<>();

  /** Whether the function's scalars stand for wide values, as in {@link PackedCalls}. */
  private final boolean isPacked;

  SelectedValues(StepBuilder code, Function function, boolean isPacked) {
    this.code = code;
    this.isPacked = isPacked;
    temps = new Temp[function.idCount()][];
  }

  void define(Register register, Temp... parts) {
    temps[register.id()] = parts;
  }

  /** The value as it was made. */
  Temp[] of(IrValue value) {
    if (value instanceof Constant constant) {
      return new Temp[] {code.constant(code.kindOf(constant.type()), constant.bits())};
    }
    Temp[] made = temps[((Register) value).id()];
    return made != null ? made : new Temp[] {general(value)};
  }

  /** Whether it is a scalar that was made in a vector register. */
  boolean isInLane(IrValue value) {
    Temp[] made = value instanceof Register register ? temps[register.id()] : null;
    return made != null && made[0].kind == Temp.Kind.LANE;
  }

  /** The values in their usual kinds, part after part. */
  Temp[] usual(List<? extends IrValue> values) {
    List<Temp> all = new ArrayList<>();
    for (IrValue value : values) {
      if (code.kindOf(value.type()) == Temp.Kind.GENERAL) {
        all.add(general(value));
      } else {
        Collections.addAll(all, vector(value));
      }
    }
    return all.toArray(MachineStep.NONE);
  }

  /** New temps for values of these types, part after part. */
  Temp[] fresh(List<Type> types) {
    List<Temp> all = new ArrayList<>();
    for (Type type : types) {
      for (int part = partsOf(type); part > 0; part--) {
        all.add(Temp.of(code.kindOf(type)));
      }
    }
    return all.toArray(MachineStep.NONE);
  }

  /** Shares out temps that are listed part after part. */
  void defineAll(List<Register> registers, Temp[] all) {
    int next = 0;
    for (Register register : registers) {
      int end = next + partsOf(register.type());
      define(register, Arrays.copyOfRange(all, next, end));
      next = end;
    }
  }

  private int partsOf(Type type) {
    return type instanceof Type.Scalar ? 1 : code.parts;
  }

  Temp general(IrValue value) {
    if (value instanceof Constant constant) {
      return code.constant(Temp.Kind.GENERAL, constant.bits());
    }
    Register register = (Register) value;
    Temp[] made = temps[register.id()];
    if (made != null && made[0].kind == Temp.Kind.GENERAL) {
      return made[0];
    }
    Temp[] known = copy(register, Form.GENERAL);
    if (known != null) {
      return known[0];
    }
    Temp result;
    if (made == null) {
      // A comparison is left until it is needed, since a branch needs only its flags.
      result = code.flag(new Conditions(code, this).test(register));
    } else {
      result = code.general(Opcode.VMOVD_OUT, 0, made[0]);
      result = value.type() == Type.Scalar.BOOL ? code.general(Opcode.NEG, 0, result) : result;
    }
    return keep(register, Form.GENERAL, result)[0];
  }

  /** A wide value, or a scalar in the lowest lane. */
  Temp[] vector(IrValue value) {
    if (value instanceof Constant constant) {
      return isPacked
          ? wide(constant)
          : new Temp[] {code.constant(Temp.Kind.LANE, laneBits(constant))};
    }
    Register register = (Register) value;
    Temp[] made = temps[register.id()];
    if (made != null && made[0].kind != Temp.Kind.GENERAL) {
      return made;
    }
    Temp[] known = copy(register, Form.LANE);
    if (known != null) {
      return known;
    }
    Temp word = general(value);
    word = value.type() == Type.Scalar.BOOL ? code.general(Opcode.NEG, 0, word) : word;
    return keep(register, Form.LANE, code.compute(Opcode.VMOVD, Size.XMM, Temp.Kind.LANE, 0, word));
  }

  /** A wide value, or a scalar in every lane. */
  Temp[] wide(IrValue value) {
    if (value instanceof Constant constant) {
      return code.wide(code.constant(wideKind(constant), laneBits(constant)));
    }
    if (!(value.type() instanceof Type.Scalar)) {
      return vector(value);
    }
    Temp[] known = copy((Register) value, Form.SPLAT);
    if (known != null) {
      return known;
    }
    if (wideKind(value) != Temp.Kind.MASK) {
      return keep((Register) value, Form.SPLAT, splat(vector(value)[0]));
    }
    Temp bits = code.general(Opcode.NEG, 0, general(value));
    Temp mask = code.compute(Opcode.KMOVW_FROM_GENERAL, Size.DWORD, Temp.Kind.MASK, 0, bits);
    return keep((Register) value, Form.SPLAT, code.wide(mask));
  }

  private Temp.Kind wideKind(IrValue scalar) {
    return scalar.type() == Type.Scalar.BOOL ? StepBuilder.boolOf(code.vector) : code.vector;
  }

  /** A value in its usual kind, but for a wide bool, which is as it lies in memory. */
  Temp[] stored(IrValue value) {
    return new Bools(code).toWords(usual(List.of(value)));
  }

  /** The same in every lane. */
  Temp[] storedWide(IrValue value) {
    return new Bools(code).toWords(wide(value));
  }

  /** Defines a register by what was read from memory. */
  void defineLoaded(Register register, Temp... words) {
    boolean isMask = code.kindOf(register.type()) == Temp.Kind.MASK;
    define(register, isMask ? new Bools(code).fromWords(words) : words);
  }

  /** Defines a scalar or a wide register by what lies at a place. */
  void load(Register register, PendingAddress place) {
    if (register.type() instanceof Type.Scalar) {
      define(register, code.load(code.kindOf(register.type()), place));
    } else {
      defineLoaded(register, code.loadWide(place));
    }
  }

  Temp[] splat(Temp word) {
    Temp lane =
        word.kind == Temp.Kind.GENERAL
            ? code.compute(Opcode.VMOVD, Size.XMM, Temp.Kind.LANE, 0, word)
            : word;
    return code.wide(code.compute(Opcode.VBROADCASTSS, code.vector.size, code.vector, 0, lane));
  }

  static int laneBits(Constant constant) {
    return constant.type() == Type.Scalar.BOOL ? -constant.bits() : constant.bits();
  }

  /** A form of a value that was made since the last label, or null. */
  Temp @Nullable [] copy(Register register, Form form) {
    Copy copy = copies.get(key(register, form));
    return copy != null && copy.stretch == code.stretch()
        ? copy.parts.toArray(MachineStep.NONE)
        : null;
  }

  Temp[] keep(Register register, Form form, Temp... parts) {
    copies.put(key(register, form), new Copy(code.stretch(), Arrays.asList(parts)));
    return parts;
  }

  @SuppressWarnings("EnumOrdinal") // Any number that tells the forms apart will do.
  private static int key(Register register, Form form) {
    return 4 * register.id() + form.ordinal();
  }
}
