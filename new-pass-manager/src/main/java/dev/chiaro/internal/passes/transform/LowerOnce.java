package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.passes.analysis.CallSites;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Removes {@code once} functions, the lazy layers, in one walk in execution order. A call is
 * dropped if the layer has surely run. The layer is inlined if this is its only call, or if the
 * call is always reached and is the first. Otherwise a flag guards a plain call.
 */
public final class LowerOnce implements Pass.OfModule {
  @Override
  public boolean isRequired() {
    return true;
  }

  @Override
  public void run(PassContext context) {
    IrModule module = context.module();
    List<String> layers =
        module.functions().stream()
            .filter(f -> f.kind() == Function.Kind.ONCE)
            .map(Function::name)
            .toList();
    if (layers.isEmpty()) {
      return;
    }
    Lowering lowering = new Lowering(context);
    Function entry = lowering.rewrite(module.entry(), 0, 0);
    Set<String> callers = lowering.sites.callersOf(layers);
    for (Function function : module.functions()) {
      if (function.kind() == Function.Kind.PLAIN && callers.contains(function.name())) {
        lowering.ranAlways.clear();
        lowering.finished.add(lowering.rewrite(function, 1, 1));
      }
    }
    layers.forEach(module::remove);
    lowering.finished.forEach(module::put);
    List<Instruction> body = new ArrayList<>();
    for (Root flag : lowering.flags.values()) {
      body.add(new Instruction.Store(Type.Scalar.BOOL, flag, Constant.FALSE, null));
    }
    body.addAll(entry.body().instructions());
    module.put(
        entry.withBody(Function.Kind.ENTRY, new Region(List.copyOf(body), entry.body().end())));
  }

  private static final class Lowering {
    final PassContext context;
    final CallSites sites;
    final Set<String> ranAlways = new HashSet<>();
    final Map<String, Root> flags = new LinkedHashMap<>();
    final Set<String> outlined = new HashSet<>();
    final List<Function> finished = new ArrayList<>();

    Lowering(PassContext context) {
      this.context = context;
      this.sites = context.get(CallSites.ANALYSIS);
    }

    Function rewrite(Function function, int conditions, int loops) {
      return new Walk(function, context.newBuilder(), this, new Position(conditions, loops))
          .rewrite();
    }

    Root flag(Function layer) {
      return flags.computeIfAbsent(
          layer.name(),
          name -> context.module().root(name + "$ran", Space.GROUP, Type.Scalar.BOOL));
    }
  }

  /** Where the walk stands in the function being built, across the layers inlined into it. */
  private static final class Position {
    /** How many enclosing branches, and exits taken earlier, could keep a point from here. */
    int conditions;

    int loops;
    final ScopedMap<String, Boolean> ranHere = new ScopedMap<>();

    Position(int conditions, int loops) {
      this.conditions = conditions;
      this.loops = loops;
    }
  }

  private static final class Walk extends Rewriter {
    private final Lowering lowering;
    private final Position position;
    private final BitSet jumpedTo = new BitSet();

    Walk(Function function, LlvmUtil out, Lowering lowering, Position position) {
      super(function, out);
      this.lowering = lowering;
      this.position = position;
    }

    @Override
    protected void body() {
      super.body();
      close(source.label());
    }

    @Override
    protected void region(Region region) {
      int mark = position.ranHere.mark();
      super.region(region);
      position.ranHere.removeSince(mark);
    }

    @Override
    protected void instruction(Instruction instruction) {
      if (instruction instanceof Instruction.Construct construct) {
        int conditions = construct instanceof Instruction.Block ? 0 : 1;
        int loops = construct instanceof Instruction.Loop ? 1 : 0;
        position.conditions += conditions;
        position.loops += loops;
        super.instruction(construct);
        position.conditions -= conditions;
        position.loops -= loops;
        close(construct.label());
      } else if (instruction instanceof Instruction.Call call
          && out.module().function(call.callee()).kind() == Function.Kind.ONCE) {
        call(out.module().function(call.callee()));
      } else {
        super.instruction(instruction);
      }
    }

    @Override
    protected void end(Terminator terminator) {
      if (terminator instanceof Terminator.Jump jump && !jumpedTo.get(jump.target().id())) {
        jumpedTo.set(jump.target().id());
        position.conditions++;
      }
      super.end(terminator);
    }

    private void close(Label label) {
      position.conditions -= jumpedTo.get(label.id()) ? 1 : 0;
    }

    private void call(Function layer) {
      String name = layer.name();
      if (lowering.ranAlways.contains(name) || position.ranHere.get(name) != null) {
        return;
      }
      List<CallSites.Site> sites = lowering.sites.of(layer);
      boolean always = position.conditions == 0;
      boolean first = always && !lowering.flags.containsKey(name) && hasNoPlainCaller(sites);
      if (first || (sites.size() == 1 && position.loops == 0)) {
        inline(layer);
      } else {
        guard(
            layer,
            () -> {
              if (sites.size() == 1) {
                // Under the flag the body runs once, however the code around it loops.
                int loops = position.loops;
                position.loops = 0;
                inline(layer);
                position.loops = loops;
              } else {
                outline(layer);
              }
            });
      }
      if (always && hasNoPlainCaller(sites)) {
        lowering.ranAlways.add(name);
      } else {
        position.ranHere.put(name, true);
      }
    }

    /** A plain function is rewritten apart from the walk, so its calls must find the flag set. */
    private static boolean hasNoPlainCaller(List<CallSites.Site> sites) {
      for (CallSites.Site site : sites) {
        if (site.caller().kind() == Function.Kind.PLAIN) {
          return false;
        }
      }
      return true;
    }

    private void guard(Function layer, Runnable run) {
      TypedPointer flag = TypedPointer.to(lowering.flag(layer));
      position.conditions++;
      out.opIf(
          out.opLoad(flag),
          () -> {},
          () -> {
            out.opStore(flag, Constant.TRUE);
            run.run();
          });
      position.conditions--;
    }

    private void inline(Function layer) {
      new Walk(layer, out, lowering, position).inline(List.of());
    }

    private void outline(Function layer) {
      if (lowering.outlined.add(layer.name())) {
        Function lowered = lowering.rewrite(layer, 1, 0);
        lowering.finished.add(lowered.withBody(Function.Kind.PLAIN, lowered.body()));
      }
      out.opCall(layer, List.of());
    }
  }
}
