package dev.chiaro.internal.x86;

import dev.chiaro.Backend;
import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.BackendUnavailable;
import dev.chiaro.internal.runtime.backend.BackendProvider;
import dev.chiaro.internal.x86.encode.InstructionSet;
import dev.chiaro.internal.x86.run.Processor;
import java.util.Objects;

/** Offers machine code, where this process can run it. */
public final class Provider implements BackendProvider {
  private sealed interface Finding {}

  private record Able(InstructionSet instructions) implements Finding {}

  private record Unable(String reason) implements Finding {}

  private static final Finding FINDING = find();

  private static Finding find() {
    if (!"Linux".equals(System.getProperty("os.name"))
        || !"amd64".equals(System.getProperty("os.arch"))) {
      return new Unable("this is not Linux on x86-64");
    }
    if (!Provider.class.getModule().isNativeAccessEnabled()) {
      return new Unable("the JVM was started without --enable-native-access");
    }
    try {
      return new Able(Processor.instructions());
    } catch (BackendUnavailable e) {
      return new Unable(Objects.requireNonNull(e.getMessage()));
    }
  }

  @Override
  public Offer open(Backend kind) {
    InstructionSet instructions =
        switch (FINDING) {
          case Able able -> able.instructions.limited();
          case Unable unable -> throw new BackendUnavailable(unable.reason);
        };
    return kind == Backend.SCALAR
        ? new Offer(new MachineBackend(instructions, 1), Tier.MACHINE_SCALAR)
        : new Offer(MachineBackend.wide(instructions), Tier.MACHINE_WIDE);
  }
}
