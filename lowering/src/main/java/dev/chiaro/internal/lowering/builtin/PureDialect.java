package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.lowering.code.Comparisons;
import dev.chiaro.internal.lowering.code.DataOps;
import dev.chiaro.internal.lowering.code.Dialect;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.ShadeOp;

/** OSL's rules for code that only computes: it has no layer, no globals and no host. */
record PureDialect(Builtins builtins) implements Dialect {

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
}
