package dev.chiaro.internal.testing;

import dev.chiaro.RendererServices;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.StageTimes;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.image.ImageSettings;
import dev.chiaro.internal.runtime.image.Images;
import dev.chiaro.internal.runtime.service.HostPoints;
import dev.chiaro.internal.runtime.service.Journal;
import dev.chiaro.internal.runtime.service.SharedServices;
import dev.chiaro.internal.runtime.service.ThreadServices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Builds groups and shades them below the commands, for tests that compare back ends bit by bit.
 */
public final class Batches {
  /** A full batch, then one that fills neither itself nor its last vector. */
  public static final int POINTS = 512 + 37;

  /**
   * The output bits of all points, with one bit pattern for every NaN, and all that was printed.
   */
  public record Outcome(List<Integer> bits, List<String> printed) {}

  private Batches() {}

  /** One layer, with one of its parameters as the output. */
  public static GroupSpec group(String source, String output) {
    GroupBuilder group = newGroup();
    group.addLayer(compile(source), ByteString.EMPTY, List.of());
    group.addOutput(group.find(output).getFirst());
    return group.build();
  }

  public static GroupBuilder newGroup() {
    return new GroupBuilder(
        ByteString.of("test"),
        new ShadingOptions(),
        warning -> {
          throw new AssertionError(warning);
        });
  }

  public static Master compile(String source) {
    return ShaderCompiler.compile(
            new SourceFile("test.osl", ByteString.of(source)), CompileOptions.DEFAULT)
        .result();
  }

  public static CompiledGroup compile(GroupSpec spec, IrModule module, Engine backend) {
    return new CompiledGroup(
        spec, module, backend, plainServices().closures(), false, new StageTimes());
  }

  /** No closures, and files that may be read but not written. */
  private static SharedServices plainServices() {
    return new SharedServices(
        new ClosureCatalog(Map.of(), false), new PointClouds(), new Images(ImageSettings.DEFAULT));
  }

  public static ThreadServices newServices() {
    return new ThreadServices(plainServices(), new HostPoints(new RendererServices() {}, _ -> 0));
  }

  public static BatchContext context(CompiledGroup group, CancelFlag cancellation) {
    return new BatchContext(group, group.executable(), newServices(), cancellation);
  }

  public static Outcome shade(GroupSpec spec, int level, Engine backend) {
    return shade(compile(spec, CompiledGroup.optimize(spec, level), backend), POINTS);
  }

  public static Outcome shade(CompiledGroup group, int points) {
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
  public static void fill(Columns columns, int first, int count) {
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
