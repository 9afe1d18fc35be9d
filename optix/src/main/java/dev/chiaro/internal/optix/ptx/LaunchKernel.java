package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.Kind.INT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.LONG;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.PREDICATE;
import static dev.chiaro.internal.optix.ptx.PtxText.at;
import static dev.chiaro.internal.optix.ptx.StateSpaces.GLOBAL;
import static dev.chiaro.internal.optix.ptx.StateSpaces.LOCAL;

import dev.chiaro.internal.optix.ptx.PtxText.Kind;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;
import java.util.List;

/**
 * Writes the CUDA kernel or the ray-generation program. Each thread does for one point what a
 * renderer would: it fills the globals and a context, and runs the group.
 */
final class LaunchKernel {
  private final Api api;
  private final ProgramNames names;
  private final DeviceLayout layout;
  private final Symbols.Callee body;
  private final boolean hasPool;
  private final PtxText code = new PtxText();

  LaunchKernel(
      Api api, ProgramNames names, DeviceLayout layout, Symbols.Callee body, boolean hasPool) {
    this.api = api;
    this.names = names;
    this.layout = layout;
    this.body = body;
    this.hasPool = hasPool;
  }

  String write() {
    Operand index = code.threadNumber(api);
    code.op(
        "@"
            + code.value(PREDICATE, "setp.le.u32", parameter(INT, Abi.LAUNCH_COUNT), index)
            + " bra",
        "DONE");
    Operand globals = code.local("globals", Abi.GLOBALS_BYTES);
    Operand context = code.local("context", Abi.CONTEXT_BYTES);
    Operand poolBytes = parameter(INT, Abi.LAUNCH_POOL_BYTES);
    Operand pool = code.element(parameter(LONG, Abi.LAUNCH_POOLS), index, poolBytes);
    code.store(LOCAL, at(context, Abi.CONTEXT_ATLAS), parameter(LONG, Abi.LAUNCH_ATLAS));
    code.store(LOCAL, at(context, Abi.CONTEXT_POOL), api == Api.CUDA ? code.global(pool) : pool);
    code.store(LOCAL, at(context, Abi.CONTEXT_POOL_BYTES), poolBytes);
    readInputs(globals, index);
    if (api == Api.CUDA) {
      runBody(globals, context, index);
    } else {
      callFused(globals, context, index);
    }
    Operand written = element(Abi.LAUNCH_WRITTEN, index, MemoryArea.WRITTEN);
    for (DeviceLayout.Place place : layout.in(MemoryArea.WRITTEN)) {
      Kind kind = Kind.of(place.root().layout());
      code.store(
          GLOBAL,
          at(written, place.offset()),
          code.load(kind, LOCAL, at(globals, layout.of(place.root()).offset())));
    }
    if (hasPool) {
      code.store(
          GLOBAL,
          at(code.global(pool), 0),
          code.load(INT, LOCAL, at(context, Abi.CONTEXT_POOL_USED)));
    }
    code.label("DONE");
    code.op("ret");
    String parameters = ".align 8 .b8 " + names.parameters() + "[" + layout.launchBytes() + "]";
    return switch (api) {
      case CUDA -> code.finish(kernelHead(ProgramNames.KERNEL, parameters), "");
      case OPTIX ->
          "\n.visible .const "
              + parameters
              + ";\n"
              + code.finish(".visible .entry " + names.rayGeneration() + "()", "")
              + "\n.visible .entry "
              + names.miss()
              + "()\n{\n\tret;\n}\n";
    };
  }

  static String kernelHead(String name, String parameter) {
    return ".visible .entry "
        + name
        + "(.param "
        + parameter
        + ")\n.maxntid "
        + Abi.BLOCK
        + ", 1, 1";
  }

  private void readInputs(Operand globals, Operand index) {
    Operand width = parameter(INT, Abi.LAUNCH_WIDTH);
    Operand y = code.value(INT, "div.u32", index, width);
    Operand x = code.value(INT, "sub.s32", index, code.value(INT, "mul.lo.s32", y, width));
    int input = Abi.LAUNCH_INPUTS;
    for (DeviceLayout.Place place : layout.in(MemoryArea.GLOBALS)) {
      Operand row = code.element(address(input), y, parameter(INT, input + Abi.INPUT_Y_STRIDE));
      Operand cell = code.element(row, x, parameter(INT, input + Abi.INPUT_X_STRIDE));
      code.store(
          LOCAL,
          at(globals, place.offset()),
          code.load(Kind.of(place.root().layout()), GLOBAL, at(cell, 0)));
      input += Abi.INPUT_BYTES;
    }
  }

  private void runBody(Operand globals, Operand context, Operand index) {
    Callables.start(code, LOCAL, globals, context);
    body.call(
        code,
        area ->
            switch (area) {
              case GLOBALS -> globals;
              case CONTEXT -> context;
              case GROUPDATA ->
                  layout.needsGroupBuffer()
                      ? element(Abi.LAUNCH_GROUPDATA, index, area)
                      : code.local("stack", layout.bytes(area));
              case USERDATA -> element(Abi.LAUNCH_USERDATA, index, area);
              case OUTPUTS -> element(Abi.LAUNCH_OUTPUTS, index, area);
              case INTERACTIVE -> address(Abi.LAUNCH_INTERACTIVE);
              case ANSWERS -> address(Abi.LAUNCH_ANSWERS);
              case JOURNAL -> address(Abi.LAUNCH_JOURNAL);
              case WRITTEN, LAUNCH, SHARED, OWN ->
                  throw new IllegalStateException("a group has no " + area);
            },
        index);
  }

  private void callFused(Operand globals, Operand context, Operand index) {
    code.store(LOCAL, at(context, Abi.CONTEXT_JOURNAL), parameter(LONG, Abi.LAUNCH_JOURNAL));
    code.store(LOCAL, at(context, Abi.CONTEXT_ANSWERS), parameter(LONG, Abi.LAUNCH_ANSWERS));
    code.store(
        LOCAL, at(globals, Abi.GLOBALS_CONTEXT), code.value(LONG, "cvta.local.u64", context));
    code.callDirect(
        Operand.of(names.callables().indexOf(names.fused())),
        List.of(
            code.value(LONG, "cvta.local.u64", globals),
            code.element(parameter(LONG, Abi.LAUNCH_GROUPDATA), index, layout.groupBufferBytes()),
            parameter(LONG, Abi.LAUNCH_USERDATA),
            parameter(LONG, Abi.LAUNCH_OUTPUTS),
            index,
            parameter(LONG, Abi.LAUNCH_INTERACTIVE)));
  }

  private Operand element(int offset, Operand index, MemoryArea area) {
    return code.element(address(offset), index, layout.bytes(area));
  }

  private Operand address(int offset) {
    return code.global(parameter(LONG, offset));
  }

  private Operand parameter(Kind kind, int offset) {
    return code.load(kind, api == Api.CUDA ? ".param" : ".const", at(names.parameters(), offset));
  }
}
