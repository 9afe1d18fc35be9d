package dev.chiaro.internal.testsuite;

import dev.chiaro.OslCompiler;
import dev.chiaro.RendererServices;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.Backend;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.Laps;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.service.HostPoints;
import dev.chiaro.internal.runtime.service.Journal;
import dev.chiaro.internal.runtime.service.SharedServices;
import dev.chiaro.internal.runtime.service.ThreadServices;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Builds groups and shades them below the commands, for tests that compare back ends bit by bit.
 */
final class Samples {
  /** A full batch, then one that fills neither itself nor its last vector. */
  static final int POINTS = 512 + 37;

  /**
   * The output bits of all points, with one bit pattern for every NaN, and all that was printed.
   */
  record Outcome(List<Integer> bits, List<String> printed) {}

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

  static GroupBuilder newGroup() {
    return new GroupBuilder(
        ByteString.of("test"),
        new ShadingOptions(),
        warning -> {
          throw new AssertionError(warning);
        });
  }

  static Master compile(String source) {
    return ShaderCompiler.compile(
            new SourceFile("test.osl", ByteString.of(source)), CompileOptions.DEFAULT)
        .result();
  }

  static CompiledGroup compile(GroupSpec spec, IrModule module, Backend backend) {
    return new CompiledGroup(
        spec, module, backend, SharedServices.plain().closures(), false, new Laps());
  }

  static ThreadServices newServices() {
    return new ThreadServices(
        SharedServices.plain(), new HostPoints(new RendererServices() {}, _ -> 0));
  }

  static BatchContext context(CompiledGroup group, CancelFlag cancellation) {
    return new BatchContext(group, group.executable(), newServices(), cancellation);
  }

  static Outcome shade(GroupSpec spec, int level, Backend backend) {
    return shade(compile(spec, CompiledGroup.optimize(spec, level), backend), POINTS);
  }

  static Outcome shade(CompiledGroup group, int points) {
    ThreadServices services = newServices();
    BatchContext context = new BatchContext(group, group.executable(), services, new CancelFlag());
    Columns columns = context.columns();
    List<Root> outputs =
        columns.roots().stream()
            .filter(root -> root.space() == Space.OUTPUT)
            .sorted(Comparator.comparing(Root::name))
            .toList();
    Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
    for (int first = 0; first < points; first += group.executable().capacity()) {
      int count = Math.min(group.executable().capacity(), points - first);
      fill(columns, first, count);
      context.shade(first, count, false);
      for (Journal.Entry entry : services.journal().drain()) {
        outcome.printed.add((first + entry.point()) + ": " + entry.text());
      }
      for (int point = 0; point < count; point++) {
        for (Root root : outputs) {
          for (int cell = 0; cell < root.layout().cells(); cell++) {
            int bits = columns.bits(root.name(), cell, point);
            boolean isFloat = root.layout().cell(cell) == Type.Scalar.FLOAT;
            outcome.bits.add(isFloat ? Float.floatToIntBits(Float.intBitsToFloat(bits)) : bits);
          }
        }
      }
    }
    return outcome;
  }

  /**
   * Each input runs through 0 to 1 at a pace of its own, so branches split some vectors and not
   * others.
   */
  static void fill(Columns columns, int first, int count) {
    for (Root root : columns.roots()) {
      if (root.space() == Space.INPUT && root.layout() == Type.Scalar.FLOAT) {
        int period = 23 + Math.floorMod(root.name().hashCode(), 101);
        for (int point = 0; point < count; point++) {
          columns.floats(root.name(), 0).put(point, (first + point) % period / (float) period);
        }
      }
    }
  }
}
