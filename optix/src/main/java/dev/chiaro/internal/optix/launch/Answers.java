package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.lowering.service.ImageOps;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.lower.KnownScalar;
import dev.chiaro.internal.optix.lower.Question;
import dev.chiaro.internal.optix.ptx.ByteLayout;
import dev.chiaro.internal.optix.ptx.DeviceLayout;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import dev.chiaro.internal.runtime.image.AtlasSource;
import dev.chiaro.internal.runtime.image.TexelSource;
import java.lang.foreign.MemorySegment;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the host gives a program: its interactive parameters, and the answers to its questions. */
final class Answers {
  private final List<Question> questions;
  private final Linker linker;
  private final Marshal marshal;
  private final Columns given;
  private final List<Service> services;
  private final Set<Root> roots = new LinkedHashSet<>();
  private final Columns columns;
  private final int[] in;
  private final int[] out;

  /** {@code hostRoots} has the interactive parameters. */
  Answers(DeviceModule module, List<Root> hostRoots, Linker linker, Marshal marshal, int capacity) {
    this.linker = linker;
    this.marshal = marshal;
    questions = module.questions();
    given =
        new Columns(hostRoots.stream().filter(root -> root.space() == Space.UNIFORM).toList(), 1);
    services = questions.stream().map(question -> linker.link(question.extern())).toList();
    questions.forEach(question -> roots.addAll(question.answers()));
    columns =
        new Columns(
            List.copyOf(roots),
            (root, _, holdsFloats) -> {
              int length = root.space() == Space.INPUT ? capacity : 1;
              return holdsFloats ? FloatBuffer.allocate(length) : IntBuffer.allocate(length);
            });
    in = new int[Extern.widest(questions.stream().map(Question::extern).toList())];
    out = new int[in.length];
  }

  Columns uniforms() {
    return given;
  }

  /** Asks the services, ahead of the launches for so many points. */
  void ask(int count, CancelFlag cancellation) {
    for (int index = 0; index < questions.size(); index++) {
      cancellation.check();
      Question question = questions.get(index);
      for (int point = 0; point < (question.isPerPoint() ? count : 1); point++) {
        for (int i = 0; i < question.arguments().size(); i++) {
          in[i] = bits(question.arguments().get(i), point);
        }
        services.get(index).call(point, in, out);
        for (int i = 0; i < question.answers().size(); i++) {
          columns.setBits(question.answers().get(i).name(), 0, point, out[i]);
        }
      }
    }
  }

  /** Writes the two areas that all points share. */
  void putUniforms(DeviceLayout layout, MemorySegment interactive, MemorySegment answers) {
    put(layout.in(MemoryArea.INTERACTIVE), given, interactive, 0, 0, 1);
    put(layout.in(MemoryArea.ANSWERS), columns, answers, 0, 0, 1);
  }

  /** Writes the answers among the user data of some points. */
  void putEachPoint(DeviceLayout layout, MemorySegment userData, int from, int count) {
    List<DeviceLayout.Place> places =
        layout.in(MemoryArea.USERDATA).stream()
            .filter(place -> roots.contains(place.root()))
            .toList();
    put(places, columns, userData, layout.bytes(MemoryArea.USERDATA), from, count);
  }

  /** These roots are all scalars or arrays of them. */
  private void put(
      List<DeviceLayout.Place> places,
      Columns values,
      MemorySegment to,
      long stride,
      int from,
      int count) {
    for (DeviceLayout.Place place : places) {
      Root root = place.root();
      Type type = root.layout().cell(0);
      for (int cell = 0; cell < root.layout().cells(); cell++) {
        long at = place.offset() + (long) cell * ByteLayout.of(type);
        for (int point = 0; point < count; point++) {
          marshal.put(to, at + point * stride, type, values.bits(root.name(), cell, from + point));
        }
      }
    }
  }

  /** Where the images come from. A program that opens none does not load the image module. */
  AtlasSource atlas() {
    return questions.stream().anyMatch(question -> ServiceOp.IMAGE_OPEN.is(question.extern()))
        ? ((TexelSource) linker.link(ImageOps.TEXELS)).atlas()
        : AtlasSource.EMPTY;
  }

  /** The handles of the images that the last answers opened. */
  Set<Integer> images(int count) {
    Set<Integer> images = new HashSet<>();
    for (Question question : questions) {
      if (ServiceOp.of(question.extern()) == ServiceOp.IMAGE_OPEN) {
        for (int point = 0; point < (question.isPerPoint() ? count : 1); point++) {
          images.add(columns.bits(question.answers().getFirst().name(), 0, point));
        }
      }
    }
    return images;
  }

  private int bits(KnownScalar known, int point) {
    return switch (known) {
      case KnownScalar.Fixed fixed -> fixed.value().bits();
      case KnownScalar.Cell(Root root, int cell) ->
          (roots.contains(root) ? columns : given)
              .bits(root.name(), cell, root.space() == Space.INPUT ? point : 0);
    };
  }
}
