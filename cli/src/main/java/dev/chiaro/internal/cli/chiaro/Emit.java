package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.Backend;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.llvm.Linkage;
import dev.chiaro.internal.ir.llvm.LlvmPrinter;
import dev.chiaro.internal.ir.llvm.Target;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.GroupOutline;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.OutputFile;
import dev.chiaro.internal.runtime.export.LlvmExport;
import dev.chiaro.internal.runtime.scalar.ShaderClasses;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code chiaro emit}. */
@Command(
    name = "emit",
    description = "Shows or exports the code of a shader or a group.",
    footer = {
      "  chiaro emit marble.osl --wide 8",
      "  chiaro emit marble.osl --format llvm --header marble.h -o marble.ll"
    },
    sortOptions = false)
final class Emit implements Callable<Integer> {
  enum Format {
    IR,
    LLVM,
    PTX,
    BYTECODE
  }

  /** The values of {@code --target}: LLVM's machines, and PTX's wrappers. */
  enum Machine {
    HOST,
    NVPTX,
    AMDGPU,
    CUDA,
    OPTIX
  }

  @Option(
      names = "--format",
      paramLabel = "ir|llvm|ptx|bytecode",
      description = "Chiaro's IR, LLVM text, PTX, or the scalar back end's classes (default: ir).")
  private Format format = Format.IR;

  @Mixin private Destination destination = new Destination();

  @Option(
      names = "--pointers",
      paramLabel = "opaque|typed",
      description = "The pointer mode (default: CHIARO_POINTERS, or else opaque).")
  private @Nullable PointerMode pointers;

  @Option(names = "--wide", paramLabel = "N", description = "Shades N points at once.")
  private @Nullable Integer lanes;

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description =
          "For LLVM text: host (the default), nvptx or amdgpu. For PTX: cuda (the default) or"
              + " optix.")
  private Machine target = Machine.HOST;

  @Option(names = "--header", paramLabel = "FILE", description = "Writes the LLVM text's C header.")
  private @Nullable Path header;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Goes into the names that LLVM text or PTX exports (default: the file's name).")
  private @Nullable String name;

  @Option(
      names = "--textures",
      description = "Has the renderer serve the look-ups in images, which LLVM text else lacks.")
  private boolean textures;

  @Option(names = "-O", paramLabel = "LEVEL", description = "0 to 3, or 10 to 13 (default: 2).")
  private @Nullable Integer level;

  @Mixin private OutputNames outputs = new OutputNames();
  @Mixin private ShaderInput input = new ShaderInput();

  private final PrintStream out;
  private final PrintStream err;

  Emit(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    checkFlags();
    CommandFiles files = new CommandFiles();
    destination.declareIn(files);
    if (header != null) {
      files.output(header, "the header");
    }
    ShaderGroup.Builder builder = outputs.markIn(input.load(system(files), files, err));
    GroupSpec group = Internals.get().spec(builder);
    IrModule module = CompiledGroup.optimize(group, Internals.get().level(builder));
    if (lanes != null) {
      Pipeline.parse("widen<lanes=" + lanes + ">").run(module, null);
    }
    String prefix = name != null ? name : Linkage.identifier(input.stem());
    switch (format) {
      case IR -> destination.write(IrPrinter.print(module), out);
      case LLVM -> {
        LlvmExport export = LlvmExport.of(group, module, Target.valueOf(target.name()), prefix);
        if (header != null) {
          OutputFile.write(header, export.header().getBytes(StandardCharsets.US_ASCII));
        }
        destination.write(export.code(), out);
      }
      case PTX -> {
        Api api = target == Machine.OPTIX ? Api.OPTIX : Api.CUDA;
        destination.write(
            PtxProgram.of(module, GroupOutline.of(group).named(prefix), api).text(), out);
      }
      case BYTECODE -> {
        Bytecode bytecode = new Bytecode(new ShaderClasses(module).files());
        Path file = destination.file();
        if (file != null && file.toString().toLowerCase(Locale.ROOT).endsWith(".jar")) {
          OutputFile.write(file, bytecode::writeJar);
        } else {
          destination.write(bytecode.listing(), out);
        }
      }
    }
    return 0;
  }

  private void checkFlags() {
    Format needed = target == Machine.CUDA || target == Machine.OPTIX ? Format.PTX : Format.LLVM;
    require(
        target == Machine.HOST || format == needed,
        ("--target " + target + " needs --format " + needed).toLowerCase(Locale.ROOT));
    require(format == Format.LLVM || header == null, "--header needs --format llvm");
    require(
        format == Format.LLVM || format == Format.PTX || name == null,
        "--name needs --format llvm or ptx");
    require(
        format != Format.PTX || lanes == null,
        "--wide needs --format ir or llvm: a GPU's threads are its lanes");
    require(
        format != Format.BYTECODE || lanes == null,
        "--wide needs --format ir or llvm: wide bytecode is made only while a shader runs");
    int most = format == Format.LLVM ? LlvmPrinter.MOST_LANES : Type.Wide.MOST_LANES;
    require(
        lanes == null || (lanes >= 1 && lanes <= most),
        "--wide takes 1 to " + most + " lanes, not " + lanes);
    require(
        name == null || name.equals(Linkage.identifier(name)),
        "--name needs a C identifier, not '" + name + "'");
  }

  private static void require(boolean rule, String message) {
    if (!rule) {
      throw new DiagnosticException(message);
    }
  }

  private ShadingSystem system(CommandFiles files) {
    ShadingSystem.Builder setup = input.newSystem(files, err).backend(Backend.BYTECODE);
    if (pointers != null) {
      setup.option("pointers", pointers.toString());
    }
    if (level != null) {
      setup.option("llvm_optimize", level.toString());
    }
    ShadingSystem system = setup.build();
    Internals.get().options(system).set(Flag.HOST_TEXTURES, textures);
    Internals.get().options(system).set(Flag.READS_IMAGES, format != Format.LLVM);
    return system;
  }
}
