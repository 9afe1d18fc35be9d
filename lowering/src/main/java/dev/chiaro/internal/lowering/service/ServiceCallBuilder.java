package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Gathers the arguments and result types of one call of a service. */
final class ServiceCallBuilder {
  /** Each operand is an IR value of its own, so a vast array would stall the compiler. */
  static final int MAX_OPERANDS = 1 << 15;

  static final String TOO_MANY = "more than the limit of " + MAX_OPERANDS + " values";

  private final ServiceOp op;
  private final List<IrValue> arguments = new ArrayList<>();
  private final List<Scalar> results = new ArrayList<>();

  ServiceCallBuilder(ServiceOp op) {
    this.op = op;
  }

  ServiceCallBuilder with(IrValue argument) {
    arguments.add(argument);
    return this;
  }

  ServiceCallBuilder with(List<IrValue> more) {
    arguments.addAll(more);
    return this;
  }

  ServiceCallBuilder with(String constant) {
    return with(Constant.of(constant));
  }

  /** Adds a format and its arguments, each as its scalars. */
  ServiceCallBuilder withText(IrValue format, List<List<IrValue>> parts) {
    StringBuilder sizes = new StringBuilder();
    for (List<IrValue> part : parts) {
      sizes.append(sizes.isEmpty() ? "" : " ").append(part.size());
    }
    with(format).with(sizes.toString());
    parts.forEach(this::with);
    return this;
  }

  ServiceCallBuilder giving(Scalar type) {
    return giving(type, 1);
  }

  ServiceCallBuilder giving(Scalar type, int count) {
    if (arguments.size() + results.size() + count > MAX_OPERANDS) {
      throw new DiagnosticException("a look-up or an interpolated parameter has " + TOO_MANY);
    }
    results.addAll(Collections.nCopies(count, type));
    return this;
  }

  ServiceCallBuilder giving(OslType type) {
    return giving(ScalarOps.typeOf(type), type.componentCount());
  }

  List<IrValue> invoke(LlvmUtil builder) {
    List<Scalar> parameters = new ArrayList<>(arguments.size());
    for (IrValue argument : arguments) {
      parameters.add(Type.scalarOf(argument.type()));
    }
    return builder.opInvoke(op.extern(parameters, results), arguments);
  }

  /** Invokes a service with one result. */
  IrValue invoke(LlvmUtil builder, Scalar result) {
    return giving(result).invoke(builder).getFirst();
  }
}
