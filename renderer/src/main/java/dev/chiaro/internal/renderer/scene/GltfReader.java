package dev.chiaro.internal.renderer.scene;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.Material;
import de.javagl.jgltf.model.AccessorByteData;
import de.javagl.jgltf.model.AccessorFloatData;
import de.javagl.jgltf.model.AccessorIntData;
import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.AccessorShortData;
import de.javagl.jgltf.model.GltfModels;
import de.javagl.jgltf.model.MeshModel;
import de.javagl.jgltf.model.MeshPrimitiveModel;
import de.javagl.jgltf.model.NodeModel;
import de.javagl.jgltf.model.SceneModel;
import de.javagl.jgltf.model.io.GltfAsset;
import de.javagl.jgltf.model.io.GltfAssetReader;
import de.javagl.jgltf.model.io.GltfReference;
import de.javagl.jgltf.model.io.v2.GltfAssetV2;
import dev.chiaro.FileListener;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import dev.chiaro.internal.renderer.geometry.MeshBuilder.Corner;
import dev.chiaro.internal.renderer.geometry.MeshBuilder.Triples;
import dev.chiaro.internal.renderer.math.Vec3;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;

/**
 * Reads the triangles of a glTF 2 file's scene, each where its nodes put it, at rest. Texture
 * coordinates are the first set, with v turned to run upwards as in OBJ.
 */
final class GltfReader {
  // The modes of a primitive. Those below are points and lines.
  private static final int TRIANGLES = 4;
  private static final int TRIANGLE_STRIP = 5;
  private static final int TRIANGLE_FAN = 6;

  private static final Set<String> PACKINGS =
      Set.of("KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression");

  /** Takes a node's own space to the scene's. */
  private record Placement(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
    Vec3 direction(Vec3 v) {
      return x.times(v.x()).plus(y, v.y()).plus(z, v.z());
    }

    boolean mirrors() {
      return x.cross(y).dot(z) < 0;
    }

    Vec3 normal(Vec3 n) {
      Vec3 turned = y.cross(z).times(n.x()).plus(z.cross(x), n.y()).plus(x.cross(y), n.z());
      return (mirrors() ? turned.negated() : turned).normalized();
    }

    /** That of a child, whose matrix is given column by column. */
    Placement then(float[] m) {
      Vec3[] columns = new Vec3[4];
      Arrays.setAll(columns, i -> direction(new Vec3(m[4 * i], m[4 * i + 1], m[4 * i + 2])));
      return new Placement(columns[0], columns[1], columns[2], columns[3].plus(origin));
    }
  }

  private final MeshBuilder mesh;
  private final ToIntBiFunction<String, String> materials;
  private final FileListener files;
  private final Set<NodeModel> visited = new HashSet<>();
  private boolean hasFace;

  GltfReader(MeshBuilder mesh, ToIntBiFunction<String, String> materials, FileListener files) {
    this.mesh = mesh;
    this.materials = materials;
    this.files = files;
  }

  void read(Path file) throws IOException {
    GltfAssetV2 asset = parse(file);
    try {
      for (GltfReference buffer : asset.getBufferReferences()) {
        buffer.getTarget().accept(load(file, buffer.getUri()));
      }
      List<SceneModel> scenes = GltfModels.create(asset).getSceneModels();
      Placement world = new Placement(new Vec3(1, 0, 0), new Vec3(0, 1, 0), Vec3.Z, Vec3.ZERO);
      if (!scenes.isEmpty()) {
        for (NodeModel node :
            scenes.get(Objects.requireNonNullElse(asset.getGltf().getScene(), 0)).getNodeModels()) {
          add(node, world);
        }
      }
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | NullPointerException
        | ClassCastException e) {
      // The library does not check that the parts of a file fit together.
      throw new IOException("its glTF data is damaged", e);
    }
    if (!hasFace) {
      throw new IOException("its glTF scene has no triangle");
    }
  }

