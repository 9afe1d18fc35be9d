package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;

/**
 * What differs between the code of shaders and that of the built-in library. The defaults are OSL's
 * rules.
 */
public interface Dialect {
  /** Lowers an op that is not control flow. {@link DataOps} knows those that only move data. */
  void lower(Site site);

  /** Comes before a branch or a loop reads its condition. */
  default void beforeTest(Site site) {}

  /** Comes after a branch or a loop has read its condition, with the bool that it will act on. */
  default void tested(Site site, IrValue condition) {}

  default IrValue toInt(Site site, IrValue number) {
    return new Library(site.builder().module()).scalar(site.builder(), "osl_to_int", number);
  }

  /** What a float becomes when it is put in a matrix. */
  default IrValue matrixCell(Site site, IrValue number) {
    return ScalarOps.detach(site.builder(), number);
  }

  /**
   * Reports, if it should be, an index that is not from 0 to {@code length - 1}. It is clamped
   * either way.
   */
  default void checkIndex(Site site, int arg, IrValue index, int length) {}

  default List<IrValue> global(GlobalRoots global) {
    throw new IllegalStateException("only a shader reads globals");
  }
}
