package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.Kind.INT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.LONG;
import static dev.chiaro.internal.optix.ptx.PtxText.at;

import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;

/** Writes the functions with the reference's signature, which start a point and run its layers. */
record Callables(DeviceLayout layout, Symbols.Callee body) {
  private static final String SIGNATURE =
      "(.param .b64 globals, .param .b64 groupdata, .param .b64 userdata, .param .b64 outputs,"
          + " .param .b32 index, .param .b64 interactive)";

  String write(ProgramNames names) {
    return function(names.init(), true, false)
        + function(names.entry(), false, true)
        + function(names.fused(), true, true);
  }

  /** Empties the pool and {@code Ci}. Both pointers are of one state space. */
  static void start(PtxText code, String space, Operand globals, Operand context) {
    code.store(space, at(globals, Abi.offsetOf(GlobalRoots.CI)), new Operand(LONG, "0"));
    code.store(space, at(context, Abi.CONTEXT_POOL_USED), Operand.of(Abi.POOL_NODES));
  }

  private String function(String name, boolean starts, boolean runs) {
    PtxText code = new PtxText();
    Operand globals = parameter(code, MemoryArea.GLOBALS);
    Operand context = code.load(LONG, "", at(globals, Abi.GLOBALS_CONTEXT));
    if (starts) {
      start(code, "", globals, context);
    }
    if (runs) {
      Operand index = code.load(INT, ".param", at("index", 0));
      body.call(
          code,
          area ->
              switch (area) {
                case GLOBALS -> globals;
                case CONTEXT -> context;
                case GROUPDATA ->
                    layout.needsGroupBuffer()
                        ? parameter(code, area)
                        : code.local("stack", layout.bytes(area));
                case INTERACTIVE -> code.global(parameter(code, area));
                case USERDATA, OUTPUTS ->
                    code.element(parameter(code, area), index, layout.bytes(area));
                case ANSWERS -> code.global(code.load(LONG, "", at(context, Abi.CONTEXT_ANSWERS)));
                case JOURNAL -> code.global(code.load(LONG, "", at(context, Abi.CONTEXT_JOURNAL)));
                case WRITTEN, LAUNCH, SHARED, OWN ->
                    throw new IllegalStateException("a group has no " + area);
              },
          index);
    }
    code.op("ret");
    return code.finish(".visible .func " + name + SIGNATURE, "");
  }

  private static Operand parameter(PtxText code, MemoryArea area) {
    return code.load(LONG, ".param", at(area, 0));
  }
}
