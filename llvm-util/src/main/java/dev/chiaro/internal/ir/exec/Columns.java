package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The memory that a host and an executor share: for each cell of each input, uniform and output
 * root that the module uses, an array indexed by point. Of a uniform root only index 0 is read.
 * Floats have float arrays, and all other scalars int arrays. The arrays never change identity.
 */
public final class Columns {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Storage(float[][] floats, int[][] ints) {}

  private final List<Root> roots;
  private final Map<String, Storage> storage = new HashMap<>();

  /** Makes columns for those of the roots that the host sees. */
  public Columns(List<Root> moduleRoots, int capacity) {
    roots = moduleRoots.stream().filter(root -> root.space().isInterface()).toList();
    for (Root root : roots) {
      int cells = root.layout().cells();
      Storage columns = new Storage(new float[cells][], new int[cells][]);
      for (int cell = 0; cell < cells; cell++) {
        if (Type.scalarOf(root.layout().cell(cell)) == Type.Scalar.FLOAT) {
          columns.floats[cell] = new float[capacity];
        } else {
          columns.ints[cell] = new int[capacity];
        }
      }
      storage.put(root.name(), columns);
    }
  }

  public List<Root> roots() {
    return roots;
  }

  public boolean has(String root) {
    return storage.containsKey(root);
  }

  public float[] floats(String root, int cell) {
    return of(root).floats[cell];
  }

  public int[] ints(String root, int cell) {
    return of(root).ints[cell];
  }

  /** One point's raw bits, whatever the type. */
  public int bits(String root, int cell, int point) {
    Storage columns = of(root);
    return columns.ints[cell] != null
        ? columns.ints[cell][point]
        : Float.floatToRawIntBits(columns.floats[cell][point]);
  }

  public void setBits(String root, int cell, int point, int bits) {
    Storage columns = of(root);
    if (columns.ints[cell] != null) {
      columns.ints[cell][point] = bits;
    } else {
      columns.floats[cell][point] = Float.intBitsToFloat(bits);
    }
  }

  private Storage of(String root) {
    Storage columns = storage.get(root);
    if (columns == null) {
      throw new IllegalArgumentException("the module does not use '" + root + "'");
    }
    return columns;
  }
}
