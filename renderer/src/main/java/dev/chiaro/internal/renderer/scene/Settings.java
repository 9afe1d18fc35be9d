package dev.chiaro.internal.renderer.scene;

import java.util.ArrayList;
import java.util.List;

/** How to draw a scene. Set it up before the drawing starts; a wrong value is refused. */
public final class Settings {
  public static final int MAX_PIXELS = 1 << 28;
  public static final int MAX_SAMPLES = 1 << 20;
  public static final String ALPHA = "alpha";
  public static final String ALBEDO = "albedo";
  public static final String NORMAL = "normal";
  private static final int MAX_THREADS = 1024;

  /** What a pixel shows. All but the first two run no surface shader. */
  public enum View {
    LIGHT,
    ALBEDO,
    FLAT_NORMAL,
    NORMAL,
    U_TANGENT,
    V_TANGENT,
    UV
  }

  private final int width;
  private final int height;
  private int samples = 1;
  private int threads = Runtime.getRuntime().availableProcessors();
  private int maxBounces = 1_000_000;
  private int rouletteDepth = 5;
  private boolean jitter = true;
  private boolean media = true;
  private boolean walks = true;
  private List<String> layers = List.of();
  private View view = View.LIGHT;
  private float albedoScale = 1;
  private GivenValues given = GivenValues.NONE;

  public Settings(int width, int height) {
    if (width < 1 || height < 1 || (long) width * height > MAX_PIXELS) {
      throw new SceneException(
          "cannot render "
              + width
              + " x "
              + height
              + " pixels: each side needs at least 1, and the limit is "
              + MAX_PIXELS
              + " in all");
    }
    this.width = width;
    this.height = height;
  }

  /** What shaders find before the scene's own attributes and user data. */
  public GivenValues given() {
    return given;
  }

  public Settings given(GivenValues values) {
    given = values;
    return this;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** Paths for each pixel. */
  public int samples() {
    return samples;
  }

  public Settings samples(long count) {
    if (count < 1 || count > MAX_SAMPLES) {
      throw new SceneException("a pixel takes 1 to " + MAX_SAMPLES + " samples, not " + count);
    }
    samples = (int) count;
    return this;
  }

  public int threads() {
    return threads;
  }

  /** With 0 or less there is one for each core. */
  public Settings threads(int count) {
    threads = count > 0 ? Math.min(count, MAX_THREADS) : Runtime.getRuntime().availableProcessors();
    return this;
  }

  public int maxBounces() {
    return maxBounces;
  }

  public Settings maxBounces(int count) {
    maxBounces = count;
    return this;
  }

  /** The bounces after which a dim path may be ended by chance. */
  public int rouletteDepth() {
    return rouletteDepth;
  }

  public Settings rouletteDepth(int count) {
    rouletteDepth = count;
    return this;
  }

  /** Whether samples spread under a tent two pixels wide, or all take the pixel's centre. */
  public boolean jitter() {
    return jitter;
  }

  public Settings jitter(boolean on) {
    jitter = on;
    return this;
  }

  /** Whether volume closures absorb and scatter. */
  public boolean media() {
    return media;
  }

  public Settings media(boolean on) {
    media = on;
    return this;
  }

  /**
   * Whether light walks under a surface that has {@code subsurface_bssrdf}, or is reflected at
   * once.
   */
  public boolean walks() {
    return walks;
  }

  public Settings walks(boolean on) {
    walks = on;
    return this;
  }

  /**
   * What is kept of each path's first hit: {@link #ALPHA}, {@link #ALBEDO}, {@link #NORMAL} or an
   * output.
   */
  public List<String> layers() {
    return layers;
  }

  public Settings layers(List<String> names) {
    layers = names.stream().distinct().toList();
    return this;
  }

  /** The layers that are outputs of shaders. */
  public List<String> outputs() {
    List<String> outputs = new ArrayList<>(layers);
    outputs.removeAll(List.of(ALPHA, ALBEDO, NORMAL));
    return outputs;
  }

  public View view() {
    return view;
  }

  public Settings view(View chosen) {
    view = chosen;
    return this;
  }

  /** The factor of {@link View#ALBEDO}. */
  public float albedoScale() {
    return albedoScale;
  }

  public Settings albedoScale(float scale) {
    albedoScale = scale;
    return this;
  }
}
