package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The memory that a host and an executor share: for each cell of each input, uniform and output
 * root that the module uses, a buffer indexed by point. Of a uniform root only index 0 is read.
 * Floats have float buffers, and all other scalars int buffers. The buffers never change identity,
 * and are used only by absolute index.
 */
public final class Columns {
  /** Makes the buffer of one cell. */
  @FunctionalInterface
  public interface Source {
    Buffer column(Root root, int cell, boolean holdsFloats);
  }

  private final List<Root> roots = new ArrayList<>();
  private final Map<String, Buffer[]> buffers = new HashMap<>();

  /** Makes columns for those of the roots that the host sees. Each wraps an array of its own. */
  public Columns(List<Root> moduleRoots, int capacity) {
    this(moduleRoots, new ThreadMemory().lease(capacity));
  }

  public Columns(List<Root> moduleRoots, Source source) {
    for (Root root : moduleRoots) {
      if (root.space().isInterface()) {
        Buffer[] cells = new Buffer[root.layout().cells()];
        for (int cell = 0; cell < cells.length; cell++) {
          boolean holdsFloats = Type.scalarOf(root.layout().cell(cell)) == Type.Scalar.FLOAT;
          cells[cell] = source.column(root, cell, holdsFloats);
        }
        roots.add(root);
        buffers.put(root.name(), cells);
      }
    }
  }

  public List<Root> roots() {
    return Collections.unmodifiableList(roots);
  }

  public boolean has(String root) {
    return buffers.containsKey(root);
  }

  public FloatBuffer floats(String root, int cell) {
    return (FloatBuffer) of(root, cell);
  }

  public IntBuffer ints(String root, int cell) {
    return (IntBuffer) of(root, cell);
  }

  /** One point's raw bits, whatever the type. */
  public int bits(String root, int cell, int point) {
    return of(root, cell) instanceof FloatBuffer floats
        ? Float.floatToRawIntBits(floats.get(point))
        : ints(root, cell).get(point);
  }

  public void setBits(String root, int cell, int point, int bits) {
    if (of(root, cell) instanceof FloatBuffer floats) {
      floats.put(point, Float.intBitsToFloat(bits));
    } else {
      ints(root, cell).put(point, bits);
    }
  }

  public Buffer of(String root, int cell) {
    Buffer[] cells = buffers.get(root);
    if (cells == null) {
      throw new IllegalArgumentException("the module does not use '" + root + "'");
    }
    return cells[cell];
  }
}
