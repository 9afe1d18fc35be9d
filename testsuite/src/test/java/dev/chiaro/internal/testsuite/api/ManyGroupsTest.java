package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.chiaro.Backend;
import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Tier;
import dev.chiaro.Value;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.testing.Hosts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One system and one context serve a whole scene. */
class ManyGroupsTest {
  private static final Shader SCALE =
      Hosts.compile(
          """
          shader scale(float by = 1, float gain = 1, string tag = "", output float out = 0) {
            out = by * gain * u + v + (concat(tag, u > 3 ? "!" : "") == "7!");
          }
          """);

  @Test
  void oneContextShadesGroupsOfEveryBackEndInTurn() {
    ShadingSystem system = Hosts.system(Backend.WIDE);
    List<Backend> backends =
        List.of(Backend.WIDE, Backend.SCALAR, Backend.VECTORS, Backend.BYTECODE);
    List<ShaderGroup.Builder> drafts = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      drafts.add(
          system
              .newGroup("g" + i)
              .backend(backends.get(i % 4))
              .layer("main", SCALE)
              .set("main", "by", Value.of((float) i))
              .set("main", "tag", Value.of(Integer.toString(i)))
              .set("main", "gain", Value.of(i % 2 + 1f), ShaderGroup.Hint.INTERACTIVE)
              .output("main", "out"));
    }
    List<ShaderGroup> groups = system.buildAll(drafts);
    assertEquals(
        List.of(Tier.MACHINE_WIDE, Tier.MACHINE_SCALAR, Tier.LOOPS, Tier.SCALAR),
        groups.stream().limit(4).map(group -> group.statistics().tier()).toList());
    float[] out = new float[40];
    ShadingContext context =
        system.newContext(NO_SERVICES).input(Global.U, PointArray.of(Hosts.ramp(40)));
    groups.forEach(group -> context.use(group).output("main", "out", PointArray.of(out)));
    for (int turn = 0; turn < 900; turn++) {
      int i = turn * 7 % 300;
      context.use(groups.get(i)).shade(0, 40);
      assertEquals(39f * i * (i % 2 + 1) + (i == 7 ? 1 : 0), out[39]);
    }
  }

  @Test
  void theFirstGroupThatFailsIsReported() {
    ShadingSystem system = Hosts.system(Backend.WIDE);
    Hosts.assertRefused(
        "has no shader",
        () ->
            system.buildAll(List.of(system.newGroup("a").layer("x", SCALE), system.newGroup("b"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.b", "a b", "a.out", "say \"x\";", "é"})
  void aLayerMayHaveAnyNameAndIsStoredUnderIt(String name) {
    ShadingSystem system = Hosts.system(Backend.SCALAR);
    system.register(SCALE);
    String text =
        system
            .newGroup("g")
            .layer("", SCALE)
            .layer(name, SCALE)
            .layer("main", SCALE)
            .connect("scale_0", "out", name, "by")
            .connect(name, "out", "main", "by")
            .serialize();
    ShaderGroup group = system.newGroup("again").parse(text).output("main", "out").build();
    assertEquals(List.of("scale_0", name, "main"), List.copyOf(group.layers().keySet()));
    assertEquals(8f, Hosts.shade(group, NO_SERVICES, 3)[2]);
  }

  @ParameterizedTest
  @EnumSource(names = {"WIDE", "SCALAR", "VECTORS", "BYTECODE"})
  void stringsGoWithTheirGroupsAndTheirInteractiveValues(Backend backend) {
    int before = Strings.count();
    ShadingSystem system = Hosts.system(backend);
    Shader shader =
        Hosts.compile(
            "shader s(string a = \"\", string b = \"\", output float out = 0) { out = strlen(concat(u > 0 ? a : \"\", b)); }");
    for (int i = 0; i < 200; i++) {
      ShaderGroup group =
          system
              .newGroup("g")
              .layer("main", shader)
              .set("main", "a", Value.of("name " + i))
              .set("main", "b", Value.of(""), ShaderGroup.Hint.INTERACTIVE)
              .output("main", "out")
              .build();
      group.setInteractive("main", "b", Value.of("value " + i));
      assertEquals(11f + 2 * Integer.toString(i).length(), Hosts.shade(group, NO_SERVICES, 2)[1]);
    }
    // Nothing says when the cleaner has run, so this waits for as long as the test may take.
    assertTimeoutPreemptively(
        Duration.ofMinutes(2),
        () -> {
          while (Strings.count() > before + 100) {
            System.gc();
          }
        });
  }
}
