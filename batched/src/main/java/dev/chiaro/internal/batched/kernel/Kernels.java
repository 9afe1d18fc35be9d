package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.batched.VectorModule;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.runtime.scalar.ClassFileLoader;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import jdk.incubator.vector.IntVector;

/** The kernels of one tier and vector width, by shape, so that the JIT compiles each shape once. */
public final class Kernels {
  /** Stands for the width that the machine prefers. */
  public static final int NATIVE_BITS = 0;

  private static final int WIDEST = KernelMemory.PADDING * Integer.SIZE;
  private static final Map<String, Kernels> ALL = new ConcurrentHashMap<>();

  private final KernelTier tier;
  private final Promoter promoter = new Promoter(this);

  /** An entry lasts as long as its kernel, which holds the key. */
  private final Map<String, WeakReference<Kernel>> byShape = new WeakHashMap<>();

  /** Finding the native width loads the Vector API, so that waits until a kernel is generated. */
  private volatile int bits;

  private volatile boolean hasFused;

  private Kernels(KernelTier tier, int bits) {
    this.tier = tier;
    this.bits = bits;
  }

  /** {@code bits} is 128, 256, 512 or {@link #NATIVE_BITS}. */
  public static Kernels of(KernelTier tier, int bits) {
    if (bits != NATIVE_BITS && bits != 128 && bits != 256 && bits != WIDEST) {
      throw new IllegalArgumentException("no vectors of " + bits + " bits");
    }
    if (tier == KernelTier.FUSED && !VectorModule.isAvailable()) {
      throw new IrException("the fused tier needs the JVM flag --add-modules jdk.incubator.vector");
    }
    return ALL.computeIfAbsent(tier.name() + bits, _ -> new Kernels(tier, bits));
  }

  public synchronized Kernel get(Shape shape) {
    String key = shape.key();
    WeakReference<Kernel> known = byShape.get(key);
    Kernel kernel = known == null ? null : known.get();
    if (kernel == null) {
      kernel = new Kernel(this, shape, key);
      if (tier == KernelTier.FUSED && shape.isFusible()) {
        kernel.switchTo(generate(shape));
      }
      byShape.remove(key);
      byShape.put(key, new WeakReference<>(kernel));
    }
    return kernel;
  }

  /** Whether kernels are being fused, which then soon goes for all that matter. */
  public boolean hasFused() {
    return hasFused;
  }

  FusedKernel generate(Shape shape) {
    hasFused = true;
    return new ClassFileLoader(Map.of(VectorCode.NAME, VectorCode.generate(shape, bits())))
        .instantiate(VectorCode.NAME, FusedKernel.class);
  }

  /** The lanes of a vector, once a kernel has been generated. */
  int step() {
    return bits / Integer.SIZE;
  }

  /** The width of generated kernels, or 0 if there will be none. */
  public int generatedBits() {
    return tier != KernelTier.LOOPS && VectorModule.isAvailable() ? bits() : 0;
  }

  private int bits() {
    if (bits == NATIVE_BITS) {
      bits = Native.BITS;
    }
    return bits;
  }

  void nominate(Kernel kernel) {
    if (tier == KernelTier.AUTO) {
      promoter.add(kernel);
    }
  }

  private static final class Native {
    static final int BITS = Math.clamp(IntVector.SPECIES_PREFERRED.vectorBitSize(), 128, WIDEST);
  }
}
