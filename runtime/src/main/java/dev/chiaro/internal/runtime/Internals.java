package dev.chiaro.internal.runtime;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.service.Journal;
import dev.chiaro.internal.runtime.service.SharedServices;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What lies behind the API's objects, for Chiaro's own compiler tools: those that export a group's
 * code, or put probes into it. They too shade through the API.
 */
public abstract class Internals {
  private static @Nullable Internals access;

  /** The API's package makes the only one. */
  protected Internals() {}

  public static void install(Internals only) {
    access = only;
  }

  public static Internals get() {
    if (access == null) {
      var _ = ShadingSystem.languageVersion();
    }
    return Objects.requireNonNull(access);
  }

  /** The group as it stands, and the level of its pipeline. */
  public abstract GroupSpec spec(ShaderGroup.Builder builder);

  public abstract int level(ShaderGroup.Builder builder);

  /** Builds the group from a module that the tool has made of it, for a back end of the tool's. */
  public abstract ShaderGroup build(ShaderGroup.Builder builder, IrModule module, Engine backend);

  public abstract ShadingOptions options(ShadingSystem system);

  public abstract SharedServices services(ShadingSystem system);

  public abstract CompiledGroup compiled(ShaderGroup group);

  /** The back end that it will be built for, or null for the default one. */
  public abstract @Nullable Backend backend(ShaderGroup.Builder builder);

  public abstract ShadingSystem system(ShaderGroup group);

  public abstract CancelFlag flag(Cancellation cancellation);

  public abstract Master master(Shader shader);

  public abstract Report report(Journal.Entry entry);

  /** What a command has parsed, padded with zeros. */
  public abstract Value value(OslType type, Values values);
}
