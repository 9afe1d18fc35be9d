package dev.chiaro.internal.renderer.kernel;

import dev.chiaro.internal.renderer.geometry.Bvh;
import dev.chiaro.internal.runtime.kernel.BlockPlan;
import dev.chiaro.internal.runtime.kernel.DeviceKernel;

/**
 * Where things lie in the kernels' memory. The kernels know each constant of a nested class as a
 * macro: {@code Path.ORIGIN} is {@code PATH_ORIGIN}. A triple takes three places.
 */
public final class Layout {
  private Layout() {}

  /** What a kernel is loaded with. */
  public static final class Constant {
    public static final int PATH_STRIDE = 0;
    public static final int SITE_STRIDE = 1;
    public static final int CLOSURES = 2;
    public static final int VOLUMES = 3;

    // Only a GPU's kernels have the rest. Their own block has one path and one site.
    public static final int HAS_ENGINE = 4;
    public static final int HAS_TREES = 5;

    /** How many planes the picture has after the first three. */
    public static final int LAYER_PLANES = 6;

    /** The path follows the probe, and the site the path. */
    public static final int PROBE_START = 7;

    public static final int MEDIA_START = 8;

    /** A word that holds 1, and then the outputs that are layers, by their planes. */
    public static final int OUTPUTS_START = 9;

    public static final int NODES_START = 10;
    public static final int COUNT = 11;

    private Constant() {}
  }

  /** The first words of the scene's block. They hold settings, and where its tables start. */
  public static final class Scene {
    public static final int EYE = 0;
    public static final int AXES = EYE + 3;
    public static final int PIXEL = AXES + 9;
    public static final int WIDTH = PIXEL + 1;
    public static final int HEIGHT = WIDTH + 1;
    public static final int JITTERS = HEIGHT + 1;
    public static final int MAX_BOUNCES = JITTERS + 1;
    public static final int ROULETTE_DEPTH = MAX_BOUNCES + 1;
    public static final int WALKS = ROULETTE_DEPTH + 1;
    public static final int VIEW = WALKS + 1;
    public static final int ALBEDO_SCALE = VIEW + 1;
    public static final int HAS_BACKGROUND = ALBEDO_SCALE + 1;
    public static final int SHOWS_BACKGROUND = HAS_BACKGROUND + 1;
    public static final int NODES = SHOWS_BACKGROUND + 1;
    public static final int LEAVES = NODES + 1;
    public static final int SURFACES = LEAVES + 1;
    public static final int ALBEDOS = SURFACES + 1;
    public static final int LIGHT_COUNT = ALBEDOS + 1;
    public static final int LIGHTS = LIGHT_COUNT + 1;
    public static final int LIGHT_CHOICE = LIGHTS + 1;
    public static final int SKY_SIDE = LIGHT_CHOICE + 1;
    public static final int SKY_CELLS = SKY_SIDE + 1;
    public static final int SKY_CHOICES = SKY_CELLS + 1;

    /** The density of a cell's directions, over its brightness. */
    public static final int SKY_DENSITY = SKY_CHOICES + 1;

    public static final int SAMPLES = SKY_DENSITY + 1;

    /**
     * For a GPU: the own word of each layer's plane, a {@link Recipe} for each key, and the steps.
     */
    public static final int RECIPES = SAMPLES + 1;

    public static final int WORDS = RECIPES + 1;

    private Scene() {}
  }

  /** The words of a triangle. Its corners' u and v follow each other. */
  public static final class Surface {
    public static final int CORNERS = 0;
    public static final int NORMALS = CORNERS + 9;
    public static final int FLAT = NORMALS + 9;
    public static final int US = FLAT + 3;
    public static final int AREA = US + 6;

    /** How likely a point of it is to be aimed at, for each unit of area. */
    public static final int LIGHT_DENSITY = AREA + 1;

    public static final int MATERIAL = LIGHT_DENSITY + 1;

    /** For a GPU: twice the node whose child is its leaf, plus which child that is. */
    public static final int HOLDER = MATERIAL + 1;

    public static final int WORDS = 32;

    private Surface() {}
  }

  /** How a GPU shades the hits of a key. */
  public static final class Recipe {
    /** The number of the group, or -1. */
    public static final int GROUP = 0;

    public static final int WANTED = 1;
    public static final int LOBE_COUNT = 2;

    /** Is -1 if the closure is a tree. */
    public static final int STEP_COUNT = 3;

    /** Where its steps start, counted from {@link Scene#RECIPES}. */
    public static final int STEPS = 4;

