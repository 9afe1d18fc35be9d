package dev.chiaro.internal.capi;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.capi.Structs.ClosureField;
import dev.chiaro.internal.capi.boundary.Codec;
import dev.chiaro.internal.capi.boundary.Data;
import dev.chiaro.internal.capi.boundary.Functions;
import dev.chiaro.internal.capi.boundary.Reply;
import dev.chiaro.internal.frontend.oso.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Calls the bridge as a C host does, so that the JVM's start-up cache has all that this takes. */
public final class HostRehearsal {
  private static final String MATERIAL =
      """
      surface material(color Cin = 1, string name = "a.tx", int count = 0) {
        float size = 1;
        getattribute("geom:size", size);
        normal bent = normalize(transform("object", "world", N + Dx(size) * dPdu));
        closure color coat = diffuse(bent, "label", "coat");
        Ci = Cin * texture(name, u, v) * diffuse(N) + (raytype("camera") ? size : 0.5) * coat;
      }
      """;

  private HostRehearsal() {}

  /** Compiles a group with a source file's shader, which has the parameters scale and Cout. */
  public static void run(String path) {
    // A host's thread has an ordinary stack, and so takes other ways than a command's.
    CompletableFuture.runAsync(() -> rehearse(path), work -> new Thread(work).start()).join();
  }

  private static void rehearse(String path) {
    var options = new Structs.CompileOptions(List.of(), List.of(), "", false);
    Object system = call("system_new", systemOptions());
    call("system_warnings", system);
    call("shader_write", call("shader_compile_file", path, options), "pattern.oso");
    Object pattern = call("system_load", system, "pattern");
    Object oso = call("shader_oso", call("shader_compile", "material", MATERIAL, options));
    Object material = call("shader_parse", "material", oso);
    call("system_register", system, "material", material);
    call("shader_describe", material);

    Object group = call("group_new", system, "rehearsal");
    Data two = new Data(new Data.Type(Data.Base.FLOAT, 0), new Values.Floats(List.of(2f)));
    call(
        "group_add_layer",
        group,
        "a",
        pattern,
        List.of(new Structs.Setting("scale", two, false, false)));
    Data name =
        new Data(
            new Data.Type(Data.Base.STRING, 0), new Values.Strings(List.of(ByteString.of("b.tx"))));
    Data three = new Data(new Data.Type(Data.Base.INT, 0), new Values.Ints(List.of(3)));
    call(
        "group_add_layer",
        group,
        "b",
        material,
        List.of(
            new Structs.Setting("name", name, false, false),
            new Structs.Setting("count", three, false, false)));
    call("group_connect", group, "a", "Cout", "b", "Cin");
    call("group_describe", group);
    call("group_find", group, "Cout");
    for (int lanes : new int[] {1, 1, 1, 16}) {
      List<Structs.Output> outputs = List.of(new Structs.Output(0, "Cout", false));
      var compiled =
          (PrivateCalls.Compiled)
              call(
                  "java_compile",
                  call("group_copy", system, group),
                  new Structs.ProgramOptions(lanes, outputs, List.of(), false),
                  new PrivateCalls.Abilities(true, true, true));
      Object context = call("java_context", compiled.hosted());
      long workspace = Arena.global().allocate(compiled.plan().workspaceBytes()).address();
      call("java_serve", context, compiled.hosted(), workspace, -1);
      call("java_finish", context, true);
    }
  }

  private static Structs.SystemOptions systemOptions() {
    Data normal = new Data(new Data.Type(Data.Base.NORMAL, 0), Values.NONE);
    Data label = new Data(new Data.Type(Data.Base.STRING, 0), Values.NONE);
    Data pair = new Data(new Data.Type(Data.Base.FLOAT, 2), Values.NONE);
    List<ClosureField> fields =
        List.of(
            new ClosureField(normal, 0, ""),
            new ClosureField(label, 16, "label"),
            new ClosureField(pair, 24, "pair"));
    return new Structs.SystemOptions(
        List.of(
            new Structs.Option("lockgeom", "1"),
            new Structs.Option("commonspace", "world"),
            new Structs.Option("greedyjit", "1"),
            new Structs.Option("searchpath:shader", ".")),
        List.of(),
        List.of(),
        List.of(),
        List.of("camera"),
        List.of(new Structs.ClosureType("diffuse", 1, 32, 8, false, fields)),
        true,
        0,
        0);
  }

  /** The result of a function after its way to C and back, or true if it has none. */
  static Object call(String name, Object... arguments) {
    List<Functions.Function> all = Bridge.FUNCTIONS.list();
    int number = all.stream().map(Functions.Function::name).toList().indexOf("chiaro_" + name);
    Functions.Function function = all.get(number);
    try (Arena arena = Arena.ofConfined()) {
      long given = Reply.load(Reply.of(function.parameters(), List.of(arguments)), arena);
      byte[] reply = Bridge.call(number, given);
      Codec result = function.result();
      if (reply != null && reply[reply.length - Integer.BYTES] != 0) {
        Codec error = Bridge.FUNCTIONS.codec(Structs.Error.class);
        throw new IllegalStateException(error.read(Reply.load(reply, arena)).toString());
      }
      if (reply == null || result == null) {
        return true;
      }
      long block = Reply.load(reply, arena);
      return result.read(
          result instanceof Codec.Text
              ? arena.allocateFrom(ValueLayout.JAVA_LONG, block).address()
              : block);
    }
  }
}
