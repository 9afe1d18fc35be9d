package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.FileListener;
import dev.chiaro.internal.cli.bake.AnimationFrame;
import dev.chiaro.internal.cli.bake.MeshSurface;
import dev.chiaro.internal.cli.bake.SquareSurface;
import dev.chiaro.internal.cli.bake.Surface;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Problem;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code chiaro shade} that say where and when its points lie. */
final class BakeFlags {
  private static final int USUAL_PADDING = 8;
  private static final int MOST_PADDING = 256;
  private static final int MOST_SIDE = 16;

  @Option(
      names = "--mesh",
      paramLabel = "MODEL",
      description = "Bakes over the texture coordinates of a .obj, .gltf or .glb file.")
  private @Nullable Path mesh;

  @Option(
      names = "--material",
      paramLabel = "NAME",
      description = "Bakes only the faces of this material or object; may be repeated.")
  private List<String> materials = new ArrayList<>();

  @Option(
      names = "--udim",
      split = ",",
      paramLabel = "TILE",
      description = "Bakes only these UDIM tiles, such as 1001,1012.")
  private List<Integer> tiles = new ArrayList<>();

  @Option(
      names = "--padding",
      paramLabel = "PIXELS",
      description = "How far each island of the mesh is extended (default: 8).")
  private @Nullable Integer padding;

  @Option(
      names = "--v-down",
      description =
          "Puts a mesh's v = 0 at the top of the map, where texture(file, u, v) looks for it.")
  private boolean vRunsDown;

  @Option(
      names = "--supersample",
      paramLabel = "N",
      description = "Averages N x N samples in each pixel (default: 1).")
  private int side = 1;

  @Option(
      names = "--frames",
      paramLabel = "RANGE",
      description = "The frames to bake, such as 1-24 or 1-99x2; time is the frame's number.")
  private @Nullable String frames;

  @Option(
      names = "--time",
      paramLabel = "TIME",
      description = "The time of a single picture (default: 0).")
  private @Nullable Float time;

  int side() {
    if (side < 1 || side > MOST_SIDE) {
      throw new DiagnosticException("--supersample needs 1 to " + MOST_SIDE + ", not " + side);
    }
    return side;
  }

  List<AnimationFrame> frames() {
    if (frames != null && time != null) {
      throw new DiagnosticException("--time cannot go with --frames");
    }
    return frames != null
        ? AnimationFrame.parse(frames)
        : List.of(new AnimationFrame(null, time == null ? 0 : time));
  }

  Surface surface(FileListener files, PrintStream err) {
    if (mesh == null) {
      if (!materials.isEmpty() || !tiles.isEmpty() || padding != null || vRunsDown) {
        throw new DiagnosticException("--material, --udim, --padding and --v-down need --mesh");
      }
      return new SquareSurface();
    }
    int pixels = padding == null ? USUAL_PADDING : padding;
    if (pixels < 0 || pixels > MOST_PADDING) {
      throw new DiagnosticException("--padding needs 0 to " + MOST_PADDING + ", not " + pixels);
    }
    return new MeshSurface(
        new MeshSurface.Choice(mesh, materials, tiles, pixels, !vRunsDown),
        files,
        warning -> err.print(Problem.warning(null, warning).render()));
  }

  /** The flags that decide the pixels of one map, for the recipe of a tile. */
  String recipe(AnimationFrame frame, int tile) {
    String where =
        mesh == null
            ? ""
            : " --mesh "
                + mesh.getFileName()
                + " --udim "
                + tile
                + " --padding "
                + Objects.requireNonNullElse(padding, USUAL_PADDING)
                + materials.stream()
                    .map(name -> " --material " + name)
                    .collect(Collectors.joining())
                + (vRunsDown ? " --v-down" : "");
    return where
        + (side == 1 ? "" : " --supersample " + side)
        + (frame.time() == 0 ? "" : " --time " + frame.time());
  }
}
