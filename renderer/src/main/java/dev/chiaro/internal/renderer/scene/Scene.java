package dev.chiaro.internal.renderer.scene;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.geometry.Mesh;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a picture shows.
 *
 * @param materials by the indices that the mesh and the background use
 */
public record Scene(
    Camera camera,
    Mesh mesh,
    List<Material> materials,
    @Nullable Background background,
    SceneGroups groups) {
  /**
   * What a shape is made of. Without a surface it is black.
   *
   * @param isLight whether paths aim at its shapes, rather than wait to meet them
   */
  public record Material(
      @Nullable ShaderGroup surface, @Nullable ShaderGroup displacement, boolean isLight) {}

  /**
   * What a ray sees that meets nothing.
   *
   * @param resolution the side of the table by which it lights the scene, or 0 for none
   */
  public record Background(int material, int resolution) {}

  public List<ShaderGroup> surfaces() {
    return materials.stream().map(Material::surface).filter(Objects::nonNull).toList();
  }

  public List<ShaderGroup> displacements() {
    return materials.stream().map(Material::displacement).filter(Objects::nonNull).toList();
  }

  public Scene withMesh(Mesh other) {
    return new Scene(camera, other, materials, background, groups);
  }
}
