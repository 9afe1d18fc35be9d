package dev.chiaro.internal.capi;

import dev.chiaro.Shader;
import dev.chiaro.internal.capi.Structs.ClosureField;
import dev.chiaro.internal.capi.Structs.Setting;
import dev.chiaro.internal.capi.boundary.Codec;
import dev.chiaro.internal.capi.boundary.Data;
import dev.chiaro.internal.capi.boundary.Reply;
import dev.chiaro.internal.frontend.oso.Values;
import java.lang.foreign.Arena;
import java.util.List;

/** Does what a C host does, so that the JVM's start-up cache has the classes for it. */
public final class HostRehearsal {
  private HostRehearsal() {}

  /** Compiles a shader's source, with a float parameter {@code scale}, as two layers. */
  public static void run(String path) {
    Data.Type normal = new Data.Type(Data.Base.NORMAL, 0);
    HostedSystem system =
        crossed(
            SystemCalls.systemNew(
                crossed(
                    new Structs.SystemOptions(
                        List.of(new Structs.Option("commonspace", "world")),
                        List.of("."),
                        List.of(),
                        List.of(),
                        List.of("camera"),
                        List.of(
                            new Structs.ClosureType(
                                "diffuse",
                                1,
                                12,
                                4,
                                false,
                                List.of(new ClosureField(new Data(normal, Values.NONE), 0, "")))),
                        true,
                        0,
                        0))));
    Shader compiled =
        ShaderCalls.shaderCompileFile(
            path, crossed(new Structs.CompileOptions(List.of(), List.of(), "", false)));
    Shader shader = ShaderCalls.shaderParse(path, ShaderCalls.shaderOso(compiled));
    var _ = crossed(ShaderCalls.shaderDescribe(shader));
    HostedGroup group = GroupCalls.groupNew(system, "rehearsal");
    Data two = new Data(new Data.Type(Data.Base.FLOAT, 0), new Values.Floats(List.of(2f)));
    GroupCalls.groupAddLayer(
        group, "a", shader, List.of(crossed(new Setting("scale", two, false, false))));
    GroupCalls.groupAddLayer(group, "b", shader, List.of());
    GroupCalls.groupConnect(group, "a", "Cout", "b", "Cin");
    var _ = crossed(GroupCalls.groupDescribe(group));
    var _ = crossed(GroupCalls.groupFind(group, "Cout"));
    for (int lanes : new int[] {1, 16}) {
      var options =
          new Structs.ProgramOptions(
              lanes, List.of(new Structs.Output(1, "Cout", false)), List.of(), false);
      var program =
          PrivateCalls.javaCompile(
              group, crossed(options), crossed(new PrivateCalls.Abilities(true, true)));
      var _ = crossed(PrivateCalls.javaFinish(PrivateCalls.javaContext(program.hosted()), true));
      var _ = crossed(program);
    }
  }

  /** The value after its way to C and back. */
  @SuppressWarnings("unchecked") // The codec is that of the value's class.
  static <T> T crossed(T value) {
    Codec codec = Bridge.FUNCTIONS.codec(value.getClass());
    try (Arena arena = Arena.ofConfined()) {
      return (T) codec.read(Reply.load(Reply.of(codec, value, false), arena));
    }
  }
}
