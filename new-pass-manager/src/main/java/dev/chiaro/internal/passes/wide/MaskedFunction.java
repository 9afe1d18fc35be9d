package dev.chiaro.internal.passes.wide;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.ir.build.Variable;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The control-flow half of widening. A jump that is not divergent stays a jump. A divergent one
 * stores its values for its own lanes and falls through, and the code up to its target runs on for
 * the lanes that remain. Code is put in a {@code where} if it must not run with no lanes, or if it
 * is long enough to be worth skipping.
 */
final class MaskedFunction extends LaneCode {
  /** About what the test of a mask and the break in a kernel cost, in instructions. */
  private static final int WORTH_SKIPPING = 16;

  /**
   * Where the lanes that jump to a label leave their wide values.
   *
   * @param homes one for each varying value, by position
   * @param arrived the wide bool in which they sign in, if the code after needs to know who came
   */
  private record Landing(Map<Integer, LaneMerge> homes, @Nullable LaneMerge arrived) {
    void carryIn(Collection<Variable> carried) {
      for (LaneMerge home : homes.values()) {
        home.carryIn(carried);
      }
      if (arrived != null) {
        arrived.carryIn(carried);
      }
    }
  }

  /**
   * A loop that lanes leave at different turns, and the wide bool of those that are still in it.
   */
  private record Thinning(int depth, LaneMerge running) {}

  private final Structure structure;
  private final Effects effects;
  private final Map<Label, Landing> exits = new HashMap<>();
  private final Map<Label, Landing> repeats = new HashMap<>();

  /** For each region, the least depth of a label that a divergent jump from inside goes to. */
  private final IdentityHashMap<Region, Integer> leaks = new IdentityHashMap<>();

  /** The homes that a loop's parameter shares with a result, and that parameter. */
  private final IdentityHashMap<LaneMerge, Register> shared = new IdentityHashMap<>();

  /** The loops around the current place that lanes leave at different times. */
  private final List<Thinning> thinning = new ArrayList<>();

  private int roots;

  MaskedFunction(Widen.Variant variant, PassContext context, Widen.Variants variants) {
    super(variant, context, variants);
    structure = context.get(Structure.ANALYSIS, source);
    effects = context.get(Effects.ANALYSIS);
  }

  Function build() {
    mask = out.parameter(new Type.Mask(variants.lanes));
    for (Function.Parameter parameter : source.parameters()) {
      Register register = parameter.register();
      bind(
          register,
          out.parameter(
              uniformity.isVarying(register) ? variants.of(register.type()) : register.type()));
    }
    List<Type> results = source.results().stream().map(variants::of).toList();
    Region body = source.body();
    if (structure.jumpsTo(source.label()).size() == 1
        && body.end() instanceof Terminator.Exit exit) {
      body.instructions().forEach(this::step);
      out.opReturn(wide(exit.values()));
    } else {
      Landing landing = new Landing(new TreeMap<>(), null);
      results.forEach(type -> landing.homes.put(landing.homes.size(), newHome(type)));
      exits.put(source.label(), landing);
      out.opBlock(
          label -> {
            bind(source.label(), label);
            run(body, 0, mask, false);
          });
      out.opReturn(landing.homes.values().stream().map(LaneMerge::load).toList());
    }
    return out.finish(variant.name(), source.kind(), results);
  }

  /** Emits a region from an instruction on, for lanes that may be none if {@code mayBeEmpty}. */
  private void run(Region region, int from, IrValue lanes, boolean mayBeEmpty) {
    IrValue outer = mask;
    mask = lanes;
    if (mayBeEmpty && needsGuard(region, from)) {
      where(lanes, () -> rest(region, from));
    } else {
      rest(region, from);
    }
    mask = outer;
  }

  private void where(IrValue lanes, Runnable body) {
    if (variants.inRegisters) {
      out.opIf(out.opAny(lanes), body, () -> {});
    } else {
      out.opWhere(lanes, _ -> body.run());
    }
  }

