package dev.chiaro.internal.capi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Shader;
import dev.chiaro.internal.capi.boundary.Codec;
import dev.chiaro.internal.capi.boundary.Data;
import dev.chiaro.internal.capi.boundary.Functions;
import dev.chiaro.internal.capi.boundary.Reply;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java side alone. The tests in {@code hosts} call it from C. */
class BoundaryTest {
  @Test
  void aDescriptionCrossesToCAndBackWhole() {
    Shader shader =
        ShaderCalls.shaderCompile(
            "a.osl",
            """
            struct pair { int a; string b; };
            shader a [[ string help = "café" ]] (
                matrix m = 2, string s[] = {"", "é"}, pair p = {1, "x"}, output closure color c = 0) {}
            """,
            new Structs.CompileOptions(List.of(), List.of(), "", false));
    Structs.ShaderInfo info = ShaderCalls.shaderDescribe(shader);
    assertEquals(6, info.parameters().size());
    assertEquals(info, HostRehearsal.call("shader_describe", shader));
  }

  @Test
  void anExceptionComesBackAsAnError() {
    List<String> names = Bridge.FUNCTIONS.list().stream().map(Functions.Function::name).toList();
    try (Arena arena = Arena.ofConfined()) {
      byte[] reply = Bridge.call(names.indexOf("chiaro_group_new"), arena.allocate(16).address());
      Codec codec = Bridge.FUNCTIONS.codec(Structs.Error.class);
      assertEquals(
          new Structs.Error(
              Structs.Failure.MISUSE, "an argument is not a live chiaro_system", List.of()),
          codec.read(Reply.load(Objects.requireNonNull(reply), arena)));
    }
  }

  @Test
  void anImpossibleTypeIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> new Data.Type(Data.Base.FLOAT, -2));
  }

  @Test
  void theHeaderDeclaresEachPublicFunction(@TempDir Path folder) throws IOException {
    Generator.main(new String[] {folder.toString()});
    String declared = Files.readString(Path.of("../hosts/c/include/chiaro.h"));
    String generated = Files.readString(folder.resolve("boundary.h"));
    for (Functions.Function function : Bridge.FUNCTIONS.list()) {
      String header = function.name().startsWith("chiaro_java_") ? generated : declared;
      assertTrue(header.contains(function.name() + "("), function.name());
    }
  }
}
