package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.lowering.service.ServiceOp;
import java.util.List;
import java.util.function.Predicate;

/** The calls of services in a module. Intrinsics, and those of kernels, are none. */
final class ServiceInvocations {
  private ServiceInvocations() {}

  static List<Instruction.Invoke> in(IrModule module) {
    return Invocations.in(module).stream().filter(ServiceInvocations::isOfService).toList();
  }

  /** Replaces the chosen calls, and says whether there were any. */
  static boolean replace(
      IrModule module, Predicate<Instruction.Invoke> chosen, Invocations.Replacement replacement) {
    return Invocations.replace(module, call -> isOfService(call) && chosen.test(call), replacement);
  }

  private static boolean isOfService(Instruction.Invoke call) {
    return ServiceOp.isService(call.extern());
  }
}
