package dev.chiaro.internal.lowering;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.check.BuiltinDeclarations;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.op.Library;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The table of ops agrees with the library below it and with the declarations above it. */
class ShadeOpTest {
  /** These compile, and are refused when a shader that calls one is loaded. */
  private static final Set<String> WITHOUT_A_ROW = Set.of("bump", "displace", "random");

  @ParameterizedTest
  @EnumSource
  void theLibraryHasEachFunctionByComponent(ShadeOp.ByComponent op) {
    assertTrue(Library.has("osl_" + op.name().toLowerCase(Locale.ROOT)));
  }

  @Test
  void eachDeclaredBuiltinHasARow() {
    SourceFile empty = new SourceFile("test.osl", ByteString.EMPTY);
    String header = ShaderCompiler.preprocess(empty, CompileOptions.DEFAULT).result().toString();
    Set<String> declared = new TreeSet<>();
    Pattern.compile(
            "(?<!closure\\s{1,9})\\b\\w+\\s+(\\w+)\\s*\\([^()]*\\)\\s*\\[\\s*\\[\\s*int\\s+builtin")
        .matcher(header)
        .results()
        .forEach(found -> declared.add(found.group(1)));
    assertTrue(declared.contains("sin"), header);
    BuiltinDeclarations.functions().forEach(function -> declared.add(function.name()));
    declared.removeIf(
        name -> ShadeOp.of(new Op(name, List.of(), List.of(), "", List.of(), "", 0)) != null);
    assertEquals(WITHOUT_A_ROW, declared);
  }
}
