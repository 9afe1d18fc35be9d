package dev.chiaro.internal.texture.file;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An OpenEXR file, whose parts are its sub-images. It is decoded a chunk at a time. */
final class ExrFile implements ImageFile {
  private static final int MULTIPART = 0x1000;

  /** A part, and where the table of its chunks' offsets starts. */
  private record Part(ExrHeader header, long table) {}

  private final ReopeningStream in;
  private final List<Part> parts = new ArrayList<>();
  private final List<Subimage> subimages = new ArrayList<>();
  private final boolean isMultipart;

  ExrFile(Path path) throws IOException {
    in = new ReopeningStream(path);
    try (in) {
      in.setByteOrder(ByteOrder.LITTLE_ENDIAN);
      in.seek(4);
      isMultipart = (in.readInt() & MULTIPART) != 0;
      List<ExrHeader> headers = new ArrayList<>();
      for (ExrHeader next = ExrHeader.read(in);
          next != null;
          next = isMultipart ? ExrHeader.read(in) : null) {
        headers.add(next);
      }
      if (headers.isEmpty()) {
        throw new IOException("it has no parts");
      }
      long table = in.getStreamPosition();
      for (ExrHeader header : headers) {
        subimages.add(header.subimage());
        parts.add(new Part(header, table));
        table += Long.BYTES * header.chunkCount();
        requireWhole(parts.getLast());
      }
    }
  }

  /** The chunk that lies last must be there. A writer that was stopped leaves offsets of zero. */
  private void requireWhole(Part part) throws IOException {
    in.seek(part.table);
    long last = 0;
    for (long chunk = part.header.chunkCount(); chunk > 0; chunk--) {
      long offset = in.readLong();
      if (offset <= 0) {
        throw new IOException(ImageFiles.TRUNCATED);
      }
      last = Math.max(last, offset);
    }
    seekData(part, last);
  }

  /** Goes to the data of the chunk at an offset, and returns its length. */
  private int seekData(Part part, long offset) throws IOException {
    in.seek(offset + (isMultipart ? 4 : 0) + (part.header.isTiled() ? 16 : 4));
    int length = in.readInt();
    if (length <= 0 || length > in.length() - in.getStreamPosition()) {
      throw new IOException("it is truncated or damaged");
    }
    return length;
  }

  @Override
  public String format() {
    return "openexr";
  }

  @Override
  public List<Subimage> subimages() {
    return subimages;
  }

  @Override
  public PixelArea unit(int subimage, int plane, PixelArea wanted) {
    PixelArea level = ImageFile.super.unit(subimage, plane, wanted);
    return wanted.inBlocks(parts.get(subimage).header.block(), level);
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    Part part = parts.get(subimage);
    PixelArea block = part.header.block();
    int across = Math.ceilDiv(subimages.get(subimage).pyramid().width(plane), block.width());
    long first = part.header.firstChunk(plane);
    int channels = part.header.channels().size();
    int row = unit.width() * channels;
    float[] samples = new float[Math.multiplyExact(row, unit.height())];
    try (in) {
      for (int y = unit.y(); y < unit.bottom(); y += block.height()) {
        for (int x = unit.x(); x < unit.right(); x += block.width()) {
          long chunk = first + (long) (y / block.height()) * across + x / block.width();
          in.seek(part.table + Long.BYTES * chunk);
          byte[] data = new byte[seekData(part, in.readLong())];
          in.readFully(data);
          PixelArea size =
              PixelArea.of(
                  Math.min(block.width(), unit.right() - x),
                  Math.min(block.height(), unit.bottom() - y));
          int start = (y - unit.y()) * row + (x - unit.x()) * channels;
          new ExrChunk(part.header, size, samples, start, row).decode(data);
        }
      }
    }
    sink.accept(plane, unit, RasterPixels.of(samples, unit, channels));
  }
}
