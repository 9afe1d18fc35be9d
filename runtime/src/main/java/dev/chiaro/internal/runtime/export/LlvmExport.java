package dev.chiaro.internal.runtime.export;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.llvm.Linkage;
import dev.chiaro.internal.ir.llvm.LlvmPrinter;
import dev.chiaro.internal.ir.llvm.Target;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.lowering.strings.FarmHash;
import java.util.List;

/** A group as LLVM text, and the C header that declares it. Both are ASCII. */
public record LlvmExport(String code, String header) {
  /**
   * Exports a group.
   *
   * @param module the group's optimised IR, scalar or wide
   * @param name the C identifier that starts each of the export's own names
   */
  public static LlvmExport of(GroupSpec group, IrModule module, Target target, String name) {
    List<Function.Parameter> mask = module.entry().parameters();
    int lanes = mask.isEmpty() ? 0 : ((Type.Mask) mask.getFirst().register().type()).lanes();
    List<Member> members = Members.of(group, module, lanes);
    List<Root> roots = members.stream().flatMap(member -> member.roots().stream()).toList();
    Linkage linkage = new Linkage(name + "_shade", roots, LlvmExport::service, FarmHash::of);
    LlvmPrinter.Printed printed = LlvmPrinter.print(module, target, linkage);
    CHeader header = new CHeader(name, lanes, members, linkage);
    return new LlvmExport(printed.text(), header.write(printed, module.externs(), target));
  }

  private static String service(Extern extern) {
    return "chiaro_" + ServiceOp.of(extern);
  }
}
