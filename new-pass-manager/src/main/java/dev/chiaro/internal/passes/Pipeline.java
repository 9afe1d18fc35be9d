package dev.chiaro.internal.passes;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.passes.manager.Instrumentation;
import dev.chiaro.internal.passes.manager.PassContext;
import dev.chiaro.internal.passes.manager.PassManager;
import dev.chiaro.internal.passes.manager.PipelineStep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes in order. {@code docs/passes.md} gives the text form. */
public record Pipeline(List<PipelineStep> steps) {
  public static boolean isLevel(int level) {
    return Levels.text(level) != null;
  }

  /** The default pipeline of level 0 to 3, or 10 to 13. */
  public static Pipeline ofLevel(int level) {
    return parse("default<O" + level + ">");
  }

  /** Parses text such as {@code default<O2>} or {@code function(gvn,dce),widen<lanes=8>}. */
  public static Pipeline parse(String text) {
    return new Pipeline(new PipelineParser(text).parse());
  }

  /** Changes the module in place. {@code pureServices}, if given, folds pure externals. */
  public void run(IrModule module, @Nullable Linker pureServices, Instrumentation... instruments) {
    new PassManager(new PassContext(module, pureServices), List.of(instruments)).run(steps);
  }
}
