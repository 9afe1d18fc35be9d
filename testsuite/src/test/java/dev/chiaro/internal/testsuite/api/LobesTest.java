package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static dev.chiaro.internal.testing.Hosts.POINTS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.ClosureType;
import dev.chiaro.Closures;
import dev.chiaro.DataType;
import dev.chiaro.Global;
import dev.chiaro.Lobe;
import dev.chiaro.PointArray;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.testing.Hosts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Flattened closures hold what the trees hold. */
class LobesTest {
  private static final String LAYERED =
      """
      closure color top = 0;
      if (u > 500) top = 0.5 * phong(N, u);
      closure color base = color(0.25, 0.5, 1) * diffuse(N, "label", u > 100 ? "far" : "near");
      if (int(u) % 3) base += 2 * phong(-N, 3);
      Ci = (u - 7) * layer(top, base) + diffuse(N);
      if (int(u) % 5 == 0) Ci = Ci * 0.125;
      """;

  private static ShadingContext bind(ShaderGroup group) {
    return group
        .newContext(NO_SERVICES)
        .input(Global.U, PointArray.of(Hosts.ramp(POINTS)))
        .input(Global.N, PointArray.interleaved(new float[] {0, 0, 1}, 0, 0));
  }

  @ParameterizedTest
  @EnumSource
  void weightsParametersAndNestingAreThoseOfTheTree(Backend backend) {
    ShadingContext tree = bind(Hosts.group(backend, LAYERED));
    int[] handles = new int[POINTS];
    tree.output(Global.CI, PointArray.of(handles)).shade(0, POINTS);

    ShaderGroup group = Hosts.draft(backend, "", LAYERED).flattenClosures().build();
    List<Lobe> lobes = group.lobes().orElseThrow();
    assertEquals(
        "[layer, layer[0].phong, layer[1].diffuse, layer[1].phong, diffuse]", lobes.toString());
    ShadingContext flat = bind(group);
    float[][] weights = new float[lobes.size()][3 * POINTS];
    float[][] exponents = new float[lobes.size()][POINTS];
    String[][] labels = new String[lobes.size()][POINTS];
    for (Lobe lobe : lobes) {
      flat.weight(lobe, PointArray.interleaved(weights[lobe.index()], 0, 3));
      if (lobe.type().equals(Hosts.PHONG)) {
        flat.parameter(lobe, 1, PointArray.of(exponents[lobe.index()]));
      } else if (lobe.type().equals(Hosts.DIFFUSE)) {
        flat.parameter(lobe, 1, PointArray.of(labels[lobe.index()]));
      }
    }
    flat.shade(0, POINTS);

    for (int point = 0; point < POINTS; point++) {
      List<String> found = new ArrayList<>();
      for (Lobe lobe : lobes) {
        int at = lobe.index();
        boolean isHeld = lobe.parent().isEmpty() || weights[0][3 * point] != 0;
        if (isHeld && weights[at][3 * point] != 0) {
          Object detail =
              lobe.type().equals(Hosts.PHONG) ? exponents[at][point] : labels[at][point];
          found.add(
              lobe.type()
                  + " "
                  + weights[at][3 * point]
                  + " "
                  + weights[at][3 * point + 2]
                  + " "
                  + detail);
        }
      }
      List<String> expected = new ArrayList<>();
      walk(tree.closures(), handles[point], expected);
      assertEquals(expected, found, "point " + point);
    }
  }

  private static void walk(Closures closures, int closure, List<String> found) {
    closures.walk(
        closure,
        (lobe, red, _, blue) -> {
          ClosureType type = closures.type(lobe);
          Object detail =
              type.equals(Hosts.PHONG)
                  ? closures.getFloat(lobe, 1, 0)
                  : type.equals(Hosts.DIFFUSE) ? closures.getString(lobe, 1, 0) : null;
          if (red != 0) {
            found.add(type + " " + red + " " + blue + " " + detail);
            for (int held = 0; held < 2 && type.equals(Hosts.LAYER); held++) {
              walk(closures, closures.getClosure(lobe, held, 0), found);
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void closuresKeepTheirStringsWhenAllElseIsDropped(Backend backend) {
    int[] handles = new int[POINTS];
    Closures closures =
        shadeOnce(Hosts.group(backend, "Ci = diffuse(N, \"label\", \"only here\");"), handles);
    List<String> found = new ArrayList<>();
    for (int round = 0; round < 3; round++) {
      System.gc();
      walk(closures, handles[0], found);
    }
    assertEquals(Collections.nCopies(3, "diffuse 1.0 1.0 only here"), found);
  }

  private static Closures shadeOnce(ShaderGroup group, int[] handles) {
    ShadingContext context = bind(group).output(Global.CI, PointArray.of(handles));
    context.shade(0, 1);
    return context.closures();
  }

  @Test
  void closuresOfALoopStayATree() {
    ShaderGroup group =
        Hosts.draft(Backend.WIDE, "", "for (int i = 0; i < u; ++i) Ci += phong(N, i);")
            .flattenClosures()
            .build();
    assertTrue(group.lobes().isEmpty());
    int[] handles = new int[POINTS];
    ShadingContext context = bind(group).output(Global.CI, PointArray.of(handles));
    context.shade(0, 20);
    List<String> found = new ArrayList<>();
    walk(context.closures(), handles[19], found);
    assertEquals(19, found.size());
  }

  @ParameterizedTest
  @EnumSource
  void aStaleHandleIsAnError(Backend backend) {
    int[] handles = new int[POINTS];
    ShadingContext context =
        bind(Hosts.group(backend, "Ci = phong(N, u);")).output(Global.CI, PointArray.of(handles));
    context.shade(0, 20);
    context.shade(20, 20);
    List<String> found = new ArrayList<>();
    assertThrows(IllegalStateException.class, () -> walk(context.closures(), handles[0], found));
    walk(context.closures(), handles[20], found);
    assertEquals(List.of("phong 1.0 1.0 20.0"), found);
  }

  @ParameterizedTest
  @EnumSource
  void aKeywordHasItsDefaultUnlessItIsGiven(Backend backend) {
    ClosureType type =
        ClosureType.of(1, "diffuse", DataType.NORMAL).withKeyword("ior", Value.of(1.5f));
    ShadingSystem system = ShadingSystem.builder().backend(backend).closure(type).build();
    ShaderGroup.Builder draft =
        system
            .newGroup("g")
            .layer("a", Hosts.compile("surface s() { Ci = diffuse(N) + diffuse(N, \"ior\", u); }"));
    int[] handles = new int[POINTS];
    ShadingContext tree = bind(draft.build()).output(Global.CI, PointArray.of(handles));
    tree.shade(0, 4);
    List<Float> found = new ArrayList<>();
    tree.closures()
        .walk(handles[3], (lobe, _, _, _) -> found.add(tree.closures().getFloat(lobe, 1, 0)));
    assertEquals(List.of(1.5f, 3f), found);

    ShaderGroup group = draft.flattenClosures().build();
    float[] ior = new float[POINTS];
    bind(group)
        .parameter(group.lobes().orElseThrow().getFirst(), 1, PointArray.of(ior))
        .shade(0, 4);
    assertEquals(1.5f, ior[3]);
  }
}
