package dev.chiaro.internal.testsuite;

import dev.chiaro.OslCompiler;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.Internals;
import java.nio.file.Files;
import java.nio.file.Path;

/** The shaders among the test resources, as groups. */
final class Samples {
  private Samples() {}

  /** A benchmark shader, or the serialized group of that name, with {@code Cout} as its output. */
  static GroupSpec benchmark(String name) {
    return Internals.get().spec(benchmark(newSystem().build(), name));
  }

  static ShaderGroup.Builder benchmark(ShadingSystem system, String name) {
    Path serialized = Harness.resource("bench").resolve(name + ".oslgroup");
    return Files.exists(serialized)
        ? withOutput(system.newGroup("test").read(serialized))
        : ofFile(system, "bench/" + name + ".osl");
  }

  /** One of the tests' shaders, with {@code Cout} as its output. */
  static ShaderGroup.Builder ofFile(ShadingSystem system, String resource) {
    return withOutput(
        system.newGroup("test").layer("", new OslCompiler().compile(Harness.resource(resource))));
  }

  private static ShaderGroup.Builder withOutput(ShaderGroup.Builder group) {
    return group.output(group.find("Cout").getFirst());
  }

  /** A system that finds the benchmarks, and has the closures of {@code testshade}. */
  static ShadingSystem.Builder newSystem() {
    return GridScene.newSystem().searchPath(Harness.resource("bench"));
  }
}
