package dev.chiaro.internal.capi;

import dev.chiaro.Diagnostic;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.capi.Structs.CompileOptions;
import dev.chiaro.internal.capi.Structs.Metadata;
import dev.chiaro.internal.capi.Structs.Parameter;
import dev.chiaro.internal.capi.Structs.ShaderInfo;
import dev.chiaro.internal.capi.boundary.Data;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.OutputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The functions of {@code chiaro.h} on shaders. */
public final class ShaderCalls {
  private ShaderCalls() {}

  public static Shader shaderCompileFile(String path, CompileOptions options) {
    return compiler(options).compile(Path.of(path));
  }

  public static Shader shaderCompile(String name, String source, CompileOptions options) {
    return compiler(options).compile(name, source);
  }

  private static OslCompiler compiler(CompileOptions options) {
    OslCompiler compiler = new OslCompiler().warningsAreErrors(options.warningsAreErrors());
    options.folders().forEach(folder -> compiler.include(Path.of(folder)));
    for (String macro : options.macros()) {
      String[] parts = macro.split("=", 2);
      if (macro.startsWith("!")) {
        compiler.undefine(macro.substring(1));
      } else {
        compiler.define(parts[0], parts.length == 1 ? "1" : parts[1]);
      }
    }
    return options.prelude().isEmpty() ? compiler : compiler.prelude(Path.of(options.prelude()));
  }

  public static Shader shaderRead(String path) {
    return Shader.fromOso(Path.of(path));
  }

  public static Shader shaderParse(String name, ByteString oso) {
    return Shader.fromOso(name, oso.toByteArray());
  }

  public static ByteString shaderOso(Shader shader) {
    return ByteString.of(shader.toOso());
  }

  public static void shaderWrite(Shader shader, String path) {
    OutputFile.write(Path.of(path), shader.toOso());
  }

  public static ShaderInfo shaderDescribe(Shader shader) {
    Master master = Internals.get().master(shader);
    return new ShaderInfo(
        shader.name(),
        shader.kind(),
        master.params().stream().map(ShaderCalls::parameter).toList(),
        metadata(master.metadata()),
        lines(shader.warnings()));
  }

  static String lines(List<Diagnostic> warnings) {
    return warnings.stream().map(Diagnostic::toString).collect(Collectors.joining("\n"));
  }

  private static Parameter parameter(Symbol symbol) {
    return new Parameter(
        symbol.name(),
        Data.Type.of(symbol.type()),
        symbol.kind() == SymbolKind.OUTPUT_PARAM,
        symbol.hasInitOps(),
        whole(symbol.type(), symbol.values()),
        symbol.type().structName(),
        symbol.structFields(),
        metadata(symbol.metadata()));
  }

  private static List<Metadata> metadata(List<dev.chiaro.internal.frontend.oso.Metadata> items) {
    return items.stream()
        .map(item -> new Metadata(item.name(), whole(item.type(), item.values())))
        .toList();
  }

  /** A {@code .oso} may list fewer values than its type has. */
  private static Data whole(OslType type, Values values) {
    if (values.size() == 0) {
      return new Data(Data.Type.of(type), values);
    }
    var padded = dev.chiaro.internal.runtime.group.Parameter.padded("", type, values);
    return new Data(Data.Type.of(padded.type()), padded.values());
  }
}
