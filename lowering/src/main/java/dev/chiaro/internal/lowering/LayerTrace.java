package dev.chiaro.internal.lowering;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.service.TextOps;

/**
 * Prints a line as each layer starts and ends, if {@link Flag#TRACE_LAYERS} asks for that. Scripts
 * read these lines, so the wording is the reference's.
 */
final class LayerTrace {
  private static final String CHECKING = "checking for already-run";

  private final GroupSpec group;

  private final boolean isOn;
  private final boolean hasEntries;
  private final int last;

  LayerTrace(GroupSpec group) {
    this.group = group;

    isOn = group.options().has(Flag.TRACE_LAYERS);
    hasEntries = !group.entryLayers().isEmpty();
    last = group.layers().size() - 1;
  }

  /** Without entry layers, all that runs counts as part of the last layer. */
  void beginGroup(LlvmUtil builder) {
    if (isOn && !hasEntries) {
      print(builder, "enter", last);
    }
    for (int index : group.entryLayers()) {
      mark(builder, index, Constant.FALSE);
    }
  }

  void beforeEntry(LlvmUtil builder, int index) {
    if (isOn && index != last) {
      builder.opWhen(
          builder.opLoad(Scalar.BOOL, started(builder, index)),
          () -> {
            print(builder, CHECKING, index);
            print(builder, "  taking early exit, already executed", index);
          });
    }
  }

  void enter(LlvmUtil builder, int index) {
    if (isOn && hasEntries && index != last) {
      print(builder, CHECKING, index);
    }
    if (isOn && (hasEntries || index != last)) {
      print(builder, "enter", index);
    }
    if (group.entryLayers().contains(index)) {
      mark(builder, index, Constant.TRUE);
    }
  }

  void exit(LlvmUtil builder, int index) {
    if (isOn) {
      print(builder, "exit", index);
    }
  }

  private void mark(LlvmUtil builder, int index, Constant hasStarted) {
    if (isOn) {
      builder.opStore(Scalar.BOOL, started(builder, index), hasStarted);
    }
  }

  private static Root started(LlvmUtil builder, int index) {
    return builder.module().root("started." + index, Space.GROUP, Scalar.BOOL);
  }

  private void print(LlvmUtil builder, String event, int index) {
    Layer layer = group.layer(index);
    String shader = layer.master().name();
    ByteString name = layer.name();
    TextOps.print(
        builder,
        ByteString.concat(
            "(" + shader + " ",
            name,
            ") " + event + " layer " + index + " ",
            name,
            " " + shader + "\n"));
  }
}
