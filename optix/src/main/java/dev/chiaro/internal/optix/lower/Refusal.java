package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.lowering.service.ServiceOp;
import java.util.Locale;

/** Says what cannot run on a GPU, and where it stands in the source. */
final class Refusal {
  private Refusal() {}

  static void checkNoServiceIsLeft(IrModule module) {
    for (Instruction.Invoke call : Calls.in(module)) {
      Extern extern = call.extern();
      ServiceOp op = ServiceOp.of(extern);
      String name = nameOf(op);
      throw of(
          extern,
          Questions.isQuestion(extern)
              ? name
                  + " with arguments that are computed while shading, or have more than "
                  + Cases.LIMIT
                  + " cases,"
              : name);
    }
  }

  static DiagnosticException of(Extern extern, String what) {
    String place = extern.origin().isEmpty() ? "" : extern.origin() + ": ";
    return new DiagnosticException(place + what + " cannot run on a GPU");
  }

  private static String nameOf(ServiceOp op) {
    String name = op.name().toLowerCase(Locale.ROOT);
    return switch (op) {
      case MATRIX -> "a change of space";
      case UNITS -> "transformu()";
      case ATTRIBUTE -> "getattribute()";
      case TEXTURE, TEXTURE_INFO -> "a look-up by the renderer's own texture system";
      case IMAGE_OPEN -> "a choice of image";
      case IMAGE_INFO -> "gettextureinfo()";
      case REGEX -> "a regular expression";
      case TRACE_MESSAGE -> "getmessage() from a trace";
      case CLOSURE_TEXT -> "making a string of a closure";
      case CLOUD_SEARCH, CLOUD_GET, CLOUD_WRITE -> "point" + name + "()";
      default -> name + "()";
    };
  }
}
