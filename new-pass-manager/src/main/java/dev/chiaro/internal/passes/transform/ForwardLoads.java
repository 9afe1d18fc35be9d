package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces a load by the value last stored at, or loaded from, the same place. */
public final class ForwardLoads implements Pass.OfFunction {
  @Override
  public Function run(Function function, PassContext context) {
    Effects effects = context.get(Effects.ANALYSIS);
    for (Instruction.Load load : function.all(Instruction.Load.class)) {
      if (effects.of(load) == Effects.Level.READS) {
        return new Forwarding(function, context).rewrite();
      }
    }
    return function;
  }

  /** What a place held at a time. Time counts accesses in program order. */
  private record Content(IrValue value, int time) {}

  /** A constant address, or for any other the pointer that computes it. */
  private record Place(Address address, @Nullable IrValue pointer) {
    static Place of(IrValue pointer) {
      Address address = Address.of(pointer);
      return new Place(address, address.exact() ? null : pointer);
    }
  }

  private static final class Forwarding extends Rewriter {
    private final Effects effects;
    private final ScopedMap<Place, Content> contents = new ScopedMap<>();

    /** For each base, when it was last written at an unknown place, and when at all. */
    private final Map<IrValue, Integer> clobbered = new HashMap<>();

    private final Map<IrValue, Integer> written = new HashMap<>();
    private int lastCall;
    private int time;

    Forwarding(Function function, PassContext context) {
      super(function, context.newBuilder());
      effects = context.get(Effects.ANALYSIS);
    }

    @Override
    protected void instruction(Instruction instruction) {
      if (instruction instanceof Instruction.Load load) {
        Place place = Place.of(load.pointer());
        Content content = contents.get(place);
        if (content != null && content.time > lastChange(place)) {
          bind(load.result(), content.value);
        } else {
          super.instruction(load);
          contents.put(place, new Content(map(load.result()), ++time));
        }
        return;
      }
      if (instruction instanceof Instruction.Loop loop) {
        loop.body().forEachInstruction(this::clobber);
      }
      super.instruction(instruction);
      if (instruction instanceof Instruction.Store store && store.mask() == null) {
        Place place = Place.of(store.pointer());
        if (place.address.exact()) {
          written.put(place.address.base(), ++time);
        } else {
          clobber(store);
        }
        contents.put(place, new Content(map(store.value()), ++time));
      } else {
        clobber(instruction);
      }
    }

    private void clobber(Instruction instruction) {
      if (instruction instanceof Instruction.Write write) {
        clobberBase(write.pointer());
      } else if (instruction instanceof Instruction.Call call
          && effects.of(call) == Effects.Level.WRITES) {
        lastCall = ++time;
        call.operands().forEach(this::clobberBase);
      }
    }

    private void clobberBase(IrValue pointer) {
      IrValue base = Address.of(pointer).base();
      clobbered.put(base, ++time);
      written.put(base, time);
    }

    private int lastChange(Place place) {
      Address address = place.address;
      int change = (address.exact() ? clobbered : written).getOrDefault(address.base(), 0);
      return address.space() == Space.LOCAL ? change : Math.max(change, lastCall);
    }

    @Override
    protected void enter(Instruction.Construct construct, Label label, Region region) {
      int mark = contents.mark();
      super.enter(construct, label, region);
      contents.removeSince(mark);
    }
  }
}
