package dev.chiaro.internal.runtime.inline;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.service.ImageOps;
import dev.chiaro.internal.passes.Pipeline;

/** Has machine code read texels from its thread's mirror of the image cache. */
public final class MirroredTexels {
  private MirroredTexels() {}

  /** Returns the module itself if it reads no texels, and otherwise leaves it as it is. */
  public static IrModule in(IrModule module) {
    IrModule copy = module.copy();
    if (!Invocations.replace(
        copy,
        call -> call.extern().equals(ImageOps.TEXELS),
        (out, _, arguments) -> new Library(copy).call(out, "mirrored_texels", arguments))) {
      return module;
    }
    // Most look-ups want no alpha, and these passes then remove the code that reads it.
    Pipeline.parse("dead-args,function(gvn,dce)").run(copy, null);
    return copy;
  }
}
