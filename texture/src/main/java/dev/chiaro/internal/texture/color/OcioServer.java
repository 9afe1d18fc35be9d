package dev.chiaro.internal.texture.color;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The main class of the process that runs OpenColorIO. It answers an {@link OcioProcess} on its
 * standard streams until they close, and any failure ends it with the cause on standard error. Its
 * class path holds this module alone.
 */
@SuppressWarnings("EnumOrdinal") // Both ends run the same classes.
final class OcioServer {
  /** In place of the number of a part: all of them. */
  static final int WHOLE = -1;

  /** The nodes on a side with which OpenColorIO itself stands in for the inverse of a lattice. */
  private static final int INVERSE_SIDE = 48;

  enum Request {
    NAME,
    DISPLAY,
    VIEW,
    IDENTITY,
    PARTS,
    CONVERT
  }

  enum Kind {
    CODE,
    CURVES,
    TRILINEAR,
    TETRAHEDRAL
  }

  /** A part of a conversion: OSL, or a table. Only a lattice has a side. */
  record Part(Kind kind, String code, int side) {
    void write(DataOutputStream out) throws IOException {
      byte[] bytes = code.getBytes(StandardCharsets.UTF_8);
      out.writeByte(kind.ordinal());
      out.writeInt(bytes.length);
      out.write(bytes);
      out.writeInt(side);
    }

    static Part read(DataInputStream in) throws IOException {
      Kind kind = Kind.values()[in.readByte()];
      String code = new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
      return new Part(kind, code, in.readInt());
    }
  }

  private final DataInputStream in = new DataInputStream(System.in);
  private final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
  private final OcioLibrary ocio;
  private final Map<List<String>, MemorySegment> processors = new HashMap<>();

  private OcioServer() throws IOException {
    ocio = new OcioLibrary(in.readUTF());
  }

  static void main() {
    try {
      new OcioServer().serve();
    } catch (IOException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private void serve() throws IOException {
    out.writeBoolean(true);
    out.flush();
    for (int request = in.read(); request >= 0; request = in.read()) {
      switch (Request.values()[request]) {
        case NAME -> out.writeUTF(ocio.canonicalName(in.readUTF()));
        case VIEW -> out.writeUTF(ocio.defaultView(in.readUTF()));
        case DISPLAY -> out.writeUTF(ocio.defaultDisplay());
        case IDENTITY -> out.writeUTF(ocio.cacheId());
        case PARTS -> describe(readProcessor());
        case CONVERT -> convert(readProcessor());
      }
      out.flush();
    }
  }

  private MemorySegment readProcessor() throws IOException {
    return processors.computeIfAbsent(
        List.of(in.readUTF(), in.readUTF(), in.readUTF()),
        route -> ocio.processor(route.get(0), route.get(1), route.get(2)));
  }

  private void describe(MemorySegment processor) throws IOException {
    List<Part> parts = new ArrayList<>();
    List<MemorySegment> transforms = ocio.transforms(processor);
    if (transforms.stream().anyMatch(transform -> ocio.className(transform).contains("Lut"))) {
      for (MemorySegment transform : transforms) {
        parts.add(part(transform));
      }
    } else if (!transforms.isEmpty()) {
      parts.add(new Part(Kind.CODE, ocio.shader(processor), 0));
    }
    out.writeInt(parts.size());
    for (Part part : parts) {
      part.write(out);
    }
  }

  private Part part(MemorySegment transform) throws IOException {
    String type = ocio.className(transform);
    if (type.contains("Lut3D")) {
      return new Part(
          ocio.isTetrahedral(transform) ? Kind.TETRAHEDRAL : Kind.TRILINEAR,
          "",
          ocio.isInverse(transform) ? INVERSE_SIDE : ocio.gridSize(transform));
    } else if (!type.contains("Lut1D")) {
      return new Part(Kind.CODE, ocio.shader(ocio.processor(transform)), 0);
    } else if (ocio.mixesChannels(ocio.processor(transform))) {
      throw new IOException("transformc() does not support a 1D table that adjusts hue");
    }
    return new Part(Kind.CURVES, "", 0);
  }

  private void convert(MemorySegment whole) throws IOException {
    int part = in.readInt();
    byte[] colors = new byte[3 * Float.BYTES * in.readInt()];
    in.readFully(colors);
    ocio.apply(part == WHOLE ? whole : ocio.processor(ocio.transforms(whole).get(part)), colors);
    out.write(colors);
  }
}
