package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.Kind.INT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.LONG;
import static dev.chiaro.internal.optix.ptx.PtxText.at;
import static dev.chiaro.internal.optix.ptx.StateSpaces.LOCAL;
import static dev.chiaro.internal.optix.ptx.StateSpaces.READ_ONLY;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.BlockService;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;
import dev.chiaro.internal.runtime.backend.DeviceProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A {@link DeviceProgram} as PTX. Under OptiX each of its groups is a direct callable. */
public final class KernelProgram {
  private static final String KERNEL = "follow";
  private static final String PARAMETER = "parameters";
  private static final Launchable.Hits HITS =
      new Launchable.Hits("__closesthit__report", "__anyhit__skip", KernelCode.PAYLOAD_VALUES);
  private static final String MISS = "__miss__nothing";

  /**
   * The words after the last index of the shared block, which a read that starts there may reach.
   */
  private static final int SHARED_PADDING = 16;

  /** A group or the kernel, and where its two uniform areas lie in the launch's parameters. */
  public record Part(DeviceModule module, DeviceLayout layout, int answers, int interactive) {}

  private final List<Part> parts = new ArrayList<>();
  private final Symbols symbols = new Symbols();
  private final KernelCode kernel;
  private final int groupBufferBytes;
  private final Launchable launchable;
  private int parameterBytes = KernelAbi.BYTES;

  /**
   * Writes a program.
   *
   * @throws DiagnosticException if a group calls what cannot run on a GPU
   */
  public KernelProgram(DeviceProgram program, Api api) {
    List<IrModule> modules = new ArrayList<>(program.groups());
    modules.add(program.kernel());
    for (DeviceModule module : DeviceModule.ofAll(modules)) {
      DeviceLayout layout = new DeviceLayout(module);
      parts.add(
          new Part(
              module,
              layout,
              take(layout.bytes(MemoryArea.ANSWERS)),
              take(layout.bytes(MemoryArea.INTERACTIVE))));
    }
    // Only one group runs at a time, and the kernel's own arrays are small.
    groupBufferBytes =
        ByteLayout.align(
            groups().stream().mapToInt(part -> part.layout.groupBufferBytes()).max().orElseThrow(),
            Long.BYTES);
    kernel =
        new KernelCode(
            api,
            roundUp(BlockService.lastWord(program.shared())),
            program.ownWords() - 1,
            groups().size());
    StringBuilder text = new StringBuilder("// chiaro rendering\n" + PtxProgram.TARGET);
    List<String> callables = new ArrayList<>();
    for (Part group : groups()) {
      callables.add(kernel.groupName(callables.size()));
      text.append(functions(group)).append(callable(group, callables.getLast()));
    }
    text.append(functions(parts.getLast())).append(entry(api));
    launchable =
        switch (api) {
          case CUDA -> new Launchable.CudaEntry(text.toString(), KERNEL);
          case OPTIX ->
              new Launchable.Pipeline(
                  text + KernelCode.hitPrograms(HITS, MISS),
                  "__raygen__" + KERNEL,
                  PARAMETER,
                  MISS,
                  HITS,
                  callables);
        };
  }

  /**
   * An index that is at most an eighth larger. The text then stays the same while a scene changes a
   * little, and the driver finds it in its cache.
   */
  private static int roundUp(int last) {
    int step = Math.max(Integer.highestOneBit(last) >> 3, 4);
    return (int) Math.min(Math.ceilDiv(last, step) * (long) step, Integer.MAX_VALUE - 3);
  }

  private int take(int bytes) {
    int start = parameterBytes;
    parameterBytes = ByteLayout.align(start + bytes, Long.BYTES);
    return start;
  }

  private String functions(Part part) {
    StateSpaces spaces = new StateSpaces(false, part.layout.needsGroupBuffer());
    return FunctionWriter.writeAll(part.module.code(), part.layout, symbols, spaces, kernel);
  }

