package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;

/**
 * A service that reads the word at a byte offset of a block of memory, which only other services of
 * the same thread change. Machine code reads it by itself.
 */
public interface WindowService extends Service {
  /**
   * An offset is taken modulo this. The block is a word longer, since offsets need no alignment.
   */
  int BYTES = 1 << 24;

  Extern READ =
      new Extern(
          "window.read", Extern.Effect.STABLE, List.of(Type.Scalar.INT), List.of(Type.Scalar.INT));

  static boolean isRead(Extern extern) {
    return extern.name().equals(READ.name());
  }

  /** The block. The first call makes it, of zeros from {@code memory}. */
  ByteBuffer window(Supplier<ByteBuffer> memory);
}
