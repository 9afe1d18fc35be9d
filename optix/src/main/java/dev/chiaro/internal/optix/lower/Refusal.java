package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.lowering.service.ServiceOp;

/** Says what cannot run on a GPU, and where it stands in the source. */
final class Refusal {
  private Refusal() {}

  static void checkNoServiceIsLeft(IrModule module) {
    for (Instruction.Invoke call : ServiceInvocations.in(module)) {
      Extern extern = call.extern();
      String name = ServiceOp.of(extern).description();
      throw of(
          extern,
          Treatment.of(extern) == Treatment.ASKED_AHEAD
              ? name
                  + " with arguments that are computed while shading, or have more than "
                  + ArgumentCases.LIMIT
                  + " cases,"
              : name);
    }
  }

  static DiagnosticException of(Extern extern, String what) {
    String place = extern.origin().isEmpty() ? "" : extern.origin() + ": ";
    return new DiagnosticException(place + what + " cannot run on a GPU");
  }
}
