package dev.chiaro.internal.capi.boundary;

import dev.chiaro.internal.bytes.ByteString;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** How the values of one Java type lie in the memory of a 64-bit C program. */
public sealed interface Codec
    permits Codec.Scalar,
        Codec.Choice,
        Codec.Text,
        Codec.Handle,
        Codec.Bytes,
        Codec.Sequence,
        Codec.Struct,
        Codec.Pointer,
        DataCodec {
  int WORD = Long.BYTES;

  /** As C spells the type, ready for a name to follow. */
  String cType();

  default int size() {
    return isCounted() ? 2 * WORD : WORD;
  }

  default int alignment() {
    return Math.min(size(), WORD);
  }

  /** Whether a {@code size_t} follows, whose name ends in {@code _count}. */
  default boolean isCounted() {
    return false;
  }

  Object read(long address);

  void write(Reply reply, int at, Object value);

  /** The items' number, of a pointer and a count. */
  private static int count(long address) {
    long count = HostMemory.word(address + WORD);
    if (count < 0 || count > 1 << 28 || (count > 0 && HostMemory.word(address) == 0)) {
      throw new IllegalArgumentException("an array is null, or cannot have " + count + " items");
    }
    return (int) count;
  }

  enum Scalar implements Codec {
    BOOL("bool ", 1),
    INT("int ", Integer.BYTES),
    FLOAT("float ", Float.BYTES),
    LONG("int64_t ", Long.BYTES);

    private final String cType;
    private final int size;

    Scalar(String cType, int size) {
      this.cType = cType;
      this.size = size;
    }

    @Override
    public String cType() {
      return cType;
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public Object read(long address) {
      return switch (this) {
        case BOOL -> (Object) (HostMemory.oneByte(address) != 0);
        case INT -> (Object) HostMemory.integer(address);
        case FLOAT -> (Object) Float.intBitsToFloat(HostMemory.integer(address));
        case LONG -> (Object) HostMemory.word(address);
      };
    }

    @Override
    public void write(Reply reply, int at, Object value) {
      switch (this) {
        case BOOL -> reply.bytes().put(at, (byte) ((boolean) value ? 1 : 0));
        case INT -> reply.bytes().putInt(at, (int) value);
        case FLOAT -> reply.bytes().putFloat(at, (float) value);
        case LONG -> reply.bytes().putLong(at, (long) value);
      }
    }
  }

  /** An enum, whose constants C numbers in the same order. */
  record Choice(String name, List<?> constants) implements Codec {
    @Override
    public String cType() {
      return name + " ";
    }

    @Override
    public int size() {
      return Integer.BYTES;
    }

    @Override
    public Object read(long address) {
      int number = (int) Scalar.INT.read(address);
      if (number < 0 || number >= constants.size()) {
        throw new IllegalArgumentException(number + " is not a " + name);
      }
      return constants.get(number);
    }

    @Override
    public void write(Reply reply, int at, Object value) {
      reply.bytes().putInt(at, constants.indexOf(value));
    }
  }

  /** A C string, where null is empty. Java has it as UTF-8 text, or as a {@link ByteString}. */
  record Text(boolean isDecoded) implements Codec {
    @Override
    public String cType() {
      return "const char *";
    }

    @Override
    public Object read(long address) {
      long start = HostMemory.word(address);
      ByteString bytes = start == 0 ? ByteString.EMPTY : ByteString.of(HostMemory.text(start));
      return isDecoded ? bytes.toString() : bytes;
    }

    @Override
    public void write(Reply reply, int at, Object value) {
      reply.point(at, reply.append(bytesOf(value)));
    }

    static byte[] bytesOf(Object text) {
      return (text instanceof ByteString bytes ? bytes : ByteString.of((String) text))
          .toByteArray();
    }
  }

  /** An object that stays in Java. C has its number, as a pointer to an incomplete type. */
  record Handle(String name, Class<?> type) implements Codec {
    @Override
    public String cType() {
      return name + " *";
    }

    @Override
    public Object read(long address) {
      Object found = HeldObjects.find(HostMemory.word(address));
      if (found == null || !type.isInstance(found)) {
        throw new IllegalArgumentException("an argument is not a live " + name);
      }
      return found;
    }

    @Override
    public void write(Reply reply, int at, Object value) {
      reply.bytes().putLong(at, HeldObjects.add(value));
    }
  }

  record Bytes() implements Codec {
    @Override
    public String cType() {
      return "const unsigned char *";
    }

    @Override
    public boolean isCounted() {
      return true;
    }

    @Override
    public Object read(long address) {
      return HostMemory.bytes(HostMemory.word(address), count(address));
    }

    @Override
    public void write(Reply reply, int at, Object value) {
      byte[] bytes = (byte[]) value;
      reply.point(at, reply.append(bytes));
      reply.bytes().putLong(at + WORD, bytes.length);
    }
  }

  /** A list, as a pointer to its items and their number. */
  record Sequence(Codec item) implements Codec {
    @Override
    public String cType() {
      return item.cType() + "const *";
    }

    @Override
    public boolean isCounted() {
      return true;
    }

    @Override
    public Object read(long address) {
      return items(HostMemory.word(address), count(address));
    }

    List<Object> items(long first, int count) {
      List<Object> items = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        items.add(item.read(first + (long) i * item.size()));
      }
      return items;
    }

    @Override
    public void write(Reply reply, int at, Object value) {
      List<?> items = (List<?>) value;
      reply.point(at, append(reply, items));
      reply.bytes().putLong(at + WORD, items.size());
    }

    int append(Reply reply, List<?> items) {
      int first = reply.take(items.size() * item.size());
      for (int i = 0; i < items.size(); i++) {
        item.write(reply, first + i * item.size(), items.get(i));
      }
      return first;
    }
  }

  /** A record. */
  record Struct(
      String name, StructMembers members, Constructor<?> constructor, List<Method> accessors)
      implements Codec {
    @Override
    public String cType() {
      return name + " ";
    }

    @Override
    public int size() {
      return members.size();
    }

    @Override
    public int alignment() {
      return members.alignment();
    }

    @Override
    public Object read(long address) {
      try {
        return constructor.newInstance(members.read(address));
      } catch (ReflectiveOperationException e) {
        throw Functions.unwrapped(e);
      }
    }

    @Override
    public void write(Reply reply, int at, Object value) {
      try {
        for (int i = 0; i < accessors.size(); i++) {
          StructMembers.Member member = members.list().get(i);
          member.codec().write(reply, at + member.offset(), accessors.get(i).invoke(value));
        }
      } catch (ReflectiveOperationException e) {
        throw Functions.unwrapped(e);
      }
    }
  }

  /** A struct as an argument. A null pointer stands for one that is all zeros. */
  record Pointer(Codec target) implements Codec {
    private static final MemorySegment ZEROS = java.lang.foreign.Arena.global().allocate(1024);

    @Override
    public String cType() {
      return target.cType() + "const *";
    }

    @Override
    public Object read(long address) {
      return target.read(
          HostMemory.word(address) == 0 ? ZEROS.address() : HostMemory.word(address));
    }

    @Override
    public void write(Reply reply, int at, Object value) {
      int start = reply.take(target.size());
      target.write(reply, start, value);
      reply.point(at, start);
    }
  }
}