    public static final int WORDS = 5;

    private Recipe() {}
  }

  /** The limits of a closure that is a tree, and the nodes in which a GPU has it. */
  public static final class Node {
    public static final int MOST_CLOSURES = 256;

    /** The most columns of one closure. */
    public static final int WIDEST = 30;

    public static final int SUM = BlockPlan.SUM;
    public static final int PRODUCT = BlockPlan.PRODUCT;
    public static final int WORDS = 1 << 14;

    /** Those that {@code closure_tree.h} works in, after the nodes. */
    public static final int WORK_WORDS = 7 * (MOST_CLOSURES + 2);

    private Node() {}
  }

  /** The results of a GPU's kernel that say what has happened, and then its first sample. */
  public static final class Note {
    public static final int DISPERSION = 1;
    public static final int TOO_MANY_CLOSURES = 2;
    public static final int VALUES = DeviceKernel.VALUES;

    private Note() {}
  }

  /** The sizes of a {@link Bvh}. */
  public static final class Tree {
    public static final int NODE = Bvh.NODE;
    public static final int TRIANGLE = Bvh.TRIANGLE;
    public static final int DEPTH = Bvh.MAX_DEPTH + 2;

    private Tree() {}
  }

  /**
   * The tables of albedo are layers of cosines by roughnesses. One that depends on the index has
   * layers for a viewer outside, and then as many for one inside.
   */
  public static final class Table {
    public static final int COSINES = 24;
    public static final int ROUGHNESSES = 16;
    public static final int INDICES = 32;
    public static final int MIRROR = 0;
    public static final int SHEEN = 1;
    public static final int COAT = 2;
    public static final int GLASS = COAT + 2 * INDICES;
    public static final int THROUGH = GLASS + 2 * INDICES;
    public static final int WORDS = (THROUGH + 2 * INDICES) * ROUGHNESSES * COSINES;

    private Table() {}
  }

  /** The first words of a thread's block, by which the host and the kernels talk. */
  public static final class Control {
    /** Where the paths start that the sites' order counts from. */
    public static final int SOURCE = 0;

    public static final int MEDIA = 1;
    public static final int ROW = 2;
    public static final int SAW_DISPERSION = 3;
    public static final int WANTED = 4;
    public static final int MATERIAL = 5;
    public static final int LOBE_COUNT = 6;
    public static final int STEP_COUNT = 7;

    /** Each step is a closure's kind or a {@link Step}, and the column of its weight. */
    public static final int STEPS = 8;

    private Control() {}
  }

  /** The steps that are no closure: a layer's base begins, it ends, or a walk leaves its object. */
  public static final class Step {
    public static final int BASE = 29;
    public static final int END = 30;
    public static final int EMERGE = 31;

    private Step() {}
  }

  /** The bits of the costlier globals that a group may read. */
  public static final class Wanted {
    public static final int CHART = 1;
    public static final int DERIVATIVES = 2;

    private Wanted() {}
  }

  /** The bits of {@code raytype}. The background's table has none. */
  public static final class Ray {
    public static final int CAMERA = 1;
    public static final int BOUNCE = 2;
    public static final int SHADOW = 4;
    public static final int DISPLACEMENT = 8;

    private Ray() {}
  }

  /** What paths are sorted by. A material's key is its number after the others. */
  public static final class Key {
    public static final int ENDED = 0;
    public static final int FLYING = 1;
    public static final int EMERGING = 2;
    public static final int BACKGROUND = 3;
    public static final int MATERIALS = 4;

    private Key() {}
  }

  /** The columns of a path. */
  public static final class Path {
    public static final int DIRECTION = 0;
    public static final int THROUGHPUT = DIRECTION + 3;
    public static final int RADIANCE = THROUGHPUT + 3;

    /** Of its direction, for each steradian; infinite if no light could be aimed at. */
    public static final int DENSITY = RADIANCE + 3;

    public static final int WIDTH = DENSITY + 1;
    public static final int SPREAD = WIDTH + 1;
    public static final int BOUNCES = SPREAD + 1;
    public static final int SEED = BOUNCES + 1;
    public static final int SAMPLE = SEED + 1;

    /** A number that it keeps for life, while its place changes. */
    public static final int SLOT = SAMPLE + 1;

    public static final int MEDIA = SLOT + 1;

    /** The one that it has hit, and then leaves. */
    public static final int TRIANGLE = MEDIA + 1;

    public static final int DISTANCE = TRIANGLE + 1;

