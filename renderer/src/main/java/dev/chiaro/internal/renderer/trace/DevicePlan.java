package dev.chiaro.internal.renderer.trace;

import dev.chiaro.Backend;
import dev.chiaro.LayerParameter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.closure.ClosureRoom;
import dev.chiaro.internal.renderer.closure.LobeProgram;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.kernel.ClosureKind;
import dev.chiaro.internal.renderer.kernel.KernelSet;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.Layout.Constant;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.shading.SiteValues;
import dev.chiaro.internal.renderer.shading.Stage;
import dev.chiaro.internal.runtime.kernel.BlockPlan;
import dev.chiaro.internal.runtime.kernel.CalledGroup;
import dev.chiaro.internal.runtime.kernel.DeviceKernel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a GPU's threads lay out their own blocks, and what they do for each key. */
public final class DevicePlan {
  final Backend device;
  private final Scene scene;
  private final PictureLayers layers;
  private final int[] constants;
  private final int probe;
  private final int site;
  private final int outputs;
  private final int nodes;
  private final int words;
  private final List<ShaderGroup> groups;

  /** The kernels are those that the processor would run. */
  public DevicePlan(
      Scene scene, PictureLayers layers, ClosureRoom room, KernelSet kernels, Backend device) {
    this.device = device;
    this.scene = scene;
    this.layers = layers;
    groups = scene.surfaces().stream().distinct().toList();
    boolean hasTrees = groups.stream().anyMatch(group -> group.lobes().isEmpty());
    probe = Layout.Control.STEPS + 2 * room.steps();
    site = probe + Layout.Probe.WORDS + Layout.Path.COLUMNS;
    int media = site + room.columns() + Workbench.SPARE_COLUMNS;
    outputs = media + (kernels.hasVolumes() ? (Layout.Medium.MOST + 1) * Layout.Medium.WORDS : 0);
    nodes = outputs + 1 + layerPlanes();
    words = nodes + (hasTrees ? Layout.Node.WORDS + Layout.Node.WORK_WORDS : 0) + 1;

    constants = Arrays.copyOf(kernels.constants(), Constant.COUNT);
    constants[Constant.PATH_STRIDE] = 1;
    constants[Constant.SITE_STRIDE] = 1;
    constants[Constant.HAS_ENGINE] = device == Backend.OPTIX ? 1 : 0;
    constants[Constant.HAS_TREES] = hasTrees ? 1 : 0;
    constants[Constant.LAYER_PLANES] = layerPlanes();
    constants[Constant.PROBE_START] = probe;
    constants[Constant.MEDIA_START] = media;
    constants[Constant.OUTPUTS_START] = outputs;
    constants[Constant.NODES_START] = nodes;
  }

  private int layerPlanes() {
    return layers.planeCount() - 3;
  }

  /** The table that {@link Layout.Scene#RECIPES} describes. */
  public int[] recipes() {
    int keys = Layout.Key.MATERIALS + scene.materials().size();
    List<Integer> table = new ArrayList<>();
    for (PictureLayers.Layer layer : layers.list()) {
      int column = PictureLayers.columnOf(layer);
      for (int channel = 0; channel < layer.channels(); channel++) {
        table.add(
            layer.name().equals(Settings.ALPHA)
                ? outputs
                : column >= 0 ? site + column + channel : outputs + 1 + table.size());
      }
    }
    List<Integer> steps = new ArrayList<>();
    for (int key = 0; key < keys; key++) {
      ShaderGroup group =
          key == Layout.Key.BACKGROUND && scene.background() == null
              ? null
              : Wavefront.groupOf(scene, key);
      LobeProgram program =
          key == Layout.Key.EMERGING
              ? LobeProgram.EMERGING
              : group == null ? LobeProgram.EMPTY : group.lobes().map(LobeProgram::of).orElse(null);
      int[] recipe = new int[Layout.Recipe.WORDS];
      recipe[Layout.Recipe.GROUP] = group == null ? -1 : groups.indexOf(group);
      recipe[Layout.Recipe.WANTED] = group == null ? 0 : SiteValues.wantedBy(group.needs());
      recipe[Layout.Recipe.STEP_COUNT] = -1;
      if (program != null) {
        recipe[Layout.Recipe.LOBE_COUNT] = program.lobeCount();
        recipe[Layout.Recipe.STEP_COUNT] = program.steps().length / 2;
        recipe[Layout.Recipe.STEPS] = layerPlanes() + keys * Layout.Recipe.WORDS + steps.size();
        Arrays.stream(program.steps()).forEach(steps::add);
      }
      Arrays.stream(recipe).forEach(table::add);
    }
    return Stream.concat(table.stream(), steps.stream()).mapToInt(Integer::intValue).toArray();
  }

  /** The kernel with all that it works on, for a stage whose memory has the recipes. */
  DeviceKernel.Parts parts(Stage stage) {
    return new DeviceKernel.Parts(
        KernelSet.text("follow"),
        constants,
        stage.memory().block(),
        words,
        blockPlan(),
        groups.stream().map(this::called).toList(),
        constants[Constant.HAS_ENGINE] == 0 ? MemorySegment.NULL : corners(stage.scene().mesh()));
  }

  private BlockPlan blockPlan() {
    return new BlockPlan(
        mapped(SiteValues.GLOBALS, columns -> columns.plus(site)),
        site + Layout.Site.RAY_TYPE,
        mapped(SiteValues.USER_DATA, columns -> columns.plus(site)),
        new BlockPlan.Trace(
            KernelSet.text("probe_alone"),
            probe + Layout.Probe.ORIGIN,
            probe + Layout.Probe.TRIANGLE,
            mapped(
                SiteValues.MESSAGES,
                message -> new BlockPlan.Message(message.type(), probe + message.word()))),
        ClosureKind.GGX,
        nodes,
        nodes + Layout.Node.WORDS);
  }

  private static <K, V> Map<K, V> mapped(Map<K, V> map, UnaryOperator<V> change) {
    return map.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> change.apply(entry.getValue())));
  }

  private CalledGroup called(ShaderGroup group) {
    Map<LayerParameter, Integer> wanted = new LinkedHashMap<>();
    int word = outputs + 1;
    for (PictureLayers.Layer layer : layers.list()) {
      LayerParameter output = scene.groups().output(group, layer.name()).orElse(null);
      if (output != null
          && PictureLayers.columnOf(layer) < 0
          && !layer.name().equals(Settings.ALPHA)) {
        wanted.put(output, word);
      }
      word += layer.channels();
    }
    List<Integer> lobes = LobeProgram.columnsOf(group.lobes().orElse(List.of()));
    return new CalledGroup(group, lobes.stream().map(column -> site + column).toList(), wanted);
  }

  private static MemorySegment corners(Mesh mesh) {
    MemorySegment corners = Arena.ofAuto().allocate(ValueLayout.JAVA_FLOAT, 9L * mesh.size());
    float[] own = new float[9];
    for (int triangle = 0; triangle < mesh.size(); triangle++) {
      for (int corner = 0; corner < 3; corner++) {
        mesh.position(triangle, corner).store(own, corner);
      }
      MemorySegment.copy(
          own,
          0,
          corners,
          ValueLayout.JAVA_FLOAT,
          (long) Float.BYTES * own.length * triangle,
          own.length);
    }
    return corners;
  }
}
