package dev.chiaro.internal.testsuite;

import dev.chiaro.RendererServices;
import dev.chiaro.internal.cli.Sources;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.Backend;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.GroupReader;
import dev.chiaro.internal.runtime.service.Journal;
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
    GroupBuilder group = newGroup();
    Sources sources = new Sources(List.of(), System.err);
    Path folder = Harness.resource("bench");
    Path serialized = folder.resolve(name + ".oslgroup");
    if (Files.exists(serialized)) {
      GroupReader.read(GroupReader.load(serialized), sources.loader(List.of(folder)), group);
    } else {
      group.addLayer(sources.compile(folder.resolve(name + ".osl")), "", List.of());
    }
    group.addOutput(group.find("Cout").getFirst());
    return group.build();
  }

  static GroupBuilder newGroup() {
    return new GroupBuilder(
        "test",
        new ShadingOptions(),
        warning -> {
          throw new AssertionError(warning);
        });
  }

  static Master compile(String source) {
    return ShaderCompiler.compile(new SourceFile("test.osl", source), CompileOptions.DEFAULT)
        .result();
  }

  static BatchContext context(CompiledGroup group) {
    return group.newContext(new RendererServices() {}, _ -> null, new Cancellation());
  }

  static Outcome shade(GroupSpec spec, int level, Backend backend) {
    return shade(CompiledGroup.compile(spec, level, backend), POINTS);
  }

  static Outcome shade(CompiledGroup group, int points) {
    BatchContext context = context(group);
    Columns columns = context.columns();
    List<Root> outputs =
        columns.roots().stream()
            .filter(root -> root.space() == Space.OUTPUT)
            .sorted(Comparator.comparing(Root::name))
            .toList();
    Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
    for (int first = 0; first < points; first += group.capacity()) {
      int count = Math.min(group.capacity(), points - first);
      fill(columns, first, count);
      context.shade(first, count, false);
      for (Journal.Entry entry : context.journal().drain()) {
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
