package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.frontend.lower.service.ServiceLowering;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.passes.Pipeline;
import java.util.List;

/**
 * A module that calls no service, and what the host must do in their place.
 *
 * @param questions each after those whose answers it takes
 * @param reports the calls behind the journal's records, by kind
 * @param closures the calls behind the pool's nodes, by kind
 */
public record DeviceModule(
    IrModule code, List<Question> questions, List<Deferred> reports, List<Deferred> closures) {

  /**
   * Lowers a module that has been through a default pipeline, and leaves that as it is.
   *
   * @throws DiagnosticException if it calls what cannot run on a GPU
   */
  public static DeviceModule of(IrModule module) {
    IrModule code = module.copy();
    Linker folding = new ServiceLowering().pureExternals();
    Pipeline cleanUp = Pipeline.parse("mem2reg,function(gvn,dce)");
    Pipeline.parse("inline-families").run(code, null);
    cleanUp.run(code, null);
    Records records = new Records();
    Questions questions = new Questions(code, folding);
    records.lower(code);
    AtlasReads.lower(code, records);
    // A message's name may be an answer, and its value may be the argument of a question.
    questions.lower();
    new MessageMemory(code, records).lower();
    questions.lower();
    cleanUp.run(code, null);
    Refusal.checkNoServiceIsLeft(code);
    return new DeviceModule(code, questions.asked(), records.reports(), records.closures());
  }
}
