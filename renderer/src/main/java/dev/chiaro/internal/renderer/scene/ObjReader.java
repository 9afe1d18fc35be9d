package dev.chiaro.internal.renderer.scene;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import dev.chiaro.internal.renderer.geometry.MeshBuilder.Corner;
import dev.chiaro.internal.renderer.geometry.MeshBuilder.Triples;
import dev.chiaro.internal.renderer.geometry.Polygons;
import dev.chiaro.internal.renderer.math.Vec3;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.ToIntBiFunction;

/** Reads the polygons of one Wavefront OBJ file. */
final class ObjReader {

  /** One of the file's lists of vertices, which starts part of the way through the scene's. */
  private record Table(String what, Triples values, int first) {
    Table(String what, Triples values) {
      this(what, values, values.size());
    }

    /** The scene's index for the file's, which counts from 1 or back from -1. */
    int resolve(String word, FilePlace place) {
      int index = place.integer(word);
      int count = values.size() - first;
      if (index == 0 || index > count || index < -count) {
        throw place.error("there is no " + what + " " + index + ": " + count + " come before");
      }
      return first + (index > 0 ? index - 1 : count + index);
    }
  }

  private final MeshBuilder mesh;
  private final ToIntBiFunction<String, String> materials;
  private final Table positions;
  private final Table uvs;
  private final Table normals;
  private String shapeName = "";
  private String materialName = "";
  private boolean hasFace;

  /**
   * {@code materials} chooses by the name of a face's {@code usemtl}, and of its object or group.
   */
  ObjReader(MeshBuilder mesh, ToIntBiFunction<String, String> materials) {
    this.mesh = mesh;
    this.materials = materials;

    positions = new Table("vertex", mesh.positions());
    uvs = new Table("texture coordinate", mesh.uvs());
    normals = new Table("normal", mesh.normals());
  }

  static SceneException tooLarge(FilePlace place) {
    return place.error(
        "the scene passes the limit of " + MeshBuilder.LIMIT + " triangles or vertices");
  }

  void read(Path file) throws IOException {
    String name = file.toString();

    mesh.beginShape();
    int number = 0;
    try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      StringBuilder statement = new StringBuilder();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int start = ++number == 1 && line.startsWith("\uFEFF") ? 1 : 0;
        int comment = line.indexOf('#');
        String code = line.substring(start, comment < 0 ? line.length() : comment).strip();
        if (code.endsWith("\\")) {
          statement.append(code, 0, code.length() - 1).append(' ');
        } else {
          statement(statement.append(code).toString(), new FilePlace(name, number));
          statement.setLength(0);
        }
      }
      statement(statement.toString(), new FilePlace(name, number));
    }
    if (!hasFace) {
      throw new FilePlace(name, Math.max(number, 1)).error("the model has no face");
    }
  }

  /** Statements that say nothing of polygons are skipped. */
  private void statement(String text, FilePlace place) {
    StringTokenizer words = new StringTokenizer(text);
    String keyword = words.hasMoreTokens() ? words.nextToken() : "";
    switch (keyword) {
      case "v" -> positions.values.add(vector(words, 3, place));
      case "vn" -> normals.values.add(vector(words, 3, place));
      case "vt" -> uvs.values.add(vector(words, 1, place));
      case "f" -> face(words, place);
      case "usemtl" -> materialName = text.substring(keyword.length()).strip();
      case "o", "g" -> {
        shapeName = text.substring(keyword.length()).strip();
        mesh.beginShape();
      }
      default -> {}
    }
    if (!mesh.hasRoom(0)) {
      throw tooLarge(place);
    }
  }

  private static Vec3 vector(StringTokenizer words, int needed, FilePlace place) {
    float[] parts = new float[3];
    for (int i = 0; i < parts.length; i++) {
      if (words.hasMoreTokens()) {
        parts[i] = place.coordinate(words.nextToken());
      } else if (i < needed) {
        throw place.error("a coordinate is missing");
      }
    }
    return Vec3.at(parts, 0);
  }

  private void face(StringTokenizer words, FilePlace place) {
    int count = words.countTokens();
    if (count < 3 || count > Polygons.MAX_CORNERS) {
      throw place.error("a face needs 3 to " + Polygons.MAX_CORNERS + " corners, not " + count);
    }
    List<Corner> corners = new ArrayList<>(count);
    while (words.hasMoreTokens()) {
      Corner corner = corner(words.nextToken(), place);
      corners.add(corner);
      if ((corner.uv() == Mesh.NONE) != (corners.getFirst().uv() == Mesh.NONE)
          || (corner.normal() == Mesh.NONE) != (corners.getFirst().normal() == Mesh.NONE)) {
        throw place.error("the corners of a face must all have the same form");
      }
    }
    Polygons.add(mesh, corners, materials.applyAsInt(materialName, shapeName));
    hasFace = true;
  }

  private Corner corner(String word, FilePlace place) {
    String[] parts = word.split("/", 3);
    boolean hasUv = parts.length > 1 && !parts[1].isEmpty();
    boolean hasNormal = parts.length > 2 && !parts[2].isEmpty();
    return new Corner(
        positions.resolve(parts[0], place),
        hasNormal ? normals.resolve(parts[2], place) : Mesh.NONE,
        hasUv ? uvs.resolve(parts[1], place) : Mesh.NONE);
  }
}
