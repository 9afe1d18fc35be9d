package dev.chiaro.internal.capi;

import dev.chiaro.Backend;
import dev.chiaro.ClosureType;
import dev.chiaro.Diagnostic;
import dev.chiaro.RendererServices;
import dev.chiaro.Report;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.capi.Structs.ClosureField;
import dev.chiaro.internal.capi.Structs.SystemOptions;
import dev.chiaro.internal.capi.plan.ProgramPlan;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A {@code chiaro_system}. */
public final class HostedSystem {
  private static final AtomicLong SYSTEMS = new AtomicLong();

  /** What Java's services ask of a renderer. All else is served in C. */
  private record Units(float metersPerCommonUnit, float secondsPerFrame)
      implements RendererServices {}

  final long serial = SYSTEMS.incrementAndGet();
  final ShadingSystem api;
  final RendererServices renderer;

  /** The host's structs, in the order of their records' kinds. */
  final List<ProgramPlan.ClosureStruct> closures = new ArrayList<>();

  private final List<Diagnostic> warnings = new ArrayList<>();
  private final List<Report> complaints = new ArrayList<>();
  private final ReportPrinter printer;

  HostedSystem(SystemOptions options) {
    // The system's own back end is never used, and this one costs nothing to open.
    ShadingSystem.Builder builder =
        ShadingSystem.builder()
            .backend(Backend.BYTECODE)
            .compileSources(!options.ignoresSources())
            .onWarning(this::warn);
    options.options().forEach(option -> builder.option(option.name(), option.value()));
    options.shaderFolders().forEach(folder -> builder.searchPath(Path.of(folder)));
    options.imageFolders().forEach(folder -> builder.imagePath(Path.of(folder)));
    options.writableFolders().forEach(folder -> builder.allowWrites(Path.of(folder)));
    builder.rayTypes(options.rayTypes().toArray(new String[0]));
    List<ClosureType> types = options.closures().stream().map(HostedSystem::typeOf).toList();
    types.forEach(builder::closure);
    api = builder.build();
    ClosureCatalog catalog = Internals.get().services(api).closures();
    for (int i = 0; i < types.size(); i++) {
      closures.add(
          ProgramPlan.ClosureStruct.of(
              catalog.layoutOf(types.get(i)).kind, options.closures().get(i)));
    }
    RendererServices usual = new RendererServices() {};
    renderer =
        new Units(
            options.metersPerUnit() > 0 ? options.metersPerUnit() : usual.metersPerCommonUnit(),
            options.secondsPerFrame() > 0 ? options.secondsPerFrame() : usual.secondsPerFrame());
    printer = api.newPrinter(new PrintStream(OutputStream.nullOutputStream()), complaints::add);
  }

  private static ClosureType typeOf(Structs.ClosureType given) {
    List<ClosureField> positional =
        given.fields().stream().takeWhile(field -> field.keyword().isEmpty()).toList();
    ClosureType type =
        ClosureType.of(
            given.id(),
            given.name(),
            positional.stream()
                .map(field -> field.value().type().api())
                .toArray(dev.chiaro.DataType[]::new));
    for (ClosureField field : given.fields().subList(positional.size(), given.fields().size())) {
      type =
          field.value().values().size() == 0
              ? type.withKeyword(field.keyword(), field.value().type().api())
              : type.withKeyword(field.keyword(), field.value().api());
    }
    return type;
  }

  private synchronized void warn(Diagnostic warning) {
    warnings.add(warning);
  }

  synchronized String takeWarnings() {
    String text = ShaderCalls.lines(warnings);
    warnings.clear();
    return text;
  }

  /** Drops repeats and writes what is for a file. What is left is for the host. */
  synchronized List<Report> screen(Report report) {
    complaints.clear();
    printer.accept(report);
    return List.copyOf(complaints);
  }
}
