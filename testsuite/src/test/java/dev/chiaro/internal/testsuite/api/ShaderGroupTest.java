package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static dev.chiaro.internal.testing.Hosts.assertRefused;
import static dev.chiaro.internal.testing.Hosts.compile;
import static dev.chiaro.internal.testing.Hosts.draft;
import static dev.chiaro.internal.testing.Hosts.shade;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.Backend;
import dev.chiaro.Global;
import dev.chiaro.Needs;
import dev.chiaro.PointArray;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShaderGroup.Hint;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Tier;
import dev.chiaro.Value;
import dev.chiaro.internal.testing.Hosts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShaderGroupTest {
  private static final Shader SCALE =
      compile(
          """
          shader scale(float x = u, float by = 1, string tag = "", output float out = 0) {
            out = x * by + strlen(tag);
          }
          """);

  private static ShaderGroup.Builder chain(ShadingSystem system) {
    return system
        .newGroup("chain")
        .layer("first", SCALE)
        .layer("main", SCALE)
        .set("first", "by", Value.of(2f))
        .set("first", "tag", Value.of("é\"\n"))
        .set("main", "by", Value.of(3f), Hint.INTERACTIVE)
        .connect("first", "out", "main", "x")
        .output("main", "out");
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void aSerializedGroupComesBackWhole(Backend backend) {
    ShadingSystem system = Hosts.system(backend);
    String text = chain(system).build().serialize();
    system.register(SCALE);
    ShaderGroup.Builder again = system.newGroup("again").parse(text);
    assertEquals(List.of("first", "main"), List.copyOf(again.layers().keySet()));
    ShaderGroup group = again.output("main", "out").build();
    assertEquals(text, group.serialize());
    assertArrayEquals(new float[] {12, 18, 24}, shade(group, NO_SERVICES, 3));
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void anInteractiveChangeReachesAContextThatExists(Backend backend) {
    ShaderGroup group = chain(Hosts.system(backend)).build();
    float[] out = new float[2];
    ShadingContext context = Hosts.bind(group.newContext(NO_SERVICES), out);
    context.shade(0, 1);
    group.setInteractive("main", "by", Value.of(10f));
    context.shade(1, 1);
    assertArrayEquals(new float[] {12, 60}, out);
    assertRefused("not an interactive", () -> group.setInteractive("first", "by", Value.of(1f)));
    assertRefused("has type float", () -> group.setInteractive("main", "by", Value.of("much")));
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void entryLayersRunOnlyWhatTheyNeed(Backend backend) {
    ShaderGroup group =
        Hosts.system(backend)
            .newGroup("entries")
            .layer("lazy", SCALE)
            .layer("entry", compile("shader e(float x = 0) { if (u == 1) printf(\"%g\", x); }"))
            .layer("last", compile("shader last() { printf(\"last\"); }"))
            .connect("lazy", "out", "entry", "x")
            .set("lazy", "by", Value.of(4f))
            .output("lazy", "out")
            .entry("entry")
            .build();
    List<String> printed = new ArrayList<>();
    float[] out = {7, 7};
    ShadingContext context =
        group
            .newContext(NO_SERVICES)
            .input(Global.U, PointArray.of(new float[] {1, 2}))
            .output("lazy", "out", PointArray.of(out))
            .onReport(report -> printed.add(report.text()));
    context.shade(0, 1);
    context.shade(1, 1);
    assertEquals(List.of("4"), printed);
    assertArrayEquals(new float[] {4, 0}, out);
  }

  @Test
  void needsLeaveOutWhatTheValuesMakeDead() {
    ShaderGroup.Builder draft =
        draft(
            Backend.SCALAR,
            "int fancy = 0, float wet = 0 [[ int interpolated = 1 ]],",
            """
            out = u + wet;
            Ci = diffuse(N);
            if (fancy) {
              getattribute("camera", "fov", out);
              getattribute(format("n%d", int(v)), out);
              out += Dx(P[0]) + raytype("shadow") + length(transform("object", dPdu));
              out += (float) texture("grime.tx", u, u);
              Ci = phong(N, 2);
            }
            """);
    Needs plain = draft.build().needs();
    assertEquals(Set.of(Global.U, Global.N), plain.globals());
    assertEquals(Set.of(), plain.derivatives());
    assertEquals(Set.of(Global.CI), plain.globalsWritten());
    assertEquals("[] [float wet] [] [diffuse] [] []", lookups(plain));

    Needs fancy = draft.set("main", "fancy", Value.of(1)).build().needs();
    assertEquals(Set.of(Global.P, Global.U, Global.V, Global.N, Global.DPDU), fancy.globals());
    assertEquals(Set.of(Global.P, Global.U), fancy.derivatives());
    assertEquals(
        "[float camera/fov, float ?] [float wet] [grime.tx] [phong] [object] [shadow]",
        lookups(fancy));
  }

  private static String lookups(Needs needs) {
    List<String> lists = new ArrayList<>();
    for (Needs.Kind kind : Needs.Kind.values()) {
      lists.add(needs.lookups(kind).toString());
    }
    return String.join(" ", lists);
  }

  @Test
  void aWrongCallNamesItsCauseAndChangesNothing() {
    ShadingSystem system = Hosts.system(Backend.SCALAR);
    ShaderGroup.Builder draft = chain(system);
    String before = draft.build().serialize();

    assertRefused("no layer is called \"x\"", () -> draft.set("x", "by", Value.of(1f)));
    assertRefused("no parameter \"buy\"", () -> draft.set("main", "buy", Value.of(1f)));
    assertRefused("has type float", () -> draft.set("main", "by", Value.of("one")));
    assertRefused("must come first", () -> draft.connect("main", "out", "first", "x"));
    assertRefused("(string)", () -> draft.connect("first", "tag", "main", "by"));
    assertRefused("no parameter \"u\"", () -> draft.output("main", "u"));
    assertEquals(before, draft.build().serialize());
    assertEquals(List.of(), draft.build().warnings());
    assertRefused("has no shader", () -> system.newGroup("empty").build());
    assertRefused(
        "text:2:1: error: cannot find", () -> system.newGroup("text").parse("\nshader x"));
  }

  @Test
  void serializedValuesThatSuitNothingAreWarnings() {
    ShadingSystem system = Hosts.system(Backend.SCALAR);
    system.register(SCALE);
    ShaderGroup group = system.newGroup("g").parse("param float gone 1; shader scale s;").build();
    assertEquals(
        "layer \"s\" (shader \"scale\") has no parameter \"gone\"",
        group.warnings().getFirst().message());
  }

  @Test
  void settingsChangeNoResult() {
    for (ShadingSystem.Pointers mode : ShadingSystem.Pointers.values()) {
      for (int level = 0; level <= 3; level++) {
        ShadingSystem system = ShadingSystem.builder().pointers(mode).optimization(level).build();
        assertArrayEquals(new float[] {12, 18}, shade(chain(system).build(), NO_SERVICES, 2));
      }
    }
    assertEquals(Tier.SCALAR, Hosts.system(Backend.BYTECODE).tier());
    assertEquals(Tier.VECTORS, Hosts.system(Backend.VECTORS).tier());
    assertEquals(Tier.MACHINE_SCALAR, Hosts.system(Backend.SCALAR).tier());
    assertEquals(Tier.MACHINE_WIDE, ShadingSystem.builder().build().tier());
    assertRefused("whole number", () -> ShadingSystem.builder().option("debug_nan", "on").build());
  }
}
