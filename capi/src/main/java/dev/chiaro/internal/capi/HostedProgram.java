package dev.chiaro.internal.capi;

import dev.chiaro.Global;
import dev.chiaro.LayerParameter;
import dev.chiaro.Needs;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.capi.PrivateCalls.Abilities;
import dev.chiaro.internal.capi.PrivateCalls.Compiled;
import dev.chiaro.internal.capi.Structs.ProgramOptions;
import dev.chiaro.internal.capi.boundary.Data;
import dev.chiaro.internal.capi.plan.OutputPlanner;
import dev.chiaro.internal.capi.plan.Planner;
import dev.chiaro.internal.capi.plan.ProgramPlan;
import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.x86.MachineBackend;
import dev.chiaro.internal.x86.Program;
import dev.chiaro.internal.x86.encode.InstructionSet;
import dev.chiaro.internal.x86.run.LoadedProgram;
import dev.chiaro.internal.x86.select.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What Java keeps of a {@code chiaro_program}, for its services and interactive parameters. */
public final class HostedProgram {
  /** Machine code that only C has loaded so far. */
  private record Unloaded(Program program) implements Executable {
    @Override
    public int capacity() {
      return program.workspace().capacity;
    }

    @Override
    public Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory) {
      return new LoadedProgram(program).newExecutor(linker, cancellation, memory);
    }
  }

  final HostedSystem system;
  final Workspace layout;
  private final ShaderGroup.Builder builder;
  private final ShaderGroup group;
  private final Program program;

  /** Every string that an interactive parameter has had, as a run may still be using an old one. */
  private final BuiltStrings interactiveStrings = new BuiltStrings();

  private HostedProgram(HostedGroup source, ProgramOptions options, Abilities abilities) {
    system = source.system();
    builder = system.api.newGroup(source.builder());
    options.entryLayers().forEach(builder::entry);
    if (options.flattensClosures()) {
      builder.flattenClosures();
    }
    for (Global global : Global.values()) {
      if (global.hasDerivatives()) {
        builder.outputDerivatives(global);
      }
    }
    for (Structs.Output output : options.outputs()) {
      LayerParameter parameter = parameter(output.layer(), output.name());
      if (output.hasDerivatives() && parameter.type().holdsFloats()) {
        builder.outputDerivatives(parameter);
      } else {
        builder.output(parameter);
      }
    }
    Internals internals = Internals.get();
    GroupSpec plain = internals.spec(builder);
    GroupSpec spec =
        new GroupSpec(
            plain.name(),
            plain.layers(),
            plain.entryLayers(),
            plain.differentiated(),
            lowering(plain.options(), abilities));
    IrModule module = CompiledGroup.optimize(spec, internals.level(builder));
    InstructionSet most = abilities.hasAvx512() ? InstructionSet.AVX512 : InstructionSet.AVX2;
    MachineBackend backend = new MachineBackend(most.limited(), Math.max(1, options.lanes()));
    group =
        internals.build(builder, module, it -> new Unloaded(backend.program(it, backend.lanes())));
    program = ((Unloaded) compiled().executable()).program();
    layout = program.workspace();
  }

  private static LoweringOptions lowering(LoweringOptions usual, Abilities abilities) {
    LoweringOptions options = usual.with(Flag.NATIVE_HOST);
    if (abilities.servesTextures()) {
      options = options.with(Flag.HOST_TEXTURES).without(Flag.READS_IMAGES);
    }
    return abilities.invertsSpaces() ? options : options.with(Flag.INVERTS_SPACES);
  }

  static Compiled compile(HostedGroup source, ProgramOptions options, Abilities abilities) {
    if (!Set.of(0, 1, 8, 16).contains(options.lanes())) {
      throw new IllegalArgumentException("a program has 1, 8 or 16 lanes, not " + options.lanes());
    }
    if (options.flattensClosures() && !options.entryLayers().isEmpty()) {
      throw new IllegalArgumentException("a program with entry layers cannot flatten its closures");
    }
    return DeepStack.call(() -> new HostedProgram(source, options, abilities).describe(options));
  }

  private Compiled describe(ProgramOptions options) {
    OutputPlanner outputs = new OutputPlanner(group, layout, options.outputs());
    ProgramPlan plan =
        new Planner(compiled(), program)
            .plan(options.entryLayers(), outputs.columns(), system.closures, uniforms());
    Needs needs = group.needs();
    List<Structs.Need> lookups = new ArrayList<>();
    for (Needs.Kind kind : Needs.Kind.values()) {
      for (Needs.Lookup lookup : needs.lookups(kind)) {
        lookups.add(
            new Structs.Need(
                Structs.NeedKind.valueOf("NEED_" + kind),
                lookup.name().isPresent() && lookup.object().isPresent(),
                lookup.object().orElse(""),
                lookup.name().orElse(""),
                lookup
                    .type()
                    .map(type -> Data.Type.parse(type.toString()))
                    .orElse(Data.Type.NONE)));
      }
    }
    return new Compiled(
        this,
        system.serial,
        plan,
        new Structs.ProgramInfo(
            needs.globals().stream().map(Global::oslName).toList(),
            needs.globalsWritten().stream().map(Global::oslName).toList(),
            lookups,
            outputs.types(),
            group.lobes().isPresent(),
            outputs.lobes()));
  }

  CompiledGroup compiled() {
    return Internals.get().compiled(group);
  }

  private LayerParameter parameter(int layer, String name) {
    return builder.parameters(layer).stream()
        .filter(candidate -> candidate.parameter().name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "layer \""
                        + builder.layerName(layer)
                        + "\" has no parameter \""
                        + name
                        + "\""));
  }

  synchronized List<ProgramPlan.Word> set(int layer, Structs.Setting setting) {
    group.setInteractive(parameter(layer, setting.name()), setting.value().api());
    return uniforms();
  }

  private List<ProgramPlan.Word> uniforms() {
    return Planner.uniforms(compiled(), layout, interactiveStrings);
  }
}
