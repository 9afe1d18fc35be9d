package dev.chiaro.internal.runtime.closure;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.passes.analysis.Copies;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The places in a module that make closures, and which may feed which. Outside loops each runs at
 * most once for a point, so what a point can build is known beforehand.
 */
public final class ClosureSites {
  /** A call that makes a node. A component whose binding is not clean has none. */
  static final class Site {
    final Instruction.Invoke call;
    final @Nullable ClosureBinding binding;

    /** Sites are numbered from 1, since 0 is the empty closure. */
    final int number;

    /**
     * The most parts and the deepest nesting that its closure can have; -1 until they are known.
     */
    long parts = -1;

    int nesting;

    Site(Instruction.Invoke call, @Nullable ClosureBinding binding, int number) {
      this.call = call;
      this.binding = binding;
      this.number = number;
    }

    boolean isComponent() {
      return ServiceOp.CLOSURE.is(call.extern());
    }

    /** The closures that it is made from. */
    List<IrValue> children() {
      List<IrValue> arguments = call.arguments();
      if (binding == null) {
        return arguments.subList(0, ServiceOp.CLOSURE_ADD.is(call.extern()) ? 2 : 1);
      }
      List<IrValue> cells = binding.cells(arguments);
      return binding.requireLayout().nested.stream().map(cells::get).toList();
    }
  }

  /** By their results. */
  final Map<IrValue, Site> sites = new LinkedHashMap<>();

  private final IrModule module;
  private @Nullable Copies copies;
  private boolean isIrregular;

  public ClosureSites(
      IrModule module, List<Instruction.Invoke> calls, ClosureCatalog.View closures) {
    this.module = module;
    for (Instruction.Invoke call : calls) {
      boolean isComponent = ServiceOp.CLOSURE.is(call.extern());
      if (isComponent
          || ServiceOp.CLOSURE_ADD.is(call.extern())
          || ServiceOp.CLOSURE_MUL.is(call.extern())) {
        ClosureBinding binding =
            isComponent ? ClosureBinding.ofClean(closures, call.arguments()) : null;
        isIrregular |= isComponent && binding == null;
        sites.put(call.results().getFirst(), new Site(call, binding, sites.size() + 1));
      }
    }
    for (Function function : sites.isEmpty() ? List.<Function>of() : module.functions()) {
      findLoops(function.body(), false);
    }
    for (Site site : sites.values()) {
      measure(site);
    }
  }

  private void findLoops(Region region, boolean isInLoop) {
    for (Instruction instruction : region.instructions()) {
      isIrregular |= isInLoop && instruction instanceof Instruction.Invoke call && at(call) != null;
      if (instruction instanceof Instruction.Construct construct) {
        for (Region inner : construct.regions()) {
          findLoops(inner, isInLoop || construct instanceof Instruction.Loop);
        }
      }
    }
  }

  /**
   * Works out the size of a site's closure. The site is first marked with the limit, so that one
   * which may feed itself exceeds that limit and counts as irregular.
   */
  private void measure(Site site) {
    if (site.parts >= 0 || isIrregular) {
      return;
    }
    site.parts = ClosureArena.MOST_PARTS;
    long parts = 1;
    for (IrValue child : site.children()) {
      long most = 0;
      for (Site origin : originsOf(child)) {
        measure(origin);
        most = Math.max(most, origin.parts);
        site.nesting = Math.max(site.nesting, origin.nesting + (site.isComponent() ? 1 : 0));
      }
      parts += most;
    }
    site.parts = parts;
    isIrregular |= parts > ClosureArena.MOST_PARTS || site.nesting > ClosureArena.DEEPEST;
  }

  /** Whether every site is cleanly bound and runs once, and no closure can pass the limits. */
  public boolean isRegular() {
    return !isIrregular;
  }

  @Nullable Site at(Instruction.Invoke call) {
    return call.results().isEmpty() ? null : sites.get(call.results().getFirst());
  }

  /** The sites whose closure a value, or what a root holds, may be. */
  List<Site> originsOf(IrValue closure) {
    copies = copies == null ? new Copies(module) : copies;
    List<Site> found = new ArrayList<>();
    for (IrValue origin : copies.originsOf(closure)) {
      Site site = sites.get(origin);
      if (site != null) {
        found.add(site);
      } else {
        // It came by way of a service, such as a message with a computed name.
        isIrregular |= !(origin instanceof Constant);
      }
    }
    return found;
  }

  /** Has the code build its nodes by appending records, in a copy of the module. */
  public void buildTrees(IrModule copy) {
    Invocations.replace(
        copy,
        call -> {
          Site site = at(call);
          return site != null && (site.binding != null || !site.isComponent());
        },
        (out, call, arguments) -> {
          ClosureBinding binding = Objects.requireNonNull(at(call)).binding;
          if (binding != null) {
            return append(out, binding.requireLayout().kind, binding.cells(arguments));
          }
          int kind =
              ServiceOp.CLOSURE_ADD.is(call.extern()) ? ClosureCatalog.SUM : ClosureCatalog.PRODUCT;
          return ClosureShortcut.of(out, call.extern(), arguments)
              .orElse(out, () -> append(out, kind, arguments));
        });
  }

  private static List<IrValue> append(LlvmUtil out, int kind, List<IrValue> cells) {
    List<IrValue> arguments = ScalarOps.join(List.of(Constant.of(kind)), cells);
    List<Type.Scalar> types = new ArrayList<>();
    arguments.forEach(argument -> types.add(Type.scalarOf(argument.type())));
    return out.opInvoke(RecordService.extern(types), arguments);
  }
}
