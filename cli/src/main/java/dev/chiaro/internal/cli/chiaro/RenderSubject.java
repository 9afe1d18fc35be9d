package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.FileListener;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.renderer.MaterialBall;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import dev.chiaro.internal.renderer.scene.ModelReader;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.SceneReader;
import dev.chiaro.internal.renderer.scene.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the path tracer is to show: a scene's file, or a material and what stands around it. */
final class RenderSubject {
  @Option(
      names = "--environment",
      paramLabel = "IMAGE",
      description = "Lights a material by this latitude-longitude image, in place of the studio.")
  private @Nullable Path environment;

  @Option(
      names = "--mesh",
      paramLabel = "FILE",
      description = "Puts a material on this OBJ, glTF or GLB file, in place of the ball.")
  private @Nullable Path mesh;

  private static boolean isScene(ShaderInput input) {
    return input.file().toString().toLowerCase(Locale.ROOT).endsWith(".xml");
  }

  /** Whether the arguments make sense only for the path tracer. */
  boolean isAskedFor(ShaderInput input) {
    return isScene(input) || environment != null || mesh != null;
  }

  /** The flags on which the tiles of a frame must agree. */
  String recipe() {
    return (environment == null ? "" : " --environment " + environment.getFileName())
        + (mesh == null ? "" : " --mesh " + mesh.getFileName());
  }

  /** {@code ifTile} is told what to record, if the picture is a tile. */
  Scene read(
      ShaderInput input,
      ShadingSystem system,
      Settings settings,
      FileListener files,
      PrintStream err,
      Consumer<Consumer<TileInputs>> ifTile) {
    if (!isScene(input)) {
      ShaderGroup.Builder group = input.load(system, files, err);
      ifTile.accept(inputs -> inputs.group(group));
      boolean hasFloor = environment == null && !settings.layers().contains(Settings.ALPHA);
      var studio = new MaterialBall.Studio(image(), model(files), settings.outputs(), hasFloor);
      return new MaterialBall(system, group, studio).scene();
    }
    if (!input.values().isEmpty()) {
      throw new DiagnosticException("--param is for a material; a scene's file holds its values");
    }
    if (environment != null || mesh != null) {
      throw new DiagnosticException(
          "--environment and --mesh are for a material; a scene's file holds its light and shapes");
    }
    files.source(input.file());
    ifTile.accept(inputs -> inputs.scene(input.file()));
    Scene scene = new SceneReader(system, settings, err::println).onFile(files).read(input.file());
    ifTile.accept(inputs -> inputs.shaders(scene));
    return scene;
  }

  private @Nullable String image() {
    if (environment != null && !Files.isRegularFile(environment)) {
      throw new DiagnosticException(
          "cannot read the environment \"" + environment + "\": there is no such file");
    }
    return environment == null ? null : environment.toString();
  }

  private @Nullable MeshBuilder model(FileListener files) {
    if (mesh == null) {
      return null;
    }
    MeshBuilder model = new MeshBuilder();
    try {
      new ModelReader(model, Map.of(), 0, files).read(String.valueOf(mesh.getFileName()), mesh);
    } catch (IOException e) {
      throw new DiagnosticException(String.valueOf(e.getMessage()));
    }
    if (model.build().size() == 0) {
      throw new DiagnosticException("the model \"" + mesh + "\" has no triangle");
    }
    return model;
  }
}
