package dev.chiaro.internal.renderer.kernel;

import dev.chiaro.internal.renderer.geometry.Bvh;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Camera;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.SceneException;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.runtime.kernel.WordBlock;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The block that all threads read: settings, triangles, their tree, and what paths aim at. */
public final class SceneMemory {
  private static final int MIN_SKY_SIDE = 32;
  private static final int CACHE_LINE = 16;
  private static final int TRIANGLES_AT_ONCE = 64;
  private static final int TABULATED =
      ClosureKind.DIELECTRIC_BSDF.bit()
          | ClosureKind.CONDUCTOR_BSDF.bit()
          | ClosureKind.GENERALIZED_SCHLICK_BSDF.bit()
          | ClosureKind.SHEEN_BSDF.bit()
          | ClosureKind.THINLAYER.bit();

  private final int[] header = new int[Layout.Scene.WORDS];
  private final WordBlock block;
  private final boolean hasTree;
  private int end = Layout.Scene.WORDS;

  /**
   * Lays a scene out. The background's table is left for {@link #putSkyRow} to fill.
   *
   * @param tree null while the mesh is being displaced, when no path is traced
   * @param recipes as {@link Layout.Scene#RECIPES} says, or none if no GPU renders
   */
  public SceneMemory(
      Scene scene, Settings settings, KernelSet kernels, @Nullable Bvh tree, int[] recipes) {
    hasTree = tree != null;
    Mesh mesh = scene.mesh();
    Scene.Background background = scene.background();
    boolean hasBackground =
        background != null && scene.materials().get(background.material()).surface() != null;
    int resolution = background != null && hasBackground && hasTree ? background.resolution() : 0;
    int side = resolution > 0 ? Math.max(resolution, MIN_SKY_SIDE) : 0;
    int[] lights = lightsOf(scene);
    boolean hasTables = hasTree && (kernels.closures() & TABULATED) != 0;
    header[Layout.Scene.HAS_BACKGROUND] = hasBackground ? 1 : 0;
    header[Layout.Scene.SHOWS_BACKGROUND] =
        hasBackground && !settings.layers().contains(Settings.ALPHA) ? 1 : 0;
    header[Layout.Scene.SKY_SIDE] = side;
    header[Layout.Scene.LIGHT_COUNT] = lights.length;
    // The triangle before the first stands for none.
    var _ = take(Layout.Surface.WORDS);
    header[Layout.Scene.SURFACES] = take((long) Layout.Surface.WORDS * mesh.size());
    header[Layout.Scene.NODES] = take(tree == null ? 0 : tree.nodes().length);
    header[Layout.Scene.LEAVES] = take(tree == null ? 0 : tree.leaves().length);
    header[Layout.Scene.ALBEDOS] = take(hasTables ? Layout.Table.WORDS : 0);
    header[Layout.Scene.LIGHTS] = take(lights.length);
    header[Layout.Scene.LIGHT_CHOICE] = take(ChoiceTable.words(lights.length));
    header[Layout.Scene.SKY_CELLS] = take(3L * side * side);
    header[Layout.Scene.SKY_CHOICES] = take((side + 1L) * ChoiceTable.words(side));
    header[Layout.Scene.RECIPES] = take(recipes.length);
    block = new WordBlock(end);
    block.put(header[Layout.Scene.RECIPES], recipes, recipes.length);
    putSettings(scene.camera(), settings);
    putSurfaces(mesh, lights, putLights(mesh, lights));
    if (tree != null) {
      block.put(header[Layout.Scene.NODES], tree.nodes(), tree.nodes().length);
      block.put(header[Layout.Scene.LEAVES], tree.leaves(), tree.leaves().length);
      if (recipes.length > 0) {
        tree.forEachTriangle(this::putHolder);
      }
    }
    if (hasTables) {
      float[] tables = new float[Layout.Table.WORDS];
      ByteBuffer.wrap(KernelSet.resource(KernelBuilder.ALBEDOS))
          .order(ByteOrder.LITTLE_ENDIAN)
          .asFloatBuffer()
          .get(tables);
      block.put(header[Layout.Scene.ALBEDOS], tables, tables.length);
    }
  }

  private void putHolder(int triangle, int holder) {
    block.put(
        header[Layout.Scene.SURFACES] + Layout.Surface.WORDS * triangle + Layout.Surface.HOLDER,
        new int[] {holder},
        1);
  }

  private int take(long words) {
    int start = Math.ceilDiv(end, CACHE_LINE) * CACHE_LINE;
    if (start + words > WordBlock.MOST_WORDS) {
      throw new SceneException("the scene passes the limit of 8 GiB for its triangles and tables");
    }
    end = (int) (start + words);
    return start;
  }

  @SuppressWarnings("EnumOrdinal") // The same build gives the kernels these numbers.
  static int numberOf(Settings.View view) {
    return view.ordinal();
  }

