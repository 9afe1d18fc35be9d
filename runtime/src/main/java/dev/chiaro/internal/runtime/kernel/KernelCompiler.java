package dev.chiaro.internal.runtime.kernel;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.compile.LibraryCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.ir.verify.Verifier;
import dev.chiaro.internal.lowering.library.KernelLowering;
import dev.chiaro.internal.passes.Pipeline;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compiles kernels to the text that a {@link BlockKernel} is made from. */
public final class KernelCompiler {
  private KernelCompiler() {}

  /** Gives optimised IR, by name, for each function that is marked {@code [[ int kernel = 1 ]]}. */
  public static Map<String, String> compile(String source, List<Path> includeFolders) {
    List<Master> functions =
        LibraryCompiler.compile(new SourceFile("kernels", ByteString.of(source)), includeFolders);
    Map<String, String> texts = new LinkedHashMap<>();
    for (Master function : functions) {
      if (Metadata.flag(function.metadata(), "kernel", false)) {
        IrModule module = KernelLowering.lower(function, functions);
        Pipeline.ofLevel(2).run(module, null);
        Verifier.verify(module);
        texts.put(function.name(), IrPrinter.print(module));
      }
    }
    return texts;
  }
}
