package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.lowering.code.Comparisons;
import dev.chiaro.internal.lowering.code.DataOps;
import dev.chiaro.internal.lowering.code.Dialect;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.List;

/** OSL's rules for code that only computes: it has no layer, no globals and no host. */
final class PureDialect implements Dialect {
  private final Library library;
  private final Builtins builtins;

  PureDialect(Library library, Tables tables) {
    this.library = library;
    builtins = new Builtins(library, tables);
  }

  @Override
  public void lower(Site site) {
    switch (ShadeOp.of(site.op())) {
      case ShadeOp.Data op -> DataOps.lower(site, op);
      case ShadeOp.Constructor _ -> site.write(0, DataOps.construct(site, 1));
      case ShadeOp.Comparison op -> Comparisons.lower(site, op, true);
      case ShadeOp.ByComponent _ -> builtins.lowerByComponent(site);
      case ShadeOp.Builtin op -> builtins.lower(site, op);
      case null, default ->
          throw site.error("a color transform cannot use '" + site.op().name() + "'");
    }
  }

  @Override
  public IrValue toInt(Site site, IrValue number) {
    return library.scalar(site.builder(), "osl_to_int", number);
  }

  @Override
  public IrValue matrixCell(Site site, IrValue number) {
    return ScalarOps.detach(site.builder(), number);
  }

  @Override
  public void checkIndex(Site site, int arg, IrValue index, int length) {
    // It is clamped, and there is no one to tell.
  }

  @Override
  public List<IrValue> global(GlobalRoots global) {
    throw new IllegalStateException("a color transform reads no globals");
  }
}
