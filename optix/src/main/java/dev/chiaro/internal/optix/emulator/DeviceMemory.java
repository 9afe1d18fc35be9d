package dev.chiaro.internal.optix.emulator;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The device's memory. An address has its block's number in its upper half, so each access is
 * checked against its own block's size, alignment and state space.
 */
public final class DeviceMemory {
  /** A state space. A block's address in the global space is also its generic one. */
  enum StateSpace {
    GLOBAL(0),
    LOCAL(1L << 61),
    CONSTANT(1L << 62);

    /** Set in an address within the space, so that it is no use as a generic address. */
    final long tag;

    StateSpace(long tag) {
      this.tag = tag;
    }
  }

  /** What memory holds before it is written, so that reading it shows. */
  private static final byte POISON = (byte) 0xcd;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Block(StateSpace space, byte[] bytes) {}

  private final List<@Nullable Block> blocks = new ArrayList<>();
  private final Deque<Integer> free = new ArrayDeque<>();

  /** Makes global memory. */
  public long allocate(long bytes) {
    return allocate(StateSpace.GLOBAL, bytes);
  }

  /** Makes a block, and gives its address within its space. */
  long allocate(StateSpace space, long bytes) {
    if (free.isEmpty()) {
      free.add(blocks.size());
      blocks.add(null);
    }
    Block block = new Block(space, new byte[Math.toIntExact(bytes)]);
    Arrays.fill(block.bytes, POISON);
    int number = free.remove();
    blocks.set(number, block);
    return (number + 1L) << Integer.SIZE | space.tag;
  }

  public void free(long address) {
    long generic = generic(address);
    block(generic);
    blocks.set(number(generic), null);
    free.add(number(generic));
  }

  /** The bytes of the blocks that have not been freed. */
  public long bytesInUse() {
    return blocks.stream().filter(Objects::nonNull).mapToLong(block -> block.bytes.length).sum();
  }

  /** The number of blocks that have not been freed. */
  public int blocksInUse() {
    return blocks.size() - free.size();
  }

  /** The host's view of some bytes. */
  public MemorySegment view(long address, long bytes) {
    return MemorySegment.ofArray(block(generic(address)).bytes)
        .asSlice(address & 0xffffffffL, bytes);
  }

  void poison(long address) {
    Arrays.fill(block(generic(address)).bytes, POISON);
  }

  /** The generic form of an address that must lie in a space. */
  long toGeneric(long address, StateSpace space) {
    if (block(address ^ space.tag).space != space) {
      throw new PtxFault("an address is not in the " + space + " space");
    }
    return address ^ space.tag;
  }

  /** Reads 4 or 8 bytes at a generic address. */
  long read(long address, int bytes) {
    byte[] block = checked(address, bytes);
    return bytes == Long.BYTES
        ? (long) LONGS.get(block, (int) address)
        : Integer.toUnsignedLong((int) INTS.get(block, (int) address));
  }

  void write(long address, int bytes, long value) {
    byte[] block = checked(address, bytes);
    if (bytes == Long.BYTES) {
      LONGS.set(block, (int) address, value);
    } else {
      INTS.set(block, (int) address, (int) value);
    }
  }

  private byte[] checked(long address, int bytes) {
    byte[] block = block(address).bytes;
    int offset = (int) address;
    if (offset < 0 || offset > block.length - bytes || (offset & bytes - 1) != 0) {
      throw new PtxFault(
          bytes + " bytes at " + offset + " are misaligned, or outside a block of " + block.length);
    }
    return block;
  }

  private Block block(long generic) {
    int number = number(generic);
    Block block = number >= 0 && number < blocks.size() ? blocks.get(number) : null;
    if (block == null) {
      throw new PtxFault("0x" + Long.toHexString(generic) + " is no generic address");
    }
    return block;
  }

  private static long generic(long address) {
    return address & ~(StateSpace.LOCAL.tag | StateSpace.CONSTANT.tag);
  }

  private static int number(long generic) {
    return (int) (generic >> Integer.SIZE) - 1;
  }
}
