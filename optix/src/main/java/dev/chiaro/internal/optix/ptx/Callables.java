package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.Kind.INT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.LONG;
import static dev.chiaro.internal.optix.ptx.PtxText.at;

import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;
import java.util.ArrayList;
import java.util.List;

/** Writes the functions with the reference's signature, which start a point and run its layers. */
final class Callables {
  /** The one function that the CUDA kernel calls. */
  static final String FUSED = "fused";

  private static final String SIGNATURE =
      "(.param .b64 globals, .param .b64 groupdata, .param .b64 userdata, .param .b64 outputs,"
          + " .param .b32 index, .param .b64 interactive)";

  private final DeviceLayout layout;
  private final Symbols.Callee body;

  Callables(DeviceLayout layout, Symbols.Callee body) {
    this.layout = layout;
    this.body = body;
  }

  String write(Api api, ProgramNames names) {
    return switch (api) {
      case CUDA -> function(".func " + FUSED, true, true);
      case OPTIX ->
          function(".visible .func " + names.init(), true, false)
              + function(".visible .func " + names.entry(), false, true)
              + function(".visible .func " + names.fused(), true, true);
    };
  }

  private String function(String head, boolean starts, boolean runs) {
    PtxText code = new PtxText();
    Operand globals = parameter(code, MemoryArea.GLOBALS);
    Operand context = code.load(LONG, "", at(globals, Abi.GLOBALS_CONTEXT));
    if (starts) {
      code.store("", at(globals, Abi.offsetOf(GlobalRoots.CI)), new Operand(LONG, "0"));
      code.store("", at(context, Abi.CONTEXT_POOL_USED), Operand.of(Abi.POOL_NODES));
    }
    if (runs) {
      Operand index = code.load(INT, ".param", at("index", 0));
      List<Operand> arguments = new ArrayList<>();
      for (MemoryArea area : body.areas()) {
        arguments.add(
            switch (area) {
              case GLOBALS -> globals;
              case CONTEXT -> context;
              case GROUPDATA, INTERACTIVE -> parameter(code, area);
              case USERDATA, OUTPUTS ->
                  code.element(parameter(code, area), index, layout.bytes(area));
              case ANSWERS -> code.load(LONG, "", at(context, Abi.CONTEXT_ANSWERS));
              case JOURNAL -> code.load(LONG, "", at(context, Abi.CONTEXT_JOURNAL));
              case WRITTEN -> throw new IllegalStateException("only a launch has that area");
            });
      }
      if (body.areas().contains(MemoryArea.CONTEXT)) {
        arguments.add(index);
      }
      code.call(body.name(), false, arguments, List.of());
    }
    code.op("ret");
    return code.finish(head + SIGNATURE, "");
  }

  private static Operand parameter(PtxText code, MemoryArea area) {
    return code.load(LONG, ".param", at(area, 0));
  }
}
