package dev.chiaro.internal.runtime.closure;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.runtime.closure.ClosureSites.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the tree of {@code Ci} by a fixed list of lobes. A closure becomes the number of the
 * site that made it, and a site only stores its operands. At the end the entry function passes
 * weights down from {@code Ci}, multiplying them in the order that a walk of the tree would.
 */
public final class Flattening {
  private static final int MOST_LOBES = 4096;
  private static final List<IrValue> WHITE = Collections.nCopies(3, ScalarOps.ONE);
  private static final List<IrValue> BLACK = Collections.nCopies(3, ScalarOps.ZERO);

  /** What has come down to a site. Where it is not reached, its operands hold anything. */
  private record Share(IrValue isReached, List<IrValue> weight) {}

  private final ClosureSites sites;
  private final IrModule module;
  private final LlvmUtil out;
  private final List<FlatLobe> lobes = new ArrayList<>();

  private Flattening(ClosureSites sites, IrModule module) {
    this.sites = sites;
    this.module = module;
    out = new LlvmUtil(module);
  }

  /**
   * Flattens a copy of the module that has the sites.
   *
   * @param handles the output roots that hold closures
   * @return null, with the copy unchanged, if the lobes cannot be listed or a tree is needed anyway
   */
  public static @Nullable List<FlatLobe> of(
      ClosureSites sites, IrModule copy, Set<String> handles) {
    Root ci = null;
    for (Root root : copy.roots()) {
      if (root.name().equals(GlobalRoots.CI.output(0))) {
        ci = root;
      } else if (handles.contains(root.name())) {
        return null;
      }
    }
    List<Site> tops = ci == null ? List.of() : sites.originsOf(ci);
    if (!sites.isRegular() || copy.externs().stream().anyMatch(ServiceOp.CLOSURE_TEXT::is)) {
      return null;
    }
    Flattening flattening = new Flattening(sites, copy);
    if (ci != null) {
      flattening.spread(flattening.out.opLoad(TypedPointer.to(ci)), tops, Constant.TRUE, -1, -1);
    }
    if (flattening.lobes.size() > MOST_LOBES) {
      return null;
    }
    flattening.finish();
    return flattening.lobes;
  }

  /** Lists the lobes of one closure, and builds their weights. */
  private void spread(
      IrValue closure, List<Site> origins, IrValue isReached, int parent, int parentCell) {
    List<Site> order = new ArrayList<>();
    Set<Site> seen = new HashSet<>();
    origins.forEach(site -> visit(site, seen, order));
    Map<Site, Share> shares = new HashMap<>();
    pass(new Share(isReached, WHITE), closure, origins, shares);
    for (Site site : order.reversed()) {
      Share share = Objects.requireNonNull(shares.get(site));
      for (int i = 0; !site.isComponent() && i < site.children().size(); i++) {
        Share scaled = ServiceOp.CLOSURE_MUL.is(site.call.extern()) ? scale(share, site) : share;
        pass(
            scaled,
            load(site, i, Type.Scalar.INT),
            sites.originsOf(site.children().get(i)),
            shares);
      }
    }
    for (Site site : order) {
      if (site.binding != null && lobes.size() <= MOST_LOBES) {
        list(
            site,
            site.binding.requireLayout(),
            Objects.requireNonNull(shares.get(site)),
            parent,
            parentCell);
      }
    }
  }

  /** Lists sites from left to right, each after all that it is made from. */
  private void visit(Site site, Set<Site> seen, List<Site> order) {
    if (seen.add(site)) {
      for (IrValue child : site.isComponent() ? List.<IrValue>of() : site.children()) {
        sites.originsOf(child).forEach(origin -> visit(origin, seen, order));
      }
      order.add(site);
    }
  }