  private void putSettings(Camera camera, Settings settings) {
    header[Layout.Scene.PIXEL] = Float.floatToRawIntBits(camera.height() / settings.height());
    header[Layout.Scene.WIDTH] = settings.width();
    header[Layout.Scene.HEIGHT] = settings.height();
    header[Layout.Scene.SAMPLES] = settings.samples();
    header[Layout.Scene.JITTERS] = settings.jitter() ? 1 : 0;
    header[Layout.Scene.MAX_BOUNCES] = settings.maxBounces();
    header[Layout.Scene.ROULETTE_DEPTH] = settings.rouletteDepth();
    header[Layout.Scene.WALKS] = settings.walks() ? 1 : 0;
    header[Layout.Scene.VIEW] = numberOf(settings.view());
    header[Layout.Scene.ALBEDO_SCALE] = Float.floatToRawIntBits(settings.albedoScale());
    block.put(0, header, header.length);
    float[] words = new float[Layout.Scene.PIXEL];
    put(words, Layout.Scene.EYE, camera.eye());
    put(words, Layout.Scene.AXES, camera.axes().x());
    put(words, Layout.Scene.AXES + 3, camera.axes().y());
    put(words, Layout.Scene.AXES + 6, camera.axes().z());
    block.put(0, words, words.length);
  }

  private static void put(float[] words, int at, Vec3 value) {
    words[at] = value.x();
    words[at + 1] = value.y();
    words[at + 2] = value.z();
  }

  /** The triangles that paths aim at, in rising order. */
  private static int[] lightsOf(Scene scene) {
    Mesh mesh = scene.mesh();
    IntStream.Builder lights = IntStream.builder();
    for (int triangle = 0; triangle < mesh.size(); triangle++) {
      Scene.Material material = scene.materials().get(mesh.material(triangle));
      if (material.isLight() && material.surface() != null && mesh.area(triangle) > 0) {
        lights.add(triangle);
      }
    }
    return lights.build().toArray();
  }

  /**
   * What a shape gives off is known only once it is shaded, so each shape is as likely as another,
   * and is sampled evenly over its area. Returns how many there are.
   */
  private float putLights(Mesh mesh, int[] lights) {
    float[] shares = new float[lights.length];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = mesh.area(lights[i]) / mesh.shapeArea(lights[i]);
    }
    block.put(header[Layout.Scene.LIGHTS], lights, lights.length);
    return (float) ChoiceTable.write(block, header[Layout.Scene.LIGHT_CHOICE], shares);
  }

  private void putSurfaces(Mesh mesh, int[] lights, float lightShapes) {
    int size = Layout.Surface.WORDS;
    float[] words = new float[size * TRIANGLES_AT_ONCE];
    int light = 0;
    for (int first = 0; first < mesh.size(); first += TRIANGLES_AT_ONCE) {
      int count = Math.min(TRIANGLES_AT_ONCE, mesh.size() - first);
      for (int i = 0; i < count; i++) {
        boolean isLight = light < lights.length && lights[light] == first + i;
        light += isLight ? 1 : 0;
        putSurface(words, size * i, mesh, first + i, isLight ? 1 / lightShapes : 0);
      }
      block.put(header[Layout.Scene.SURFACES] + size * first, words, size * count);
    }
  }

  private static void putSurface(float[] words, int at, Mesh mesh, int triangle, float chance) {
    for (int corner = 0; corner < 3; corner++) {
      put(words, at + Layout.Surface.CORNERS + 3 * corner, mesh.position(triangle, corner));
      put(words, at + Layout.Surface.NORMALS + 3 * corner, mesh.cornerNormal(triangle, corner));
      Vec3 uv = mesh.uv(triangle, corner);
      words[at + Layout.Surface.US + corner] = uv.x();
      words[at + Layout.Surface.US + 3 + corner] = uv.y();
    }
    put(words, at + Layout.Surface.FLAT, mesh.facing(triangle).normalized());
    float area = mesh.shapeArea(triangle);
    words[at + Layout.Surface.AREA] = area;
    words[at + Layout.Surface.LIGHT_DENSITY] = chance > 0 ? chance / area : 0;
    words[at + Layout.Surface.MATERIAL] = Float.intBitsToFloat(mesh.material(triangle));
  }

  public WordBlock block() {
    return block;
  }

  public boolean hasTree() {
    return hasTree;
  }

  public boolean hasLights() {
    return header[Layout.Scene.LIGHT_COUNT] > 0;
  }

  /** The cells along each side of the background's table, or 0 if it has none. */
  public int skySide() {
    return header[Layout.Scene.SKY_SIDE];
  }

  /** Takes the red, green and blue of a row's cells, and returns their mean brightness. */
  public float putSkyRow(int row, float[] cells) {
    int side = skySide();
    float[] brightness = new float[side];
    for (int x = 0; x < side; x++) {
      int at = 3 * x;
      if (!Float.isFinite(cells[at] + cells[at + 1] + cells[at + 2])) {
        Arrays.fill(cells, at, at + 3, 0);
      }
      brightness[x] = Math.max(Math.max(cells[at], cells[at + 1]), Math.max(cells[at + 2], 0));
    }
    block.put(header[Layout.Scene.SKY_CELLS] + cells.length * row, cells, cells.length);
    int table = header[Layout.Scene.SKY_CHOICES] + (row + 1) * ChoiceTable.words(side);
    return (float) (ChoiceTable.write(block, table, brightness) / side);
  }

  /** Takes what {@link #putSkyRow} gave for each row. */
  public void finishSky(float[] rows) {
    double mean = ChoiceTable.write(block, header[Layout.Scene.SKY_CHOICES], rows) / rows.length;
    float density = mean > 0 ? (float) (1 / (4 * Math.PI * mean)) : 0;
    block.put(Layout.Scene.SKY_DENSITY, new float[] {density}, 1);
  }
}
