package dev.chiaro.internal.runtime.backend;

import dev.chiaro.internal.ir.exec.Columns;
import java.nio.Buffer;
import java.util.List;

/**
 * One thread's means to shade on a GPU. Points do not pass through columns of the host: each cell
 * of a root is wired to the place where its values lie.
 */
public interface DeviceExecutor {
  /** Stands for the streams of the executor's own choice. */
  long OWN_STREAMS = -1;

  /** Copies so many of the host's values, from an index on, to or from the start of a column. */
  @FunctionalInterface
  interface Copier {
    void copy(Buffer column, int first, int count);
  }

  /** Which of its values a point has: that at {@code point / run % period}. */
  record Repeat(int run, int period) {
    /** Each point has its own. */
    public static final Repeat NONE = new Repeat(0, 0);

    public static final Repeat CONSTANT = new Repeat(1, 1);
  }

  /** Where the values of a cell lie. Only an input may repeat. */
  sealed interface Place {
    Repeat repeat();
  }

  record OnHost(Copier copier, boolean holdsFloats, Repeat repeat) implements Place {}

  /** The address and the stride are multiples of 4. */
  record OnDevice(long address, int stride, Repeat repeat) implements Place {}

  /** A cell of a root. */
  record Cell(String root, int index) {}

  record Wire(Cell cell, Place place) {}

  /** The columns of the uniform roots. */
  Columns uniforms();

  /**
   * Replaces all wires. An input without one is zero. An output whose cell the code does not write
   * gets the input of that cell, or else zero.
   */
  void connect(List<Wire> inputs, List<Wire> outputs);

  /**
   * Shades a batch, or a first part of it if much is printed, and waits for that.
   *
   * @param first the index of the batch's point 0 in the wired places
   * @return how many points it has shaded, which is at least one
   */
  int run(int first, int count, long stream);
}
