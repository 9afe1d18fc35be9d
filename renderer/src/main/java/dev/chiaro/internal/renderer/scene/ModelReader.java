package dev.chiaro.internal.renderer.scene;

import dev.chiaro.FileListener;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the triangles of a Wavefront OBJ, glTF or GLB file, which is known by its extension. */
public final class ModelReader {
  private static final int MAX_GIBIBYTES = 4;

  /** Formats that people try, and that would be misread as OBJ. */
  private static final Set<String> OTHERS =
      Set.of("3ds", "abc", "blend", "dae", "fbx", "ply", "stl", "usd", "usda", "usdc", "usdz");

  private final MeshBuilder mesh;
  private final Map<String, Integer> materials;
  private final int modelMaterial;
  private final FileListener files;

  /**
   * A face takes the material that is named as its own, or else as its object, or else the model's.
   *
   * @param files hears of each file, as data, before it is read
   */
  public ModelReader(
      MeshBuilder mesh, Map<String, Integer> materials, int modelMaterial, FileListener files) {
    this.mesh = mesh;
    this.materials = materials;
    this.modelMaterial = modelMaterial;
    this.files = files;
  }

  /**
   * Adds a model to the mesh.
   *
   * @param name what the user called the file
   * @throws IOException with a message that names the file and the cause
   * @throws SceneException at a mistake in a line of an OBJ file
   */
  public void read(String name, Path file) throws IOException {
    String extension = file.toString().toLowerCase(Locale.ROOT).replaceFirst("(?s).*\\.", "");
    try {
      if (!Files.isRegularFile(file)) {
        throw new IOException("there is no such file");
      } else if (OTHERS.contains(extension)) {
        throw new IOException("it must be a Wavefront OBJ, glTF or GLB file");
      } else if (Files.size(file) > (long) MAX_GIBIBYTES << 30) {
        throw new IOException("it passes the limit of " + MAX_GIBIBYTES + " GiB");
      }
      files.data(name, List.of(file));
      if (extension.equals("gltf") || extension.equals("glb")) {
        new GltfReader(mesh, this::material, files).read(file);
      } else {
        new ObjReader(mesh, this::material).read(file);
      }
    } catch (IOException e) {
      throw new IOException("cannot read the model \"" + file + "\": " + e.getMessage(), e);
    }
  }

  private int material(String materialName, String objectName) {
    return materials.getOrDefault(materialName, materials.getOrDefault(objectName, modelMaterial));
  }
}