  /** Gives a share to whichever of its origins a closure is. */
  private void pass(Share share, IrValue closure, List<Site> origins, Map<Site, Share> shares) {
    for (Site origin : origins) {
      IrValue isIt =
          out.op(
              Primitive.BAND,
              share.isReached,
              out.op(Primitive.EQ, closure, Constant.of(origin.number)));
      Share part = new Share(isIt, ScalarOps.select(out, isIt, share.weight, BLACK));
      shares.merge(origin, part, this::add);
    }
  }

  private Share add(Share a, Share b) {
    List<IrValue> sum = new ArrayList<>();
    for (int channel = 0; channel < 3; channel++) {
      sum.add(out.op(Primitive.FADD, a.weight.get(channel), b.weight.get(channel)));
    }
    return new Share(out.op(Primitive.BOR, a.isReached, b.isReached), sum);
  }

  private Share scale(Share share, Site product) {
    List<IrValue> scaled = new ArrayList<>();
    for (int channel = 0; channel < 3; channel++) {
      scaled.add(
          out.op(
              Primitive.FMUL,
              share.weight.get(channel),
              load(product, 1 + channel, Type.Scalar.FLOAT)));
    }
    return new Share(share.isReached, scaled);
  }

  private void list(Site site, ClosureLayout layout, Share share, int parent, int parentCell) {
    FlatLobe lobe = new FlatLobe(lobes.size(), layout, site.number, parent, parentCell);
    lobes.add(lobe);
    for (int channel = 0; channel < 3; channel++) {
      Root weight = module.root(lobe.weight(channel), Space.OUTPUT, Type.Scalar.FLOAT);
      out.opStore(TypedPointer.to(weight), share.weight.get(channel));
    }
    for (int i = 0; i < layout.nested.size(); i++) {
      int cell = layout.nested.get(i);
      spread(
          load(site, cell, Type.Scalar.INT),
          sites.originsOf(site.children().get(i)),
          share.isReached,
          lobe.index(),
          cell);
    }
  }

  private IrValue load(Site site, int operand, Type.Scalar type) {
    return out.opLoad(TypedPointer.to(operand(site, operand, type)));
  }

  private Root operand(Site site, int operand, Type type) {
    return module.root("operand." + site.number + "." + operand, Space.GROUP, type);
  }

  private void finish() {
    Function weights = out.finish("lobes", Function.Kind.PLAIN, List.of());
    Invocations.replace(module, call -> sites.at(call) != null, this::store);
    Function shading = module.entry();
    LlvmUtil entry = new LlvmUtil(module);
    var _ = entry.opInline(shading, List.of());
    var _ = entry.opInline(weights, List.of());
    module.put(entry.finish(shading.name(), Function.Kind.ENTRY, List.of()));
  }

  private List<IrValue> store(LlvmUtil here, Instruction.Invoke call, List<IrValue> arguments) {
    Site site = Objects.requireNonNull(sites.at(call));
    Constant number = Constant.of(site.number);
    ClosureBinding binding = site.binding;
    List<IrValue> cells = binding == null ? arguments : binding.cells(arguments);
    for (int cell = 0; cell < cells.size(); cell++) {
      Type type = cells.get(cell).type();
      Root root =
          binding == null || binding.requireLayout().nested.contains(cell)
              ? operand(site, cell, type)
              : module.root(FlatLobe.parameter(site.number, cell), Space.OUTPUT, type);
      here.opStore(TypedPointer.to(root), cells.get(cell));
    }
    if (binding != null) {
      return List.of(number);
    }
    // A node that changes nothing is kept, so that each operand can only be one of its own origins.
    ClosureShortcut shortcut = ClosureShortcut.of(here, call.extern(), arguments);
    IrValue isEmpty =
        here.op(
            Primitive.BAND,
            shortcut.applies(),
            here.op(Primitive.EQ, shortcut.result(), ScalarOps.INT_ZERO));
    return List.of(here.op(Primitive.SELECT, isEmpty, ScalarOps.INT_ZERO, number));
  }
}