  /** Leaves out all that is not geometry, so that no image is sought. */
  private static GltfAssetV2 parse(Path file) throws IOException {
    GltfAssetReader reader = new GltfAssetReader();
    reader.setJsonErrorConsumer(_ -> {});
    GltfAsset read;
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      read = reader.readWithoutReferences(in);
    } catch (IOException | RuntimeException e) {
      throw new IOException("it is no glTF file, or is damaged", e);
    }
    if (!(read instanceof GltfAssetV2 asset)) {
      throw new IOException("it is not of glTF 2");
    }
    GlTF gltf = asset.getGltf();
    for (String extension :
        Objects.requireNonNullElse(gltf.getExtensionsRequired(), List.<String>of())) {
      if (PACKINGS.contains(extension)) {
        throw new IOException(
            "it needs the glTF extension " + extension + ", which is not supported");
      }
    }
    gltf.setImages(null);
    gltf.setTextures(null);
    gltf.setAnimations(null);
    for (int i = 0; gltf.getMaterials() != null && i < gltf.getMaterials().size(); i++) {
      Material bare = new Material();
      bare.setName(gltf.getMaterials().get(i).getName());
      gltf.getMaterials().set(i, bare);
    }
    return asset;
  }

  /** A buffer is a plain file, whose name is written as a URI, though not by every exporter. */
  private ByteBuffer load(Path model, String uri) throws IOException {
    Path file =
        model.resolveSibling(URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8));
    if (!Files.isRegularFile(file)) {
      throw new IOException("there is no file \"" + file + "\" for its buffer");
    } else if (Files.size(file) >= Integer.MAX_VALUE - 8) {
      throw new IOException("its buffer \"" + file + "\" passes the limit of 2 GiB");
    }
    files.data(uri, List.of(file));
    return ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void add(NodeModel node, Placement parent) throws IOException {
    if (!visited.add(node)) {
      throw new IOException("its glTF nodes form no tree");
    }
    Placement placement = parent.then(node.computeLocalTransform(null));
    for (MeshModel model : node.getMeshModels()) {
      mesh.beginShape();
      for (MeshPrimitiveModel part : model.getMeshPrimitiveModels()) {
        String material =
            part.getMaterialModel() == null ? null : part.getMaterialModel().getName();
        if (part.getMode() >= TRIANGLES && part.getAttributes().containsKey("POSITION")) {
          add(
              part,
              placement,
              materials.applyAsInt(
                  Objects.toString(material, ""), Objects.toString(node.getName(), "")));
        }
      }
    }
    for (NodeModel child : node.getChildren()) {
      add(child, placement);
    }
  }

  private void add(MeshPrimitiveModel part, Placement placement, int material) throws IOException {
    int vertices = Objects.requireNonNull(part.getAttributes().get("POSITION")).getCount();
    AccessorModel indices = part.getIndices();
    int count = indices == null ? vertices : indices.getCount();
    boolean isList = part.getMode() == TRIANGLES;
    if (!mesh.hasRoom(Math.max(vertices, isList ? count / 3 : count))) {
      throw new IOException(
          "the scene passes the limit of " + MeshBuilder.LIMIT + " triangles or vertices");
    }
    int position =
        copy(
            part,
            "POSITION",
            vertices,
            mesh.positions(),
            p -> placement.direction(p).plus(placement.origin));
    int normal = copy(part, "NORMAL", vertices, mesh.normals(), placement::normal);
    int uv = copy(part, "TEXCOORD_0", vertices, mesh.uvs(), st -> new Vec3(st.x(), 1 - st.y(), 0));
    Corner[] corners = new Corner[3];
    for (int first = 0; first + 2 < count; first += isList ? 3 : 1) {
      for (int i = 0; i < 3; i++) {
        int at = i == 0 && part.getMode() == TRIANGLE_FAN ? 0 : first + i;
        int vertex =
            Objects.checkIndex(indices == null ? at : (int) number(indices, at, 0), vertices);
        corners[i] =
            new Corner(
                position + vertex,
                normal == Mesh.NONE ? normal : normal + vertex,
                uv == Mesh.NONE ? uv : uv + vertex);
      }
      boolean turns = placement.mirrors() != (part.getMode() == TRIANGLE_STRIP && first % 2 == 1);
      mesh.triangle(corners[0], corners[turns ? 2 : 1], corners[turns ? 1 : 2], material);
      hasFace = true;
    }
  }

  /** Returns the mesh's index for the first value, or {@link Mesh#NONE} if the part has none. */
  private static int copy(
      MeshPrimitiveModel part, String name, int count, Triples target, UnaryOperator<Vec3> change)
      throws IOException {
    AccessorModel values = part.getAttributes().get(name);
    if (values == null) {
      return Mesh.NONE;
    }
    int first = target.size();
    boolean hasZ = values.getElementType().getNumComponents() > 2;
    for (int i = 0; i < count; i++) {
      Vec3 value =
          change.apply(
              new Vec3(
                  (float) number(values, i, 0),
                  (float) number(values, i, 1),
                  hasZ ? (float) number(values, i, 2) : 0));
      if (!(value.length() <= FilePlace.LARGEST)) {
        throw new IOException(
            "its " + name + " has a value that is not finite, or passes the limit of 1e12");
      }
      target.add(value);
    }
    return first;
  }

  private static double number(AccessorModel values, int index, int component) {
    boolean isFraction = values.isNormalized();
    return switch (values.getAccessorData()) {
      case AccessorFloatData floats -> floats.get(index, component);
      case AccessorByteData bytes ->
          bytes.getInt(index, component) / (isFraction ? bytes.isUnsigned() ? 255.0 : 127.0 : 1);
      case AccessorShortData shorts ->
          shorts.getInt(index, component)
              / (isFraction ? shorts.isUnsigned() ? 65535.0 : 32767.0 : 1);
      case AccessorIntData ints -> ints.get(index, component);
      default -> throw new IllegalArgumentException("an accessor has no data");
    };
  }
}
