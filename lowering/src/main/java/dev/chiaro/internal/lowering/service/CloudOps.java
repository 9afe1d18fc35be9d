package dev.chiaro.internal.lowering.service;

import static dev.chiaro.internal.lowering.service.Operands.after;
import static dev.chiaro.internal.lowering.service.Operands.expect;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;

/** Lowers the ops on point clouds. */
final class CloudOps {
  /** An index, a distance, and the distance's rate along each axis. */
  private static final int NEIGHBOR_CELLS = 5;

  private CloudOps() {}

  /** The points always come sorted, so the operand that asks for that is not read. */
  static void search(Site site) {
    expect(site, "istfi*");
    LlvmUtil builder = site.builder();
    int firstPair = site.argCount() > 5 && site.type(5).isInt() ? 6 : 5;
    expectPairs(site, firstPair);
    int capacity = Integer.MAX_VALUE;
    for (int arg = firstPair + 1; arg < site.argCount(); arg += 2) {
      capacity = Math.min(capacity, length(site, arg));
    }
    IrValue limit = builder.op(Primitive.MIN, site.scalar(4), Constant.of(capacity));
    int most = limit instanceof Constant constant ? constant.bits() : capacity;
    int slots = firstPair == site.argCount() ? 0 : Math.max(0, most);

    List<IrValue> center = site.read(2);
    ServiceCallBuilder call =
        start(ServiceOp.CLOUD_SEARCH, site).with(center).with(site.scalar(3)).with(limit);
    call.giving(Scalar.INT);
    for (int i = 0; i < slots; i++) {
      call.giving(Scalar.INT).giving(Scalar.FLOAT, NEIGHBOR_CELLS - 1);
    }
    List<IrValue> results = call.invoke(builder);
    IrValue count = results.getFirst();
    List<IrValue> neighbors = after(results, 1);
    List<IrValue> indices = ScalarOps.column(neighbors, 0, NEIGHBOR_CELLS);

    for (int arg = firstPair; arg < site.argCount(); arg += 2) {
      switch (site.type(arg + 1).elementType() + " " + site.constantText(arg)) {
        case "int index" -> Operands.writeFirst(site, arg + 1, count, indices);
        case "float distance" ->
            Operands.writeFirst(site, arg + 1, count, distances(builder, center, neighbors));
        default -> fetch(site, arg, count, indices);
      }
    }
    site.write(0, count);
  }

  private static List<IrValue> distances(
      LlvmUtil builder, List<IrValue> center, List<IrValue> cells) {
    List<IrValue> distances = new ArrayList<>();
    for (int at = 0; at < cells.size(); at += NEIGHBOR_CELLS) {
      IrValue distance = cells.get(at + 1);
      for (int axis = 0; axis < 3; axis++) {
        distance =
            builder.op(Primitive.SLOPE, distance, center.get(axis), cells.get(at + 2 + axis));
      }
      distances.add(distance);
    }
    return distances;
  }

  static void get(Site site) {
    expect(site, "isIis?");
    int capacity = Math.min(length(site, 2), length(site, 5));
    IrValue count = site.builder().op(Primitive.MIN, site.scalar(3), Constant.of(capacity));
    IrValue found = fetch(site, 4, count, site.read(2).subList(0, capacity));
    site.write(0, ScalarOps.toInt(site.builder(), found));
  }

  /**
   * Reads the attribute that operand {@code name} names into the next, and gives whether it did.
   */
  private static IrValue fetch(Site site, int name, IrValue count, List<IrValue> indices) {
    OslType type = site.type(name + 1);
    List<IrValue> results =
        start(ServiceOp.CLOUD_GET, site)
            .with(site.scalar(name))
            .with(type.elementType().toString())
            .with(count)
            .with(indices)
            .giving(Scalar.BOOL)
            .giving(Scalar.INT)
            .giving(type)
            .invoke(site.builder());
    Operands.writeFirst(site, name + 1, results.get(1), after(results, 2));
    return results.getFirst();
  }

  /** A value of a type that a cloud cannot hold is left out, and makes the result 0. */
  static void write(Site site) {
    expect(site, "ist*");
    expectPairs(site, 3);
    ServiceCallBuilder call = start(ServiceOp.CLOUD_WRITE, site).with(site.read(2));
    boolean whole = true;
    for (int arg = 3; arg < site.argCount(); arg += 2) {
      OslType type = site.type(arg + 1);
      if (type.isArray() || type.isMatrix() || type.base() == BaseType.CLOSURE) {
        whole = false;
      } else {
        call.with(site.scalar(arg)).with(type.toString()).with(site.read(arg + 1));
      }
    }
    IrValue written = call.invoke(site.builder(), Scalar.INT);
    site.write(0, whole ? written : ScalarOps.INT_ZERO);
  }

  private static ServiceCallBuilder start(ServiceOp op, Site site) {
    return new ServiceCallBuilder(op).with(site.scalar(1)).with(Operands.place(site));
  }

  private static int length(Site site, int arg) {
    return Math.max(1, site.type(arg).arrayLength());
  }

  private static void expectPairs(Site site, int first) {
    for (int arg = first; arg < site.argCount(); arg += 2) {
      if (!site.type(arg).isString() || arg + 1 == site.argCount()) {
        throw site.error(site.op().name() + "() ends in pairs of a name and a value");
      }
    }
  }
}
