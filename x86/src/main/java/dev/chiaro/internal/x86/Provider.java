package dev.chiaro.internal.x86;

import dev.chiaro.Backend;
import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.BackendUnavailable;
import dev.chiaro.internal.runtime.backend.BackendProvider;
import dev.chiaro.internal.x86.run.Processor;
import org.jspecify.annotations.Nullable;

/** Offers machine code, where this process can run it. */
public final class Provider implements BackendProvider {
  /** Why it cannot, or null. */
  private static final @Nullable String OBSTACLE = findObstacle();

  private static @Nullable String findObstacle() {
    if (!"Linux".equals(System.getProperty("os.name"))
        || !"amd64".equals(System.getProperty("os.arch"))) {
      return "this is not Linux on x86-64";
    }
    if (!Provider.class.getModule().isNativeAccessEnabled()) {
      return "the JVM was started without --enable-native-access";
    }
    try {
      Processor.check();
      return null;
    } catch (BackendUnavailable e) {
      return e.getMessage();
    }
  }

  @Override
  public Offer open(Backend kind) {
    if (OBSTACLE != null) {
      throw new BackendUnavailable(OBSTACLE);
    }
    return kind == Backend.SCALAR
        ? new Offer(new MachineBackend(1), Tier.MACHINE_SCALAR)
        : new Offer(new MachineBackend(MachineBackend.WIDE), Tier.MACHINE_WIDE);
  }
}