    /** The columns before this move with the path when it is sorted. */
    public static final int KEPT = DISTANCE + 1;

    public static final int ORIGIN = KEPT;

    /** The roughness of its last bounce. */
    public static final int BLUR = ORIGIN + 3;

    public static final int SECOND = BLUR + 1;
    public static final int THIRD = SECOND + 1;
    public static final int KEY = THIRD + 1;
    public static final int COLUMN = KEY + 1;
    public static final int ROW = COLUMN + 1;
    public static final int LIGHT_KEY = ROW + 1;
    public static final int LIGHT_TRIANGLE = LIGHT_KEY + 1;
    public static final int LIGHT_SECOND = LIGHT_TRIANGLE + 1;
    public static final int LIGHT_THIRD = LIGHT_SECOND + 1;
    public static final int LIGHT_DIRECTION = LIGHT_THIRD + 1;
    public static final int LIGHT_WEIGHT = LIGHT_DIRECTION + 3;
    public static final int COLUMNS = LIGHT_WEIGHT + 3;

    private Path() {}
  }

  /** The columns of a point to shade. Its lobes' records follow, and then its closures. */
  public static final class Site {
    public static final int ORDER = 0;
    public static final int TRIANGLE = ORDER + 1;
    public static final int SECOND = TRIANGLE + 1;
    public static final int THIRD = SECOND + 1;
    public static final int WIDTH = THIRD + 1;
    public static final int SPREAD = WIDTH + 1;
    public static final int BLUR = SPREAD + 1;
    public static final int RAY_TYPE = BLUR + 1;
    public static final int I = RAY_TYPE + 1;
    public static final int P = I + 3;
    public static final int N = P + 3;
    public static final int NG = N + 3;
    public static final int UV = NG + 3;
    public static final int DPDU = UV + 3;
    public static final int DPDV = DPDU + 3;
    public static final int I_DX = DPDV + 3;
    public static final int I_DY = I_DX + 3;
    public static final int P_DX = I_DY + 3;
    public static final int P_DY = P_DX + 3;
    public static final int UV_DX = P_DY + 3;
    public static final int UV_DY = UV_DX + 3;
    public static final int AREA = UV_DY + 3;
    public static final int BACKFACING = AREA + 1;
    public static final int FLIPPED = BACKFACING + 1;
    public static final int DISPLACED = FLIPPED + 1;
    public static final int EMISSION = DISPLACED + 3;
    public static final int ALBEDO = EMISSION + 3;
    public static final int AIMS_AT_SKY = ALBEDO + 3;
    public static final int SKY_ORIGIN = AIMS_AT_SKY + 1;
    public static final int SKY_DIRECTION = SKY_ORIGIN + 3;
    public static final int SKY_LIGHT = SKY_DIRECTION + 3;
    public static final int LIGHT_ORIGIN = SKY_LIGHT + 3;
    public static final int LIGHT_REACH = LIGHT_ORIGIN + 3;
    public static final int OUTER_INDEX = LIGHT_REACH + 1;
    public static final int NEAR_EXTINCTION = OUTER_INDEX + 1;
    public static final int FAR_EXTINCTION = NEAR_EXTINCTION + 3;
    public static final int IS_PHANTOM = FAR_EXTINCTION + 3;

    /** Whether a path that goes through lists a new medium, and else which entry it drops. */
    public static final int ENTERS = IS_PHANTOM + 1;

    public static final int LEAVES = ENTERS + 1;
    public static final int MEDIUM = LEAVES + 1;
    public static final int COLUMNS = MEDIUM + Medium.WORDS;

    private Site() {}
  }

  /** The size of a lobe's record, which {@code records.h} lays out. Hair needs the most. */
  public static final class LobeRecord {
    public static final int COLUMNS = 53;

    private LobeRecord() {}
  }

  /** The size of a medium, and how many a path can be in. */
  public static final class Medium {
    public static final int WORDS = 10;
    public static final int MOST = 8;

    private Medium() {}
  }

  /** The words of a shader's own ray, and of what it met. */
  public static final class Probe {
    public static final int ORIGIN = 0;
    public static final int DIRECTION = ORIGIN + 3;
    public static final int NEAR = DIRECTION + 3;
    public static final int FAR = NEAR + 1;
    public static final int TRIANGLE = FAR + 1;
    public static final int DISTANCE = TRIANGLE + 1;
    public static final int P = DISTANCE + 1;
    public static final int N = P + 3;
    public static final int NG = N + 3;
    public static final int WORDS = NG + 3;

    private Probe() {}
  }
}
