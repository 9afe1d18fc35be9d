package dev.chiaro.internal.runtime.backend;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Columns;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A kernel that stays on a GPU, with the groups that it calls. Each thread has a block of its own,
 * and takes items until none is left. An item gives one sample of a pixel, in several planes.
 *
 * @param kernel takes the first pixel and the number of items. It writes the sample of an item at
 *     the result {@code VALUES + plane * items + item}
 * @param groups by their numbers in {@code call_group}. They have no input and no output roots
 * @param shared the block that all threads read
 * @param triangles for {@code cast_ray}, nine floats each
 */
public record DeviceProgram(
    IrModule kernel,
    List<IrModule> groups,
    MemorySegment shared,
    int ownWords,
    MemorySegment triangles) {
  /** The first result counts the items that are taken. The others before this are notes. */
  public static final int VALUES = 16;

  /** One thread's means to run the program. */
  public interface Runner {
    String ptx();

    /** The columns of a group's uniform roots. */
    Columns uniforms(int group);

    /**
     * Takes the samples of some pixels, or of a first part of them, and stores their means. A mean
     * is the sum of the samples in order, as a double, over their number.
     *
     * @param at where in each plane the first pixel's goes
     * @param notes are each set to 1 if the kernel has written that result
     * @return how many pixels are done, which is at least one
     */
    int run(int firstPixel, int pixels, int samples, float[][] planes, int at, int[] notes);

    /** Frees the memory that only running needs. */
    void rest();
  }
}
