package dev.chiaro.internal.capi.boundary;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A value with all that it points to, in one block that C copies and can free in one call. Its
 * pointers are offsets until C has added the block's address to them.
 */
public final class Reply {
  private ByteBuffer bytes = ByteBuffer.allocate(64).order(ByteOrder.nativeOrder());
  private int end;
  private final List<Integer> pointers = new ArrayList<>();

  private Reply() {}

  /**
   * The block, which starts with the value itself, or with the characters of a text. Then come
   * ints: the offset of each pointer, their number, and whether the value is an error.
   */
  public static byte[] of(Codec codec, Object value, boolean isError) {
    Reply reply = new Reply();
    if (codec instanceof Codec.Text) {
      var _ = reply.append(Codec.Text.bytesOf(value));
    } else {
      codec.write(reply, reply.take(codec.size()), value);
    }
    return reply.finish(isError);
  }

  /** The arguments of a function, as C would pass them. */
  public static byte[] of(StructMembers parameters, List<Object> arguments) {
    Reply reply = new Reply();
    int start = reply.take(parameters.size());
    for (int i = 0; i < arguments.size(); i++) {
      StructMembers.Member member = parameters.list().get(i);
      member.codec().write(reply, start + member.offset(), arguments.get(i));
    }
    return reply.finish(false);
  }

  private byte[] finish(boolean isError) {
    int size = end + Integer.BYTES * (pointers.size() + 2);
    ByteBuffer whole =
        ByteBuffer.wrap(Arrays.copyOf(bytes.array(), size)).order(ByteOrder.nativeOrder());
    whole.position(end);
    for (int pointer : pointers) {
      whole.putInt(pointer);
    }
    return whole.putInt(pointers.size()).putInt(isError ? 1 : 0).array();
  }

  /** Puts a reply into C memory as libchiaro does, and returns its address. */
  public static long load(byte[] reply, Arena arena) {
    long address = arena.allocateFrom(ValueLayout.JAVA_BYTE, reply).address();
    ByteBuffer block = HostMemory.buffer(address, reply.length);
    int last = reply.length - 2 * Integer.BYTES;
    for (int i = 1; i <= block.getInt(last); i++) {
      int at = block.getInt(last - Integer.BYTES * i);
      block.putLong(at, address + block.getLong(at));
    }
    return address;
  }

  /** The block so far. It is another buffer after {@link #take}. */
  ByteBuffer bytes() {
    return bytes;
  }

  /** The offset of so many new bytes, which are zero. */
  int take(int size) {
    int start = end;
    end = Math.addExact(start, size + Codec.WORD - 1) & -Codec.WORD;
    if (end > bytes.capacity()) {
      bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), 2 * end)).order(bytes.order());
    }
    return start;
  }

  /** The offset of a copy of the bytes, with a zero after them. */
  int append(byte[] content) {
    int start = take(content.length + 1);
    bytes.put(start, content);
    return start;
  }

  void point(int at, int target) {
    bytes.putLong(at, target);
    pointers.add(at);
  }
}
