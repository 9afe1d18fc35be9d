package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.x86.allocate.MachineStep;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Registers;
import java.util.List;

/**
 * Calls of externals. Those of a {@link RecordService} and a {@link WindowService} are done in
 * place. Any other hands its arguments to the host at its {@link ServiceSite}.
 *
 * @param caller the address of the code that calls the host, with a site's number in RSI
 */
record ServiceCalls(StepBuilder code, SelectedValues values, Workspace workspace, int caller) {
  void invoke(Instruction.Invoke call) {
    ServiceSite site = workspace.site(call);
    if (WindowService.isRead(call.extern())) {
      values.define(call.results().getFirst(), readWindow(call));
    } else if (RecordService.isAppend(call.extern())) {
      values.define(call.results().getFirst(), append(site));
    } else {
      if (site.memo() == 0) {
        ask(site);
      } else {
        askUnlessKnown(site);
      }
      for (int i = 0; i < call.results().size(); i++) {
        values.load(call.results().get(i), PendingAddress.inWorkspace(site.result(i)));
      }
    }
  }

  private void ask(ServiceSite site) {
    List<IrValue> arguments = site.call().arguments();
    for (int i = 0; i < arguments.size(); i++) {
      if (!(arguments.get(i) instanceof Constant)) {
        code.store(PendingAddress.inWorkspace(site.argument(i)), values.stored(arguments.get(i)));
      }
    }
    IrValue mask = site.call().mask();
    if (mask != null) {
      code.store(
          PendingAddress.inWorkspace(Workspace.LANES), new Bools(code).lanes(values.vector(mask)));
    }
    callHost(site);
  }

  private void callHost(ServiceSite site) {
    code.steps.add(
        new MachineStep.Call(
            caller,
            Registers.GENERAL | Registers.MASKS | Registers.VECTORS,
            new Temp[] {code.constant(Temp.Kind.GENERAL, site.number())},
            new int[] {Registers.RSI},
            MachineStep.NONE,
            new int[0]));
  }

  private void askUnlessKnown(ServiceSite site) {
    PendingAddress memo = PendingAddress.inWorkspace(site.memo());
    Temp differs = code.general(Opcode.XOR_BY, 1, code.load(Temp.Kind.GENERAL, memo));
    List<IrValue> arguments = site.call().arguments();
    for (int i = 0; i < arguments.size(); i++) {
      if (!(arguments.get(i) instanceof Constant)) {
        Temp last = code.load(Temp.Kind.GENERAL, PendingAddress.inWorkspace(site.argument(i)));
        Temp change = code.general(Opcode.XOR, 0, last, values.general(arguments.get(i)));
        differs = code.general(Opcode.OR, 0, differs, change);
      }
    }
    code.compare(Opcode.TEST, 0, differs, differs);
    code.unless(
        Condition.EQUAL,
        () -> {
          ask(site);
          if (site.call().extern().effect().isUniform()) {
            code.store(memo, code.constant(Temp.Kind.GENERAL, 1));
          }
        });
  }

  private Temp[] readWindow(Instruction.Invoke call) {
    PendingAddress window = PendingAddress.behind(Workspace.WINDOW);
    IrValue offset = call.arguments().getFirst();
    IrValue mask = call.mask();
    if (mask == null) {
      Temp safe = code.general(Opcode.AND_BY, WindowService.BYTES - 1, values.general(offset));
      return new Temp[] {code.load(Temp.Kind.GENERAL, window.indexed(safe, 0))};
    }
    Temp[] safe = code.each(Opcode.VPAND, values.wide(offset), WindowService.BYTES - 1);
    return code.gather(window, safe, 0, values.vector(mask));
  }

  /** All lanes share one stretch of cells, so that each field is one store. */
  private Temp[] append(ServiceSite site) {
    List<IrValue> arguments = site.call().arguments();
    int cells = arguments.size() * site.lanes();
    PendingAddress records = PendingAddress.behind(Workspace.RECORDS);
    PendingAddress top = records.plus(Integer.BYTES * RecordService.TOP);
    Temp end = code.general(Opcode.ADD_BY, cells, code.load(Temp.Kind.GENERAL, top));
    code.compareInts(
        end, code.load(Temp.Kind.GENERAL, records.plus(Integer.BYTES * RecordService.LIMIT)));
    code.unless(Condition.NOT_ABOVE, () -> callHost(site));
    code.store(top, end);
    Temp start = code.general(Opcode.ADD_BY, -cells, end);
    for (int i = 0; i < arguments.size(); i++) {
      IrValue field =
          i > 0
              ? arguments.get(i)
              : Constant.of(
                  RecordService.header(((Constant) arguments.get(i)).bits(), site.lanes()));
      code.store(
          records.indexed(start, 2).plus(Integer.BYTES * site.lanes() * i),
          site.lanes() == 1 ? values.of(field) : values.storedWide(field));
    }
    return site.lanes() == 1
        ? new Temp[] {start}
        : code.each(Opcode.VPADDD, values.splat(start), code.series(1));
  }
}
