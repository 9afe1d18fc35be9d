package dev.chiaro.internal.texture.file;

import dev.chiaro.internal.runtime.image.ImageLayout.Pyramid;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;

/** A flat DirectDraw surface with its MIP levels, which is decoded in bands of rows. */
final class DdsFile implements ImageFile {
  private static final int HEADER = 128;
  private static final int EXTENSION = 20;
  private static final int BAND = 64;

  // Where the header's fields lie.
  private static final int HEIGHT = 12;
  private static final int WIDTH = 16;
  private static final int LEVELS = 28;
  private static final int KIND = 112;
  private static final int EXTENDED_KIND = 136;

  /** The bits of a cube map or a volume in the header, and that of a cube map in its extension. */
  private static final int NOT_FLAT = 0x200200;

  private static final int EXTENDED_CUBE = 4;

  private final ReopeningStream in;
  private final DdsCoding coding;
  private final Subimage image;
  private final long start;

  DdsFile(Path path) throws IOException {
    in = new ReopeningStream(path);
    ByteBuffer header = ByteBuffer.allocate(HEADER + EXTENSION).order(ByteOrder.LITTLE_ENDIAN);
    try (in) {
      in.readFully(header.array(), 0, HEADER);
      in.readFully(header.array(), HEADER, DdsCoding.isExtended(header) ? EXTENSION : 0);
      start = in.getStreamPosition();
    }
    if ((header.getInt(KIND) & NOT_FLAT) != 0
        || (header.getInt(EXTENDED_KIND) & EXTENDED_CUBE) != 0) {
      throw new IOException("DDS cube maps and volumes are not supported");
    }
    coding = DdsCoding.of(header);
    Pyramid all = Pyramid.flat(header.getInt(WIDTH), header.getInt(HEIGHT)).complete(false);
    ImageFiles.requireSize(PixelArea.of(all.width(), all.height()));
    Pyramid stored = all.withLevels(Math.clamp(header.getInt(LEVELS), 1, all.levels()), false);
    image = Subimage.plain(stored, coding.channels(), coding.alpha(), coding.format());
    if (offset(stored.levels()) > in.length()) {
      throw new IOException(ImageFiles.TRUNCATED);
    }
  }

  private long offset(int level) {
    long offset = start;
    for (int i = 0; i < level; i++) {
      offset += coding.bytes(image.pyramid().width(i), image.pyramid().height(i));
    }
    return offset;
  }

  @Override
  public String format() {
    return "dds";
  }

  @Override
  public List<Subimage> subimages() {
    return List.of(image);
  }

  @Override
  public PixelArea unit(int subimage, int plane, PixelArea wanted) {
    PixelArea level = ImageFile.super.unit(subimage, plane, wanted);
    return wanted.inBlocks(PixelArea.of(level.width(), BAND), level);
  }

  @Override
  public void decode(int subimage, int plane, PixelArea unit, Sink sink) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(coding.bytes(unit.width(), unit.height()))];
    try (in) {
      in.seek(offset(plane) + coding.bytes(unit.width(), unit.y()));
      in.readFully(bytes);
    }
    float[] samples = coding.decode(bytes, unit.width(), unit.height());
    sink.accept(plane, unit, RasterPixels.of(samples, unit, coding.channels()));
  }
}