  private void rest(Region region, int from) {
    for (int i = from; i < region.instructions().size() && out.isReachable(); i++) {
      IrValue remaining = step(region.instructions().get(i));
      if (!remaining.equals(mask)) {
        run(region, i + 1, remaining, true);
        return;
      }
    }
    if (region.end() instanceof Terminator.Jump jump && out.isReachable()) {
      jump(jump);
    }
  }

  /** Emits an instruction, and gives the lanes that go on after it. */
  private IrValue step(Instruction instruction) {
    if (!(instruction instanceof Instruction.Construct construct)) {
      straight(instruction);
      return mask;
    }
    boolean leaky = false;
    for (Region region : construct.regions()) {
      leaky |= leak(region) < structure.depth(construct.label());
    }
    Instruction.If guard = leaky ? asGuard(construct) : null;
    Landing landing = landing(construct.results(), leaky && guard == null);
    exits.put(construct.label(), landing);
    if (uniformity.isExitDivergent(construct.label())) {
      landing.homes.values().forEach(LaneMerge::clear);
    }
    List<Register> uniform = uniform(construct.results(), construct.results());
    List<Type> types = types(uniform);
    if (construct instanceof Instruction.If branch && uniformity.isVarying(branch.condition())) {
      IrValue condition = map(branch.condition());
      IrValue taken = narrow(mask, condition, true);
      IrValue others = narrow(mask, condition, false);
      run(branch.then(), 0, taken, true);
      run(branch.otherwise(), 0, others, true);
      if (guard != null) {
        return isPassage(guard, guard.then()) ? taken : others;
      }
    } else if (construct instanceof Instruction.If branch) {
      bind(
          uniform,
          out.opIf(
              map(branch.condition()),
              types,
              label -> inside(branch, label, branch.then()),
              label -> inside(branch, label, branch.otherwise())));
    } else if (construct instanceof Instruction.Loop loop) {
      bind(uniform, loop(loop, types));
    } else {
      bind(
          uniform,
          out.opBlock(types, label -> inside(construct, label, construct.regions().getFirst())));
    }
    landing.homes.forEach(
        (index, home) -> {
          bind(construct.results().get(index), home.load());
          home.close();
        });
    if (landing.arrived == null) {
      return mask;
    }
    IrValue arrived = out.opToMask(landing.arrived.load());
    landing.arrived.close();
    return arrived;
  }

  private void inside(Instruction.Construct construct, Label label, Region region) {
    bind(construct.label(), label);
    run(region, 0, mask, false);
    fallOut(construct, label);
  }

  /** Ends a region whose lanes have all made divergent jumps, so that none reads these results. */
  private void fallOut(Instruction.Construct construct, Label label) {
    List<IrValue> zeros = new ArrayList<>();
    uniform(construct.results(), construct.results())
        .forEach(result -> zeros.add(Constant.zero((Type.Scalar) result.type())));
    out.opExit(label, zeros);
  }

  private List<IrValue> loop(Instruction.Loop loop, List<Type> types) {
    boolean thins = leak(loop.body()) <= structure.depth(loop.label());
    Landing landing = landing(loop.parameters(), false);
    repeats.put(loop.label(), landing);
    LaneMerge running = thins ? newFlags() : null;
    if (running != null) {
      setFlags(running, Constant.TRUE);
    }
    IdentityHashMap<LaneMerge, Register> sharing = shareHomes(loop, landing);
    land(landing, loop.operands(), null);
    shared.putAll(sharing);
    List<IrValue> initial = map(uniform(loop.parameters(), loop.operands()));
    return out.opLoop(
        carried(loop, running),
        initial,
        types,
        (label, parameters) -> {
          bind(loop.label(), label);
          bind(uniform(loop.parameters(), loop.parameters()), parameters);
          if (running == null) {
            turn(loop, landing, mask);
          } else {
            thinning.add(new Thinning(structure.depth(loop.label()), running));
            where(
                out.opToMask(running.load()),
                () -> {
                  // The flags are loaded again, so that the first load need not stay in a register
                  // meanwhile.
                  turn(loop, landing, out.opToMask(running.load()));
                  if (uniformity.isRepeatDivergent(loop.label())) {
                    out.opRepeat(label, parameters);
                  }
                });
            thinning.removeLast();
          }
          fallOut(loop, label);
        });
  }

