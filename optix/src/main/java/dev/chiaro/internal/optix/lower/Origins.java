package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.passes.analysis.Copies;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the few values that a scalar can have, if the host can know them before a launch. */
final class Origins {
  private final Copies copies;
  private final Map<IrValue, List<KnownScalar>> loaded = new HashMap<>();

  /** {@code answers} are the input roots that the host works out itself. */
  Origins(IrModule module, Set<Root> answers) {
    copies = new Copies(module);
    module.all(Instruction.Load.class).forEach(load -> note(load, answers));
  }

  private void note(Instruction.Load load, Set<Root> answers) {
    Address address = Address.of(load.pointer());
    Root root = (Root) address.base();
    if (root.space() == Space.UNIFORM || answers.contains(root)) {
      IntStream cells =
          address.exact()
              ? IntStream.of(address.cell())
              : IntStream.range(0, root.layout().cells());
      loaded.put(
          load.result(),
          cells.<KnownScalar>mapToObj(cell -> new KnownScalar.Cell(root, cell)).toList());
    }
  }

  /** What the value may be, or null if the host cannot know. */
  @Nullable List<KnownScalar> of(IrValue value) {
    Set<KnownScalar> found = new LinkedHashSet<>();
    for (IrValue origin : copies.originsOf(value)) {
      List<KnownScalar> known =
          origin instanceof Constant fixed
              ? List.of(new KnownScalar.Fixed(fixed))
              : loaded.get(origin);
      if (known == null) {
        return null;
      }
      found.addAll(known);
    }
    // Only memory that nothing writes has no origin, and then any value will do.
    return found.isEmpty()
        ? List.of(new KnownScalar.Fixed(Constant.zero(Type.scalarOf(value.type()))))
        : List.copyOf(found);
  }
}
