package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.Kind.INT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.LONG;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.PREDICATE;
import static dev.chiaro.internal.optix.ptx.PtxText.at;

import dev.chiaro.internal.optix.ptx.PtxText.Kind;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;
import java.util.List;

/**
 * Writes the CUDA kernel or the ray-generation program. Each thread does for one point what a
 * renderer would: it fills the globals and a context, and calls the fused function.
 */
final class LaunchKernel {
  private final Api api;
  private final ProgramNames names;
  private final DeviceLayout layout;
  private final boolean hasPool;
  private final PtxText code = new PtxText();
  private final StringBuilder locals = new StringBuilder();

  LaunchKernel(Api api, ProgramNames names, DeviceLayout layout, boolean hasPool) {
    this.api = api;
    this.names = names;
    this.layout = layout;
    this.hasPool = hasPool;
  }

  String write() {
    Operand index = index();
    code.op(
        "@"
            + code.value(PREDICATE, "setp.le.u32", parameter(INT, Abi.LAUNCH_COUNT), index)
            + " bra",
        "DONE");
    Operand globals = local("globals", Abi.GLOBALS_BYTES);
    Operand context = local("context", Abi.CONTEXT_BYTES);
    Operand poolBytes = parameter(INT, Abi.LAUNCH_POOL_BYTES);
    Operand pool = code.element(parameter(LONG, Abi.LAUNCH_POOLS), index, poolBytes);
    code.store("", at(context, Abi.CONTEXT_JOURNAL), parameter(LONG, Abi.LAUNCH_JOURNAL));
    code.store("", at(context, Abi.CONTEXT_ANSWERS), parameter(LONG, Abi.LAUNCH_ANSWERS));
    code.store("", at(context, Abi.CONTEXT_ATLAS), parameter(LONG, Abi.LAUNCH_ATLAS));
    code.store("", at(context, Abi.CONTEXT_POOL), pool);
    code.store("", at(context, Abi.CONTEXT_POOL_BYTES), poolBytes);
    code.store("", at(globals, Abi.GLOBALS_CONTEXT), context);
    readInputs(globals, index);
    shade(globals, index);
    Operand written =
        code.element(parameter(LONG, Abi.LAUNCH_WRITTEN), index, layout.bytes(MemoryArea.WRITTEN));
    for (DeviceLayout.Place place : layout.in(MemoryArea.WRITTEN)) {
      Kind kind = Kind.of(place.root().layout());
      code.store(
          "",
          at(written, place.offset()),
          code.load(kind, "", at(globals, layout.of(place.root()).offset())));
    }
    if (hasPool) {
      code.store("", at(pool, 0), code.load(INT, "", at(context, Abi.CONTEXT_POOL_USED)));
    }
    code.label("DONE");
    code.op("ret");

    String parameters = ".align 8 .b8 " + names.parameters() + "[" + layout.launchBytes() + "]";
    return switch (api) {
      case CUDA ->
          code.finish(
              ".visible .entry "
                  + ProgramNames.KERNEL
                  + "(.param "
                  + parameters
                  + ")\n.maxntid "
                  + Abi.BLOCK
                  + ", 1, 1",
              locals.toString());
      case OPTIX ->
          "\n.visible .const "
              + parameters
              + ";\n"
              + code.finish(".visible .entry " + names.rayGeneration() + "()", locals.toString())
              + "\n.visible .entry "
              + names.miss()
              + "()\n{\n\tret;\n}\n";
    };
  }

  private Operand index() {
    if (api == Api.OPTIX) {
      return optix(INT, "_optix_get_launch_index_x", "");
    }
    Operand block =
        code.value(
            INT,
            "mul.lo.s32",
            code.value(INT, "mov.u32", "%ctaid.x"),
            code.value(INT, "mov.u32", "%ntid.x"));
    return code.value(INT, "add.s32", block, code.value(INT, "mov.u32", "%tid.x"));
  }

  private void readInputs(Operand globals, Operand index) {
    Operand width = parameter(INT, Abi.LAUNCH_WIDTH);
    Operand y = code.value(INT, "div.u32", index, width);
    Operand x = code.value(INT, "sub.s32", index, code.value(INT, "mul.lo.s32", y, width));
    int input = Abi.LAUNCH_INPUTS;
    for (DeviceLayout.Place place : layout.in(MemoryArea.GLOBALS)) {
      Operand row =
          code.element(parameter(LONG, input), y, parameter(INT, input + Abi.INPUT_Y_STRIDE));
      Operand cell = code.element(row, x, parameter(INT, input + Abi.INPUT_X_STRIDE));
      code.store(
          "",
          at(globals, place.offset()),
          code.load(Kind.of(place.root().layout()), "", at(cell, 0)));
      input += Abi.INPUT_BYTES;
    }
  }

  private void shade(Operand globals, Operand index) {
    int groupBytes = layout.bytes(MemoryArea.GROUPDATA);
    Operand groupData =
        layout.needsGroupBuffer()
            ? code.element(parameter(LONG, Abi.LAUNCH_GROUPDATA), index, groupBytes)
            : local("groupdata", Math.max(groupBytes, Long.BYTES));
    List<Operand> arguments =
        List.of(
            globals,
            groupData,
            parameter(LONG, Abi.LAUNCH_USERDATA),
            parameter(LONG, Abi.LAUNCH_OUTPUTS),
            index,
            parameter(LONG, Abi.LAUNCH_INTERACTIVE));
    if (api == Api.CUDA) {
      code.call(Callables.FUSED, false, arguments, List.of());
    } else {
      Operand slot = code.value(INT, "mov.u32", names.callables().indexOf(names.fused()));
      code.call(
          optix(LONG, "_optix_call_direct_callable", slot.text()).text(),
          true,
          arguments,
          List.of());
    }
  }

  /** OptiX knows its intrinsics by name, and they have no declaration. */
  private Operand optix(Kind kind, String intrinsic, String arguments) {
    Operand result = code.fresh(kind);
    code.op("call", "(" + result + ")", intrinsic, "(" + arguments + ")");
    return result;
  }

  private Operand parameter(Kind kind, int offset) {
    return code.load(kind, api == Api.CUDA ? ".param" : ".const", at(names.parameters(), offset));
  }

  /** Declares memory on the thread's stack, and gives its generic address. */
  private Operand local(String name, int bytes) {
    locals.append("\t.local .align 8 .b8 " + name + "[" + bytes + "];\n");
    return code.value(LONG, "cvta.local.u64", code.value(LONG, "mov.u64", name));
  }
}
