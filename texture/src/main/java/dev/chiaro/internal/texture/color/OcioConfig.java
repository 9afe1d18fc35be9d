package dev.chiaro.internal.texture.color;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.lowering.color.ColorSpace;
import dev.chiaro.internal.lowering.color.Curve;
import dev.chiaro.internal.lowering.color.CurveNodes;
import dev.chiaro.internal.lowering.color.Gamut;
import dev.chiaro.internal.lowering.color.StandardSpaces;
import dev.chiaro.internal.lowering.group.ColorSystem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An OpenColorIO config, which remembers the answers of its {@link OcioProcess}. */
public final class OcioConfig implements ColorConfig {
  /** Shaders can make up any number of names. */
  private static final int MOST_NAMES = 1 << 12;

  private static final int LONGEST_NAME = 1024;

  /** A lattice with more nodes on a side is sampled at this many. */
  private static final int LARGEST_CUBE = 65;

  private final String path;
  private final @Nullable ColorSystem chosen;
  private final OcioProcess process;
  private final Map<String, String> names = new HashMap<>();
  private final Map<Route, List<Step>> steps = new HashMap<>();
  private @Nullable String working;

  /**
   * Reads nothing yet.
   *
   * @param chosen the working space if the config has it; else it is the role {@code scene_linear}
   */
  public OcioConfig(String path, @Nullable ColorSystem chosen) {
    this.path = path;
    this.chosen = chosen;
    process = new OcioProcess(path);
  }

  @Override
  public synchronized @Nullable String find(String name) {
    if (name.isEmpty() || name.length() > LONGEST_NAME || name.indexOf(0) >= 0) {
      return null;
    } else if (names.size() > MOST_NAMES) {
      names.clear();
    }
    String found = names.computeIfAbsent(name, _ -> process.text(OcioServer.Request.NAME, name));
    return found.isEmpty() ? null : found;
  }

  @Override
  public synchronized String working() {
    if (working == null && chosen != null) {
      working =
          StandardSpaces.nameIn(this, new ColorSpace.Standard(Curve.LINEAR, Gamut.of(chosen)));
    }
    working = working != null ? working : find("scene_linear");
    if (working == null) {
      throw new DiagnosticException("the color config \"" + path + "\" has no role scene_linear");
    }
    return working;
  }

  @Override
  public Route toView(String display, String view) {
    String shown = display.isEmpty() ? process.text(OcioServer.Request.DISPLAY) : display;
    String look = view.isEmpty() ? process.text(OcioServer.Request.VIEW, shown) : view;
    if (look.isEmpty()) {
      throw new DiagnosticException(
          "the color config \"" + path + "\" has no display called \"" + shown + "\"");
    }
    return new Route(working(), shown, look);
  }

  @Override
  public String identity() {
    return process.text(OcioServer.Request.IDENTITY);
  }

  @Override
  public void convert(Route route, float[] colors, int count) {
    process.convert(route, OcioServer.WHOLE, colors, count);
  }

  @Override
  public synchronized List<Step> steps(Route route) {
    return steps.computeIfAbsent(route, this::translate);
  }

  /** OpenColorIO writes no OSL for its tables, so those are read off by running them. */
  private List<Step> translate(Route route) {
    List<Step> all = new ArrayList<>();
    for (OcioServer.Part part : process.parts(route)) {
      int index = all.size();
      int side = Math.min(part.side(), LARGEST_CUBE);
      all.add(
          switch (part.kind()) {
            case CODE -> {
              SourceFile source =
                  new SourceFile("OpenColorIO's shader", ByteString.of(part.code()));
              yield new Step.Code(ShaderCompiler.compile(source, CompileOptions.DEFAULT).result());
            }
            case CURVES ->
                new Step.Curves(sample(route, index, CurveNodes.COUNT, i -> CurveNodes.at(i / 3)));
            case TRILINEAR, TETRAHEDRAL ->
                new Step.Cube(
                    side,
                    part.kind() == OcioServer.Kind.TETRAHEDRAL,
                    sample(
                        route,
                        index,
                        side * side * side,
                        i -> i / 3 / Math.powExact(side, i % 3) % side / (side - 1.0)));
          });
    }
    return List.copyOf(all);
  }

  private List<Float> sample(Route route, int part, int count, IntToDoubleFunction component) {
    float[] colors = new float[3 * count];
    for (int i = 0; i < colors.length; i++) {
      colors[i] = (float) component.applyAsDouble(i);
    }
    process.convert(route, part, colors, count);
    return IntStream.range(0, colors.length).mapToObj(i -> colors[i]).toList();
  }
}
