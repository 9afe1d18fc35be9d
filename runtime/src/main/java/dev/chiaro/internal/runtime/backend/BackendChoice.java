package dev.chiaro.internal.runtime.backend;

import dev.chiaro.Backend;
import dev.chiaro.Tier;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.BackendUnavailable;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.runtime.OptionalModules;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The back end that serves a host's choice: machine code where it can run, and else the JVM's own.
 * Finding out takes a while in a new JVM, so that goes on beside the compiling of the first group.
 */
public final class BackendChoice implements Engine {
  private static final String WIDE_TIER = "CHIARO_WIDE_TIER";

  private static final AtomicBoolean IS_PREPARED = new AtomicBoolean();

  /** The fallbacks that have been logged, each once in a process. */
  private static final Set<String> TOLD = ConcurrentHashMap.newKeySet();

  private final @Nullable Backend kind;
  private BackendProvider.@Nullable Offer offer;

  /**
   * With no kind, it is wide if it can be.
   *
   * @throws IllegalStateException if the module that the kind needs is missing
   * @throws DiagnosticException if it is a GPU's, and there is none
   */
  public BackendChoice(@Nullable Backend kind) {
    this.kind = kind;
    if (prefersMachineCode() && (kind != Backend.WIDE || OptionalModules.has("batched"))) {
      startAsking();
    } else {
      var _ = offer();
    }
  }

  /**
   * Starts to find out whether machine code can run, unless the environment asks for another tier.
   */
  public static void prepare() {
    if (isTierOpen()) {
      startAsking();
    }
  }

  private static boolean isTierOpen() {
    String tier = System.getenv(WIDE_TIER);
    return tier == null || tier.isEmpty() || tier.equals("auto");
  }

  private static void startAsking() {
    if (!IS_PREPARED.getAndSet(true)) {
      Thread thread = new Thread(() -> provider("x86"), "chiaro-prepare");
      thread.setDaemon(true);
      thread.start();
    }
  }

  public @Nullable Backend kind() {
    return kind;
  }

  /** The engine of a GPU's kind. */
  public DeviceEngine device() {
    return (DeviceEngine) offer().backend();
  }

  public Tier tier() {
    return offer().tier();
  }

  @Override
  public Executable compile(IrModule module) {
    return compile(module, () -> Outline.NONE);
  }

  @Override
  public Executable compile(IrModule module, Supplier<Outline> outline) {
    try {
      return offer().backend().compile(module, outline);
    } catch (BackendUnavailable e) {
      return instead(e).backend().compile(module, outline);
    }
  }

  @Override
  public List<Narrower> narrower() {
    return offer().backend().narrower();
  }

  @Override
  public boolean callsServices() {
    return kind != Backend.CUDA && kind != Backend.OPTIX;
  }

  private synchronized BackendProvider.Offer offer() {
    if (offer == null) {
      try {
        offer = prefersMachineCode() ? machineCode() : other();
      } catch (BackendUnavailable e) {
        return instead(e);
      }
    }
    return offer;
  }

  private boolean prefersMachineCode() {
    boolean isWide = kind == null || kind == Backend.WIDE;
    return kind == Backend.SCALAR || (isWide && isTierOpen());
  }

  private BackendProvider.Offer machineCode() {
    BackendProvider provider = provider("x86");
    if (provider == null) {
      throw new BackendUnavailable("chiaro-x86 is not on the class path");
    }
    return provider.open(kind == null ? Backend.WIDE : kind);
  }

  private synchronized BackendProvider.Offer instead(BackendUnavailable obstacle) {
    BackendProvider.Offer other = other();
    offer = other;
    if (TOLD.add(other.tier() + obstacle.getMessage())) {
      // What a host cannot mend, such as its processor, would be noise on every run.
      boolean canBeMended =
          !OptionalModules.has("x86") || !BackendChoice.class.getModule().isNativeAccessEnabled();
      System.getLogger("dev.chiaro")
          .log(
              canBeMended ? System.Logger.Level.INFO : System.Logger.Level.DEBUG,
              "Shading with the tier {0} and not with machine code, as {1}",
              other.tier(),
              obstacle.getMessage());
    }
    return other;
  }

  private BackendProvider.Offer other() {
    Backend chosen =
        kind != null ? kind : OptionalModules.has("batched") ? Backend.WIDE : Backend.BYTECODE;
    return switch (chosen) {
      case SCALAR, BYTECODE -> new BackendProvider.Offer(new ScalarBackend(), Tier.SCALAR);
      case WIDE, VECTORS -> required("batched", "the wide back end").open(chosen);
      case CUDA, OPTIX -> required("optix", "a GPU back end").open(chosen);
    };
  }

  private static BackendProvider required(String module, String what) {
    BackendProvider provider = provider(module);
    if (provider == null) {
      throw new IllegalStateException(what + " needs chiaro-" + module + " on the class path");
    }
    return provider;
  }

  private static @Nullable BackendProvider provider(String module) {
    return OptionalModules.provider(module, BackendProvider.class);
  }
}
