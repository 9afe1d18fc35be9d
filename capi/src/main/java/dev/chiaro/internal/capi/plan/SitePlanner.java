package dev.chiaro.internal.capi.plan;

import dev.chiaro.internal.capi.boundary.Data;
import dev.chiaro.internal.capi.plan.ProgramPlan.Server;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.lowering.GroupLowering;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.x86.select.ServiceSite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Describes the calls of services in a module, and collects the strings that C may meet there. */
final class SitePlanner {
  private static final int CHANNELS = 4;
  private static final int NEIGHBOR_CELLS = 5;

  private final Set<IrValue> used = new HashSet<>();
  private final Set<Constant> strings = new LinkedHashSet<>(List.of(Constant.of("")));
  private final Set<IrValue> images = new HashSet<>();

  SitePlanner(IrModule module) {
    for (Function function : module.functions()) {
      function.body().forEachInstruction(instruction -> note(instruction.operands()));
      function.body().forEachJump(jump -> note(jump.values()));
    }
  }

  private void note(List<IrValue> operands) {
    for (IrValue operand : operands) {
      if (!(operand instanceof Constant constant)) {
        used.add(operand);
      } else if (constant.type() == Type.Scalar.STRING) {
        strings.add(constant);
      }
    }
  }

  /** The module's strings, once all its sites are planned. */
  List<ProgramPlan.Literal> literals() {
    return strings.stream()
        .map(text -> new ProgramPlan.Literal(text.bits(), text.asString(), images.contains(text)))
        .toList();
  }

  ProgramPlan.Site plan(ServiceSite site) {
    Instruction.Invoke call = site.call();
    Server server = serverOf(call);
    List<ProgramPlan.Argument> arguments = new ArrayList<>();
    for (int i = 0; server != Server.BY_JAVA && i < call.arguments().size(); i++) {
      IrValue argument = call.arguments().get(i);
      arguments.add(
          argument instanceof Constant constant
              ? new ProgramPlan.Argument(ProgramPlan.ABSENT, false, constant.bits())
              : new ProgramPlan.Argument(
                  site.argument(i), argument.type() instanceof Type.Wide, 0));
    }
    if (ServiceOp.TEXTURE.is(call.extern()) || ServiceOp.TEXTURE_INFO.is(call.extern())) {
      images.add(call.arguments().getFirst());
    }
    List<ProgramPlan.Shape> shapes = shapes(server, call);
    return new ProgramPlan.Site(
        server,
        site.lanes(),
        arguments,
        site.result(0),
        call.results().size(),
        usesDerivatives(server, call, shapes),
        shapes);
  }

  private static Server serverOf(Instruction.Invoke call) {
    if (call.extern().equals(GroupLowering.NEXT_LAYER)) {
      return Server.BY_NEXT_LAYER;
    }
    if (!ServiceOp.isService(call.extern())) {
      return Server.BY_JAVA;
    }
    return switch (ServiceOp.of(call.extern())) {
      case MATRIX_AT ->
          call.arguments().get(1).equals(Constant.of(ServiceOp.COMMON_SPACE))
              ? Server.BY_TO_COMMON
              : Server.BY_FROM_COMMON;
      case ATTRIBUTE -> Server.BY_ATTRIBUTE;
      case USERDATA -> Server.BY_USER_DATA;
      case TRACE -> Server.BY_TRACE;
      case TRACE_MESSAGE -> Server.BY_TRACE_MESSAGE;
      case TEXTURE ->
          switch (text(call, 1)) {
            case "texture" -> Server.BY_TEXTURE;
            case "texture3d" -> Server.BY_TEXTURE_3D;
            default -> Server.BY_ENVIRONMENT;
          };
      case TEXTURE_INFO -> Server.BY_TEXTURE_INFO;
      case CLOUD_SEARCH -> Server.BY_CLOUD_SEARCH;
      case CLOUD_GET -> Server.BY_CLOUD_GET;
      case CLOUD_WRITE -> Server.BY_CLOUD_WRITE;
      default -> Server.BY_JAVA;
    };
  }

  private static List<ProgramPlan.Shape> shapes(Server server, Instruction.Invoke call) {
    return switch (server) {
      case BY_USER_DATA, BY_TRACE_MESSAGE -> List.of(shape(call, 1));
      case BY_TEXTURE_INFO -> List.of(shape(call, 2));
      case BY_ATTRIBUTE, BY_CLOUD_GET -> List.of(shape(call, 3));
      case BY_CLOUD_WRITE -> {
        List<ProgramPlan.Shape> shapes = new ArrayList<>();
        for (int at = 5; at < call.arguments().size(); at += 2 + shapes.getLast().components()) {
          shapes.add(shape(call, at + 1));
        }
        yield shapes;
      }
      default -> List.of();
    };
  }

  private boolean usesDerivatives(
      Server server, Instruction.Invoke call, List<ProgramPlan.Shape> shapes) {
    for (int i = 0; i < call.results().size(); i++) {
      boolean isDerivative =
          switch (server) {
            case BY_ATTRIBUTE, BY_USER_DATA -> i >= 1 + shapes.getFirst().components();
            case BY_TRACE_MESSAGE -> i >= 2 + shapes.getFirst().components();
            case BY_TEXTURE, BY_TEXTURE_3D, BY_ENVIRONMENT -> i >= 2 + CHANNELS;
            case BY_CLOUD_SEARCH -> i > 0 && (i - 1) % NEIGHBOR_CELLS >= 2;
            default -> false;
          };
      if (isDerivative && used.contains(call.results().get(i))) {
        return true;
      }
    }
    return false;
  }

  private static ProgramPlan.Shape shape(Instruction.Invoke call, int argument) {
    return ProgramPlan.Shape.of(Data.Type.parse(text(call, argument)));
  }

  private static String text(Instruction.Invoke call, int argument) {
    return ((Constant) call.arguments().get(argument)).asString().toString();
  }
}
