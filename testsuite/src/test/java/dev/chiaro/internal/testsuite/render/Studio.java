package dev.chiaro.internal.testsuite.render;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.testsuite.Desk;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder with a small scene that uses most of the renderer, and the commands that draw it. */
record Studio(Path folder) {
  static Studio in(Path folder) throws IOException {
    Studio studio = new Studio(folder);
    studio.write(
        "sky.osl", "shader sky() { Ci = color(0.3, 0.4, 0.5 + 0.4 * I.y) * background(); }");
    studio.write("lamp.osl", "surface lamp() { Ci = 40 / surfacearea() * emission(); }");
    studio.write("bumps.osl", "displacement bumps() { P += 0.1 * snoise(3 * P) * N; }");
    studio.write(
        "coat.osl",
        """
        surface coat(color tint = 0.5) {
          float n = noise(4 * P);
          normal bent = normalize(calculatenormal(P + 0.05 * n * N));
          closure color base = raytype("camera") ? tint * diffuse(bent) : phong(N, 3 + 9 * u);
          Ci = layer(dielectric_bsdf(bent, dPdu, 1, 0, 0.2 * n, 0.1, 1.5, "ggx"), base);
          if (n > 0.6) Ci = 0.5 * Ci + 0.5 * microfacet("beckmann", N, 0.2, 1.4, 2);
        }
        """);
    studio.write(
        "scene.xml",
        """
        <World>
          <Option max_bounces="int 3"/>
          <Camera eye="0, 1, 4" look_at="0, 0, 0" fov="70"/>
          <ShaderGroup>shader sky a;</ShaderGroup>
          <Background resolution="32"/>
          <ShaderGroup is_light="yes">shader lamp a;</ShaderGroup>
          <Quad corner="1, 3, 1" edge_x="1, 0, 0" edge_y="0, 0, 1"/>
          <ShaderGroup>shader coat a;</ShaderGroup>
          <Quad corner="-4, -1, -4" edge_x="0, 0, 8" edge_y="8, 0, 0"/>
          <ShaderGroup name="ball">color tint 0.8 0.2 0.1; shader coat a;</ShaderGroup>
          <ShaderGroup name="ball" type="displacement">shader bumps a;</ShaderGroup>
          <Sphere center="0, 0, 0" radius="1" resolution="6"/>
        </World>
        """);
    return studio;
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Runs a command line, in which {@code @} stands for the folder. */
  Result run(String line) {
    return new Desk(folder).run(line);
  }

  /** Runs a line that must succeed silently, and returns the file that its last word names. */
  byte[] picture(String line) throws IOException {
    assertEquals(new Result(0, ""), run(line));
    return Files.readAllBytes(folder.resolve(line.substring(line.lastIndexOf('@') + 1)));
  }
}
