package dev.chiaro.internal.runtime;

import dev.chiaro.Needs;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.lowering.service.ServiceOp;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Something that optimised code asks for by name. A part that is computed while shading is empty.
 */
public record HostRequest(
    Needs.Kind kind, Optional<String> object, Optional<String> name, Optional<String> type) {
  /** All that a module asks for, in the order of its code and without repeats. */
  public static List<HostRequest> allOf(IrModule module) {
    Set<HostRequest> requests = new LinkedHashSet<>();
    for (Instruction.Invoke call : module.all(Instruction.Invoke.class)) {
      if (ServiceOp.isService(call.extern())) {
        requests.addAll(of(call));
      }
    }
    return List.copyOf(requests);
  }

  private static List<HostRequest> of(Instruction.Invoke call) {
    return switch (ServiceOp.of(call.extern())) {
      case ATTRIBUTE ->
          List.of(
              new HostRequest(Needs.Kind.ATTRIBUTE, text(call, 0), text(call, 1), text(call, 3)));
      case USERDATA ->
          List.of(
              new HostRequest(Needs.Kind.USER_DATA, Optional.of(""), text(call, 0), text(call, 1)));
      case CLOSURE -> List.of(named(Needs.Kind.CLOSURE, text(call, 0)));
      case TEXTURE, TEXTURE_INFO, IMAGE_OPEN, IMAGE_INFO ->
          List.of(named(Needs.Kind.TEXTURE, text(call, 0)));
      case RAYTYPE -> List.of(named(Needs.Kind.RAY_TYPE, text(call, 0)));
      case MATRIX, MATRIX_AT, UNITS ->
          Stream.of(text(call, 0), text(call, 1))
              .filter(space -> !space.equals(Optional.of(ServiceOp.COMMON_SPACE)))
              .map(space -> named(Needs.Kind.SPACE, space))
              .toList();
      case PRINT, WARNING, ERROR, APPEND, FORMAT, CONCAT, SUBSTR, SPLIT, REGEX -> List.of();
      case STRLEN, HASH, GETCHAR, STARTSWITH, ENDSWITH, STOI, STOF -> List.of();
      case TRACE, TRACE_MESSAGE, SET_MESSAGE, GET_MESSAGE -> List.of();
      case CLOSURE_ADD, CLOSURE_MUL, CLOSURE_TEXT, DICT_FIND, DICT_NEXT, DICT_VALUE -> List.of();
      case IMAGE_TEXELS, IMAGE_FAULT, MISSING_IMAGE -> List.of();
      case CLOUD_SEARCH, CLOUD_GET, CLOUD_WRITE -> List.of();
    };
  }

  private static HostRequest named(Needs.Kind kind, Optional<String> name) {
    return new HostRequest(kind, Optional.of(""), name, Optional.empty());
  }

  private static Optional<String> text(Instruction.Invoke call, int argument) {
    return call.arguments().get(argument) instanceof Constant known
        ? Optional.of(known.asString().toString())
        : Optional.empty();
  }
}
