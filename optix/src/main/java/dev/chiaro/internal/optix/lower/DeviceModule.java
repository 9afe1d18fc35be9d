package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.lowering.strings.PureServices;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.runtime.inline.MessageMemory;
import java.util.List;
import java.util.Set;

/**
 * A module that calls no service, and what the host must do in their place.
 *
 * @param questions each after those whose answers it takes
 * @param reports the calls behind the journal's records, by kind
 * @param closures the calls behind the pool's nodes, by kind
 */
public record DeviceModule(
    IrModule code,
    List<Question> questions,
    List<DeferredCall> reports,
    List<DeferredCall> closures) {

  /**
   * Lowers a module that has been through a default pipeline, and leaves that as it is.
   *
   * @throws DiagnosticException if it calls what cannot run on a GPU
   */
  public static DeviceModule of(IrModule module) {
    return of(module, new Records());
  }

  /** Lowers modules that share a journal. The last one's reports are those of all. */
  public static List<DeviceModule> ofAll(List<IrModule> modules) {
    Records records = new Records();
    return modules.stream().map(module -> of(module, records)).toList();
  }

  private static DeviceModule of(IrModule module, Records records) {
    IrModule code = module.copy();
    Linker folding = new PureServices();
    Pipeline cleanUp = Pipeline.parse("mem2reg,function(gvn,dce)");
    Pipeline.parse("inline-families").run(code, null);
    cleanUp.run(code, null);
    Questions questions = new Questions(code, folding);
    records.lower(code);
    // On the device a string is its hash already.
    ServiceInvocations.replace(
        code,
        call -> ServiceOp.HASH.is(call.extern()),
        (out, _, arguments) -> Intrinsic.LOW_HALF.invoke(out, arguments));
    AtlasReads.lower(code, records);
    // A message's name may be an answer, and its value may be the argument of a question.
    questions.lower();
    lowerMessages(code, records);
    questions.lower();
    cleanUp.run(code, null);
    Refusal.checkNoServiceIsLeft(code);
    return new DeviceModule(code, questions.asked(), records.reports(), records.closures());
  }

  private static void lowerMessages(IrModule code, Records records) {
    if (ServiceInvocations.in(code).stream().noneMatch(MessageMemory::isMessage)) {
      return;
    }
    Origins origins = new Origins(code, Set.of());
    MessageMemory memory = new MessageMemory(code, records::report);
    ServiceInvocations.replace(
        code,
        MessageMemory::isMessage,
        (out, call, arguments) -> {
          ArgumentCases names = ArgumentCases.of(call.arguments().subList(0, 1), origins);
          if (names == null
              || !names.choices().getFirst().stream()
                  .allMatch(KnownScalar.Fixed.class::isInstance)) {
            throw Refusal.of(call.extern(), "a message whose name is computed");
          }
          return names.build(
              out,
              arguments,
              call.extern(),
              chosen ->
                  memory.build(
                      out,
                      ((KnownScalar.Fixed) chosen.getFirst()).value(),
                      call.extern(),
                      arguments));
        });
    memory.finish();
  }
}
