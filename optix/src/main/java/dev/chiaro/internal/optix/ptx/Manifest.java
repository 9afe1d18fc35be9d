package dev.chiaro.internal.optix.ptx;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.optix.lower.DeferredCall;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.lower.KnownScalar;
import dev.chiaro.internal.optix.lower.Question;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the comment that opens a program, from which a renderer learns its layouts. */
final class Manifest {
  private final StringBuilder text = new StringBuilder("// chiaro-ptx 1\n");

  private Manifest() {}

  static String of(
      DeviceModule module, DeviceLayout layout, Outline outline, List<ByteString> strings) {
    Manifest manifest = new Manifest();
    for (MemoryArea area :
        List.of(
            MemoryArea.GROUPDATA,
            MemoryArea.USERDATA,
            MemoryArea.OUTPUTS,
            MemoryArea.INTERACTIVE,
            MemoryArea.ANSWERS,
            MemoryArea.WRITTEN)) {
      manifest.line(
          "bytes",
          area,
          area == MemoryArea.GROUPDATA ? layout.groupBufferBytes() : layout.bytes(area));
    }
    List<DeviceLayout.Place> inputs = layout.in(MemoryArea.GLOBALS);
    for (int i = 0; i < inputs.size(); i++) {
      manifest.line("input", i, member(inputs.get(i), outline));
    }
    for (MemoryArea area :
        List.of(MemoryArea.WRITTEN, MemoryArea.OUTPUTS, MemoryArea.INTERACTIVE)) {
      layout
          .in(area)
          .forEach(place -> manifest.line(area.toString(), place.offset(), member(place, outline)));
    }
    for (Question question : module.questions()) {
      DeviceLayout.Place first = layout.of(question.answers().getFirst());
      String call =
          call(
              question.extern(),
              question.arguments().stream().map(known -> spell(known, layout, outline)));
      manifest.line(
          first.area().toString(), first.offset(), call + " -> " + question.extern().results());
    }
    manifest.kinds("closure", module.closures());
    manifest.kinds("journal", module.reports());
    strings.forEach(
        string -> manifest.line("string", Symbols.hash(string), IrPrinter.quote(string)));
    return manifest.text.toString();
  }

  private void kinds(String what, List<DeferredCall> calls) {
    for (int kind = 0; kind < calls.size(); kind++) {
      line(
          what,
          kind,
          call(
              calls.get(kind).extern(), calls.get(kind).arguments().stream().map(Manifest::spell)));
    }
  }

  private void line(String what, Object key, Object value) {
    text.append("// ").append(what).append(' ').append(key).append(' ').append(value).append('\n');
  }

  private static String member(DeviceLayout.Place place, Outline outline) {
    return label(place.root(), outline) + " " + place.root().layout();
  }

  private static String label(Root root, Outline outline) {
    return IrPrinter.quote(outline.labels().getOrDefault(root.name(), ByteString.of(root.name())));
  }

  private static String call(Extern extern, Stream<String> arguments) {
    return ServiceOp.of(extern) + arguments.collect(Collectors.joining(", ", "(", ")"));
  }

  private static String spell(KnownScalar known, DeviceLayout layout, Outline outline) {
    return switch (known) {
      case KnownScalar.Fixed fixed -> spell(fixed.value());
      case KnownScalar.Cell cell when outline.labels().containsKey(cell.root().name()) ->
          label(cell.root(), outline) + "[" + cell.index() + "]";
      case KnownScalar.Cell cell ->
          layout.of(cell.root()).area() + "+" + layout.of(cell.root()).offset();
    };
  }

  private static String spell(DeferredCall.Argument argument) {
    return switch (argument) {
      case DeferredCall.Fixed fixed -> spell(fixed.value());
      case DeferredCall.Plain plain -> plain.type().toString();
      case DeferredCall.Closure _ -> "closure";
    };
  }

  private static String spell(Constant constant) {
    return switch (constant.type()) {
      case STRING -> IrPrinter.quote(constant.asString());
      case FLOAT -> Float.toString(constant.asFloat());
      case INT, BOOL -> Integer.toString(constant.bits());
    };
  }
}
