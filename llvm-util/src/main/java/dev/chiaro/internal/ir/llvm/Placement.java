package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where each root lives. Nothing but tables is static, so any number of threads can shade. Local
 * roots take a bounded share of the stack, and the largest go to the host's scratch struct.
 */
final class Placement {
  /** A member of one of the host's structs. */
  record Member(HiddenParameter struct, int index) {}

  /** Holds the arguments and then the results of a service's call, 64 bits each. */
  static final Member SERVICE_VALUES = new Member(HiddenParameter.SCRATCH, 0);

  private static final int STACK_BYTES = 64 << 10;

  private final Map<HiddenParameter, List<Type>> structs = new EnumMap<>(HiddenParameter.class);
  private final Map<Root, Member> members = new HashMap<>();

  Placement(IrModule module, Linkage linkage) {
    HiddenParameter.STRUCTS.forEach(struct -> structs.put(struct, new ArrayList<>()));
    int values = Math.max(1, 2 * Extern.widest(module.externs()));
    fields(HiddenParameter.SCRATCH).add(new Type.Array(Scalar.STRING, values));
    for (Root root : linkage.members()) {
      add(
          root,
          switch (root.space()) {
            case UNIFORM -> HiddenParameter.UNIFORMS;
            case INPUT -> HiddenParameter.INPUTS;
            case OUTPUT -> HiddenParameter.OUTPUTS;
            default -> throw new IllegalArgumentException(root.name() + " is not the host's");
          });
    }
    Set<IrValue> passed = passedToCalls(module);
    List<Root> roots = new ArrayList<>(module.roots());
    roots.sort(Comparator.comparingLong(root -> LlvmTypes.bytes(root.layout())));
    long stack = 0;
    for (Root root : roots) {
      if (root.space().isInterface()) {
        Member member = members.get(root);
        if (member == null || !layout(member).equals(root.layout())) {
          throw new IllegalArgumentException("no member has the layout of " + root.name());
        }
      } else if (root.space() == Space.GROUP) {
        add(root, HiddenParameter.SCRATCH);
      } else if (root.space() == Space.LOCAL && !passed.contains(root)) {
        stack += LlvmTypes.bytes(root.layout());
        if (stack > STACK_BYTES) {
          add(root, HiddenParameter.SCRATCH);
        }
      }
    }
  }

  /** These stay on the stack, as a pointer parameter has that address space. */
  private static Set<IrValue> passedToCalls(IrModule module) {
    Set<IrValue> passed = new HashSet<>();
    for (Instruction.Call call : module.all(Instruction.Call.class)) {
      call.operands().stream()
          .filter(operand -> operand.type() instanceof Type.Pointer)
          .forEach(pointer -> passed.add(Address.of(pointer).base()));
    }
    return passed;
  }

  private void add(Root root, HiddenParameter struct) {
    members.put(root, new Member(struct, fields(struct).size()));
    fields(struct).add(root.layout());
  }

  private List<Type> fields(HiddenParameter struct) {
    return Objects.requireNonNull(structs.get(struct));
  }

  /** The root's member, or null for a table or a root on the stack. */
  @Nullable Member member(Root root) {
    return members.get(root);
  }

  Type layout(Member member) {
    return fields(member.struct()).get(member.index());
  }

  Type.Struct layout(HiddenParameter struct) {
    return new Type.Struct(fields(struct));
  }
}
