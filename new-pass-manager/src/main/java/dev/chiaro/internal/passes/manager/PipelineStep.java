package dev.chiaro.internal.passes.manager;

import java.util.List;

/** An entry of a pipeline. */
public sealed interface PipelineStep {
  record Named<P extends Pass>(String name, P pass) {}

  record OnModule(Named<Pass.OfModule> named) implements PipelineStep {}

  /** The adaptor: takes each function in turn through all of these passes. */
  record OnEachFunction(List<Named<Pass.OfFunction>> passes) implements PipelineStep {}
}
