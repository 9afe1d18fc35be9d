package dev.chiaro.internal.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a {@link Region}. Every memory access states its element type, so nothing needs to
 * ask a pointer what it points to.
 */
public sealed interface Instruction {
  List<Register> results();

  /** The values that the instruction itself reads, apart from those that its regions read. */
  List<IrValue> operands();

  /** An instruction with exactly one result. */
  sealed interface Single extends Instruction {
    Register result();

    @Override
    default List<Register> results() {
      return List.of(result());
    }
  }

  /** A read or write of memory. */
  sealed interface Access extends Instruction {
    Type element();

    IrValue pointer();
  }

  /** A write of memory. */
  sealed interface Write extends Access {
    IrValue value();

    @Override
    default List<Register> results() {
      return List.of();
    }
  }

  record Compute(Register result, Primitive primitive, List<IrValue> operands) implements Single {}

  /** The address of a member of the aggregate at {@code base}. The index must be in range. */
  record Gep(Register result, Type.Aggregate aggregate, IrValue base, IrValue index)
      implements Single {
    @Override
    public List<IrValue> operands() {
      return List.of(base, index);
    }
  }

  record Load(Register result, Type element, IrValue pointer) implements Single, Access {
    @Override
    public List<IrValue> operands() {
      return List.of(pointer);
    }
  }

  /** With a mask, only those lanes of a wide element change. */
  record Store(Type element, IrValue pointer, IrValue value, @Nullable IrValue mask)
      implements Write {
    @Override
    public List<IrValue> operands() {
      return mask == null ? List.of(pointer, value) : List.of(pointer, value, mask);
    }
  }

  /**
   * Each lane of the mask reads the element at its own index from the array at {@code pointer}: the
   * whole of a scalar element, or its own lane of a wide one. Other lanes are undefined.
   */
  record Gather(Register result, Type element, IrValue pointer, IrValue index, IrValue mask)
      implements Single, Access {
    @Override
    public List<IrValue> operands() {
      return List.of(pointer, index, mask);
    }
  }

  /** Each lane of the mask writes its own lane of the wide element at its own index. */
  record Scatter(Type element, IrValue pointer, IrValue index, IrValue value, IrValue mask)
      implements Write {
    @Override
    public List<IrValue> operands() {
      return List.of(pointer, index, value, mask);
    }
  }

  /** A call of a function of the module. There is no recursion. */
  record Call(List<Register> results, String callee, List<IrValue> operands)
      implements Instruction {}

  /**
   * A call of a host service. With a mask it is made for each of those lanes: arguments may then be
   * wide, and results are.
   */
  record Invoke(
      List<Register> results, Extern extern, List<IrValue> arguments, @Nullable IrValue mask)
      implements Instruction {
    @Override
    public List<IrValue> operands() {
      if (mask == null) {
        return arguments;
      }
      List<IrValue> operands = new ArrayList<>(arguments);
      operands.add(mask);
      return operands;
    }
  }

  /** Holds regions. Its results are the values of whichever exit to its label is taken. */
  sealed interface Construct extends Instruction {
    Label label();

    List<Region> regions();
  }

  record If(List<Register> results, Label label, IrValue condition, Region then, Region otherwise)
      implements Construct {
    @Override
    public List<IrValue> operands() {
      return List.of(condition);
    }

    @Override
    public List<Region> regions() {
      return List.of(then, otherwise);
    }
  }

  /** A construct with one region. */
  sealed interface Enclosure extends Construct {
    Region body();

    @Override
    default List<Region> regions() {
      return List.of(body());
    }
  }

  record Block(List<Register> results, Label label, Region body) implements Enclosure {
    @Override
    public List<IrValue> operands() {
      return List.of();
    }
  }

  /** The parameters start as the operands, and take the values of each repeat. */
  record Loop(
      List<Register> results,
      Label label,
      List<Register> parameters,
      List<IrValue> operands,
      Region body)
      implements Enclosure {}

  /**
   * Runs its body unless the mask is empty. Inside, only the mask's lanes matter: in the others,
   * wide results and the targets of unmasked wide stores are undefined, and masks are empty.
   */
  record Where(Label label, IrValue mask, Region body) implements Enclosure {
    @Override
    public List<Register> results() {
      return List.of();
    }

    @Override
    public List<IrValue> operands() {
      return List.of(mask);
    }
  }
}
