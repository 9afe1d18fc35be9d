package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import java.util.List;

/** What differs between the code of shaders and that of the built-in library. */
public interface Dialect {
  /** Lowers an op that is not control flow. {@link DataOps} knows those that only move data. */
  void lower(Site site);

  /** Comes before a branch or a loop reads its condition. */
  default void beforeTest(Site site) {}

  /** Comes after a branch or a loop has read its condition, with the bool that it will act on. */
  default void tested(Site site, IrValue condition) {}

  IrValue toInt(Site site, IrValue number);

  /** What a float becomes when it is put in a matrix. */
  IrValue matrixCell(Site site, IrValue number);

  /** Reports, if it should be, an index that is not from 0 to {@code length - 1}. */
  void checkIndex(Site site, int arg, IrValue index, int length);

  List<IrValue> global(GlobalRoots global);
}
