package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.Closures;
import dev.chiaro.internal.renderer.math.Rgb;
import org.jspecify.annotations.Nullable;

/** Takes a point's closure apart. One object serves point after point, on one thread. */
public final class ClosureReader {
  private final Closures closures;
  private final Closures.Visitor visitor = this::add;
  private final Bsdf bsdf = new Bsdf();
  private @Nullable Viewpoint viewpoint;
  private Rgb emission = Rgb.BLACK;
  private @Nullable Medium medium;

  /** How many layers enclose the closure that is being walked. */
  private int depth;

  /** The weight that those layers give it. */
  private Rgb scale = Rgb.WHITE;

  /** How much its components so far hide of what lies under it. */
  private Rgb cover = Rgb.BLACK;

  public ClosureReader(Closures closures) {
    this.closures = closures;
  }

  /** Reads a closure, and without a viewpoint only the light that it gives off. */
  public void read(int closure, @Nullable Viewpoint from) {
    viewpoint = from;
    emission = Rgb.BLACK;
    medium = null;
    bsdf.clear();
    closures.walk(closure, visitor);
  }

  /** The radiance of a surface, on both its sides, or of a background. */
  public Rgb emission() {
    return emission;
  }

  public Bsdf bsdf() {
    return bsdf;
  }

  /** What lies behind the surface. */
  public @Nullable Medium medium() {
    return medium;
  }

  private void add(int handle, float red, float green, float blue) {
    Rgb own = new Rgb(red, green, blue);
    Rgb weight = own.times(scale);
    Component call = new Component(closures, handle);
    ClosureKind kind = ClosureKind.of(closures.type(handle));
    switch (kind) {
      case EMISSION, BACKGROUND -> emission = emission.plus(weight);
      case UNIFORM_EDF -> emission = emission.plus(weight.times(call.color(0)));
      case LAYER -> {
        Rgb top = walkLayer(call.closure(0), weight);
        Rgb base = walkLayer(call.closure(1), weight.times(top.complement()));
        addCover(own, top.plus(base.times(top.complement())));
      }
      case ANISOTROPIC_VDF ->
          medium = Medium.of(own.times(call.color(1)), call.color(0), call.number(2));
      case MEDIUM_VDF -> {
        float length = call.number(1);
        Rgb extinction = call.color(2).map(left -> -StrictMath.log(left) / length);
        medium =
            length > 0 ? Medium.of(own.times(extinction), call.color(0), call.number(3)) : null;
      }
      default -> {
        BsdfLobe lobe = viewpoint == null ? null : Lobes.of(kind, call, viewpoint);
        if (lobe != null && depth > 0) {
          addCover(own, lobe.cover());
        }
        if (lobe != null && !weight.isBlack()) {
          bsdf.add(lobe, weight);
        }
      }
    }
  }

  private void addCover(Rgb weight, Rgb share) {
    cover = cover.plus(weight.times(share));
  }

  /** Adds one side of a layer, and returns its cover. */
  private Rgb walkLayer(int closure, Rgb weight) {
    Rgb outerScale = scale;
    Rgb outerCover = cover;
    scale = weight;
    cover = Rgb.BLACK;
    depth++;
    closures.walk(closure, visitor);
    depth--;
    Rgb found = cover.saturated();
    scale = outerScale;
    cover = outerCover;
    return found;
  }
}