  /** The homes that one turn of a loop may change, and a later one read. */
  private Collection<Variable> carried(Instruction.Loop loop, @Nullable LaneMerge running) {
    Set<Variable> carried = new LinkedHashSet<>();
    if (!variants.inRegisters) {
      return carried;
    }
    int depth = structure.depth(loop.label());
    loop.body()
        .forEachJump(
            jump -> {
              if (structure.depth(jump.target()) <= depth) {
                landingOf(jump).carryIn(carried);
                for (int i = thinning.size() - 1; i >= 0 && leaves(jump, thinning.get(i)); i--) {
                  thinning.get(i).running.carryIn(carried);
                }
              }
            });
    if (running != null) {
      running.carryIn(carried);
    }
    return carried;
  }

  /**
   * Moves each parameter that lanes leave the loop with into that result's home. It then stays
   * there as they left it, which saves a masked store on every turn.
   */
  private IdentityHashMap<LaneMerge, Register> shareHomes(
      Instruction.Loop loop, Landing parameters) {
    IdentityHashMap<LaneMerge, Register> sharing = new IdentityHashMap<>();
    if (!uniformity.isExitDivergent(loop.label())) {
      return sharing;
    }
    Landing results = Objects.requireNonNull(exits.get(loop.label()));
    loop.body()
        .forEachJump(
            jump -> {
              if (jump instanceof Terminator.Exit && jump.target().equals(loop.label())) {
                results.homes.forEach(
                    (result, home) -> {
                      int index = loop.parameters().indexOf(jump.values().get(result));
                      if (parameters.homes.containsKey(index)
                          && !sharing.containsKey(home)
                          && !sharing.containsKey(parameters.homes.get(index))) {
                        parameters.homes.put(index, home);
                        sharing.put(home, loop.parameters().get(index));
                      }
                    });
              }
            });
    return sharing;
  }

  private void turn(Instruction.Loop loop, Landing landing, IrValue lanes) {
    landing.homes.forEach((index, home) -> bind(loop.parameters().get(index), home.load()));
    run(loop.body(), 0, lanes, false);
  }

  private void jump(Terminator.Jump jump) {
    Landing landing = landingOf(jump);
    land(landing, jump.values(), uniformity.isDivergent(jump) ? mask : null);
    if (uniformity.waits(jump)) {
      for (Thinning loop : thinning) {
        if (leaves(jump, loop)) {
          setFlags(loop.running, Constant.FALSE);
        }
      }
      return;
    }
    List<IrValue> uniform = new ArrayList<>();
    for (int i = 0; i < jump.values().size(); i++) {
      if (!landing.homes.containsKey(i)) {
        uniform.add(map(jump.values().get(i)));
      }
    }
    if (jump instanceof Terminator.Exit) {
      out.opExit(map(jump.target()), uniform);
      return;
    }
    // All lanes that are still in the loop reach this place. Storing that outright makes each
    // earlier update of the flags dead code.
    for (Thinning loop : thinning) {
      if (variants.inRegisters && loop.depth == structure.depth(jump.target())) {
        loop.running.store(out.opFromMask(mask), null);
      }
    }
    out.opRepeat(map(jump.target()), uniform);
  }

  private Landing landingOf(Terminator.Jump jump) {
    return Objects.requireNonNull(
        (jump instanceof Terminator.Exit ? exits : repeats).get(jump.target()));
  }

  private boolean leaves(Terminator.Jump jump, Thinning loop) {
    return loop.depth >= structure.depth(jump.target()) + (jump instanceof Terminator.Exit ? 0 : 1);
  }

