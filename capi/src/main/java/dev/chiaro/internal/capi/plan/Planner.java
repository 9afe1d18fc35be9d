package dev.chiaro.internal.capi.plan;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.x86.Program;
import dev.chiaro.internal.x86.select.ServiceSite;
import dev.chiaro.internal.x86.select.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the {@link ProgramPlan} of a program. */
public record Planner(CompiledGroup group, Program program) {
  /** It is held here, so that its id stays its own. */
  private static final Constant COMMON = Constant.of(ServiceOp.COMMON_SPACE);

  /** The index in {@code chiaro_globals} of each root that is a global's input or output. */
  private static final Map<String, Integer> SCALARS = scalars();

  private static Map<String, Integer> scalars() {
    Map<String, Integer> scalars = new HashMap<>();
    int first = 0;
    for (String name :
        "P DPDZ I N NG U V DPDU DPDV TIME DTIME DPDTIME PS SURFACE_AREA FLIP_HANDEDNESS BACKFACING"
            .split(" ", 0)) {
      GlobalRoots global = GlobalRoots.valueOf(name);
      int components = global.type().components();
      for (int i = 0; i < components; i++) {
        for (String root : List.of(global.input(i), global.output(i))) {
          scalars.put(root, first + i);
          if (global.hasDerivatives()) {
            scalars.put(Roots.dx(root), first + components + i);
            scalars.put(Roots.dy(root), first + 2 * components + i);
          }
        }
      }
      first += components * (global.hasDerivatives() ? 3 : 1);
    }
    scalars.put(Roots.RAY_TYPES, first);
    return scalars;
  }

  public ProgramPlan plan(
      List<Integer> entryLayers,
      List<ProgramPlan.Columns> outputs,
      List<ProgramPlan.ClosureStruct> closures,
      List<ProgramPlan.Word> uniforms) {
    Workspace layout = program.workspace();
    List<ProgramPlan.Move> inputs = new ArrayList<>();
    List<ProgramPlan.Move> written = new ArrayList<>();
    int ci = ProgramPlan.ABSENT;
    for (Root root : layout.hostRoots) {
      Integer scalar = root.space().isInterface() ? SCALARS.get(root.name()) : null;
      if (scalar != null) {
        (root.space() == Space.INPUT ? inputs : written)
            .add(new ProgramPlan.Move(scalar, layout.offset(root)));
      } else if (root.name().equals(GlobalRoots.CI.output(0)) && group.lobes() == null) {
        ci = layout.offset(root);
      }
    }
    SitePlanner sites = new SitePlanner(program.module());
    return new ProgramPlan(
        program.bytes(),
        program.start(),
        program.resume(),
        program.workspaceBytes(),
        layout.lanes,
        layout.sites().stream().anyMatch(site -> WindowService.isRead(site.call().extern())),
        entryLayers,
        inputs,
        written,
        ci,
        outputs,
        uniforms,
        layout.sites().stream().map(sites::plan).toList(),
        sites.literals(),
        COMMON.bits(),
        group.spec().options().has(LoweringOptions.Flag.UNKNOWN_SPACE_ERROR),
        made(closures));
  }

  /** The closures that the code may make. Java's service for them may make any. */
  private List<ProgramPlan.ClosureStruct> made(List<ProgramPlan.ClosureStruct> registered) {
    Set<Integer> kinds = new HashSet<>();
    for (ServiceSite site : program.workspace().sites()) {
      if (ServiceOp.CLOSURE.is(site.call().extern())) {
        return registered;
      }
      if (RecordService.isAppend(site.call().extern())) {
        kinds.add(((Constant) site.call().arguments().getFirst()).bits());
      }
    }
    return registered.stream().filter(closure -> kinds.contains(closure.kind())).toList();
  }

  /** The words that hold the interactive parameters' current values. */
  public static List<ProgramPlan.Word> uniforms(
      CompiledGroup group, Workspace layout, BuiltStrings strings) {
    List<Root> roots =
        layout.hostRoots.stream().filter(root -> root.space() == Space.UNIFORM).toList();
    List<ProgramPlan.Word> words = new ArrayList<>();
    if (!roots.isEmpty()) {
      Columns columns = new Columns(roots, 1);
      group.storeInteractive(columns, strings);
      for (Root root : roots) {
        for (int cell = 0; cell < root.layout().cells(); cell++) {
          words.add(
              new ProgramPlan.Word(
                  layout.offset(root) + cell * layout.cellBytes(root),
                  columns.bits(root.name(), cell, 0)));
        }
      }
    }
    return words;
  }
}
