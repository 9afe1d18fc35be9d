package dev.chiaro;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.StageTimes;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.service.Journal;
import dev.chiaro.internal.runtime.service.SharedServices;
import org.jspecify.annotations.Nullable;

/** Opens the API's objects to Chiaro's own tools. */
final class ApiInternals extends Internals {
  @Override
  public GroupSpec spec(ShaderGroup.Builder builder) {
    return builder.draft.build();
  }

  @Override
  public int level(ShaderGroup.Builder builder) {
    return builder.system.options.level();
  }

  @Override
  public ShaderGroup build(ShaderGroup.Builder builder, IrModule module, Engine backend) {
    return new ShaderGroup(builder, spec(builder), module, backend, new StageTimes());
  }

  @Override
  public ShadingOptions options(ShadingSystem system) {
    return system.options;
  }

  @Override
  public SharedServices services(ShadingSystem system) {
    return system.services;
  }

  @Override
  public CompiledGroup compiled(ShaderGroup group) {
    return group.compiled;
  }

  @Override
  public @Nullable Backend backend(ShaderGroup.Builder builder) {
    return builder.system.backendFor(builder.backend).kind();
  }

  @Override
  public ShadingSystem system(ShaderGroup group) {
    return group.system;
  }

  @Override
  public CancelFlag flag(Cancellation cancellation) {
    return cancellation.flag;
  }

  @Override
  public Master master(Shader shader) {
    return shader.master;
  }

  @Override
  public Report report(Journal.Entry entry) {
    return new Report(entry.point(), entry.kind(), entry.file(), entry.text());
  }

  @Override
  public Value value(OslType type, Values values) {
    Parameter padded = Parameter.padded("", type, values);
    return new Value(padded.type(), padded.values());
  }
}