  private void land(Landing landing, List<IrValue> values, @Nullable IrValue lanes) {
    landing.homes.forEach(
        (index, home) -> {
          Register resident = shared.get(home);
          if (!values.get(index).equals(resident)) {
            home.store(wide(values.get(index)), resident == null ? lanes : mask);
          }
        });
    if (landing.arrived != null) {
      setFlags(landing.arrived, Constant.TRUE);
    }
  }

  /** A wide bool that is false in all lanes. */
  private LaneMerge newFlags() {
    LaneMerge flags = newHome(variants.of(Type.Scalar.BOOL));
    flags.store(wide(Constant.FALSE), null);
    return flags;
  }

  /** Sets the flags of the current lanes. */
  private void setFlags(LaneMerge flags, Constant value) {
    flags.store(wide(value), mask);
  }

  private Landing landing(List<Register> merged, boolean counted) {
    Map<Integer, LaneMerge> homes = new TreeMap<>();
    for (int i = 0; i < merged.size(); i++) {
      if (uniformity.isVarying(merged.get(i))) {
        homes.put(i, newHome(variants.of(merged.get(i).type())));
      }
    }
    return new Landing(homes, counted ? newFlags() : null);
  }

  private LaneMerge newHome(Type type) {
    if (variants.inRegisters) {
      return new LaneMerge.InRegister(out, type);
    }
    Root root = out.module().root(variant.name() + "$merge" + roots++, Space.LOCAL, type);
    return new LaneMerge.InMemory(out, TypedPointer.to(root));
  }

  private <T> List<T> uniform(List<Register> merged, List<T> items) {
    List<T> kept = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      if (!uniformity.isVarying(merged.get(i))) {
        kept.add(items.get(i));
      }
    }
    return kept;
  }

  /** The construct, if it is a varying `if` that just the lanes of one empty branch get past. */
  private Instruction.@Nullable If asGuard(Instruction.Construct construct) {
    return construct instanceof Instruction.If branch
            && uniformity.isVarying(branch.condition())
            && branch.results().isEmpty()
            && structure.jumpsTo(branch.label()).size() == 1
            && (isPassage(branch, branch.then()) || isPassage(branch, branch.otherwise()))
        ? branch
        : null;
  }

  private static boolean isPassage(Instruction.If branch, Region region) {
    return region.instructions().isEmpty()
        && region.end() instanceof Terminator.Exit exit
        && exit.target().equals(branch.label());
  }

  private int leak(Region region) {
    Integer known = leaks.get(region);
    if (known != null) {
      return known;
    }
    int least =
        region.end() instanceof Terminator.Jump jump && uniformity.waits(jump)
            ? structure.depth(jump.target())
            : Integer.MAX_VALUE;
    for (Instruction instruction : region.instructions()) {
      if (instruction instanceof Instruction.Construct construct) {
        for (Region inner : construct.regions()) {
          least = Math.min(least, leak(inner));
        }
      }
    }
    leaks.put(region, least);
    return least;
  }

  private boolean needsGuard(Region region, int from) {
    return cost(region, from, WORTH_SKIPPING) > WORTH_SKIPPING;
  }

  /**
   * Counts no further than just past {@code limit}. What needs a lane to be safe costs that much.
   */
  private int cost(Region region, int from, int limit) {
    int total = 0;
    for (int i = from; i < region.instructions().size() && total <= limit; i++) {
      Instruction instruction = region.instructions().get(i);
      if (instruction instanceof Instruction.If branch
          && uniformity.isVarying(branch.condition())) {
        total += 1;
        total += cost(branch.then(), 0, limit - total);
        total += cost(branch.otherwise(), 0, limit - total);
      } else if (instruction instanceof Instruction.Store store) {
        total +=
            uniformity.isPerLane(store) && Address.of(store.pointer()).exact()
                ? 1
                : WORTH_SKIPPING + 1;
      } else {
        total += effects.isSpeculable(instruction) ? 1 : WORTH_SKIPPING + 1;
      }
    }
    return total + region.end().values().size();
  }
}