  private String callable(Part group, String name) {
    PtxText code = new PtxText();
    run(
        code,
        group,
        code.load(LONG, ".param", at("launch", 0)),
        code.load(INT, ".param", at("thread", 0)));
    code.op("ret");
    return code.finish(
        (kernel.api() == Api.OPTIX ? ".visible .func " : ".func ")
            + name
            + "(.param .b64 launch, .param .b32 thread)",
        "");
  }

  private String entry(Api api) {
    PtxText code = new PtxText();
    Operand thread = code.threadNumber(api);
    Operand launch =
        code.global(code.load(LONG, api == Api.CUDA ? ".param" : ".const", at(PARAMETER, 0)));
    run(code, parts.getLast(), launch, thread);
    code.op("ret");
    String parameter = ".align 8 .b8 " + PARAMETER + "[" + Long.BYTES + "]";
    return switch (api) {
      case CUDA -> code.finish(LaunchKernel.kernelHead(KERNEL, parameter), "");
      case OPTIX ->
          "\n.visible .const "
              + parameter
              + ";\n"
              + code.finish(".visible .entry __raygen__" + KERNEL + "()", "");
    };
  }

  /** Calls the entry of a part, whose functions were the last to be written. */
  private void run(PtxText code, Part part, Operand launch, Operand thread) {
    IntFunction<Operand> address =
        offset -> code.global(code.load(LONG, READ_ONLY, at(launch, offset)));
    symbols
        .callee(part.module.code().entry().name())
        .call(
            code,
            area ->
                switch (area) {
                  case LAUNCH -> launch;
                  case SHARED -> address.apply(KernelAbi.SHARED);
                  case OWN -> ownBlock(code, address.apply(KernelAbi.OWN), thread);
                  case JOURNAL -> address.apply(KernelAbi.JOURNAL);
                  case ANSWERS -> code.value(LONG, "add.s64", launch, part.answers);
                  case INTERACTIVE -> code.value(LONG, "add.s64", launch, part.interactive);
                  case GROUPDATA ->
                      part.layout.needsGroupBuffer()
                          ? code.element(
                              address.apply(KernelAbi.GROUPDATA), thread, groupBufferBytes)
                          : code.local("stack", part.layout.bytes(area));
                  case CONTEXT -> {
                    Operand context = code.local("context", Abi.CONTEXT_BYTES);
                    code.store(LOCAL, at(context, Abi.CONTEXT_POOL_USED), Operand.of(0));
                    code.store(
                        LOCAL,
                        at(context, Abi.CONTEXT_ATLAS),
                        code.load(LONG, READ_ONLY, at(launch, KernelAbi.ATLAS)));
                    yield context;
                  }
                  case GLOBALS, USERDATA, OUTPUTS, WRITTEN ->
                      throw new IllegalStateException(
                          "what differs between points must lie in the own block");
                },
            thread);
  }

  private Operand ownBlock(PtxText code, Operand blocks, Operand thread) {
    Operand lane = code.value(INT, "and.b32", thread, KernelAbi.WARP - 1);
    Operand warp = code.element(blocks, code.value(INT, "sub.s32", thread, lane), ownBytes());
    return code.element(warp, lane, Integer.BYTES);
  }

  public Launchable launchable() {
    return launchable;
  }

  /** The groups, and then the kernel. */
  public List<Part> parts() {
    return parts;
  }

  private List<Part> groups() {
    return parts.subList(0, parts.size() - 1);
  }

  /** The strings whose hashes stand in the code. */
  public List<ByteString> strings() {
    return symbols.strings();
  }

  public int parameterBytes() {
    return parameterBytes;
  }

  public long sharedBytes() {
    return Integer.BYTES * ((long) kernel.lastShared() + SHARED_PADDING);
  }

  /** Those of one thread. */
  public int ownBytes() {
    return Integer.BYTES * (kernel.lastOwn() + 1);
  }

  /** Those of one thread, for a group whose data is too large for the stack. */
  public int groupBufferBytes() {
    return groupBufferBytes;
  }
}
