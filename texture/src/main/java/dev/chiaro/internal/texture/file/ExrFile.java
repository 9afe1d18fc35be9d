package dev.chiaro.internal.texture.file;

import static org.lwjgl.util.tinyexr.TinyEXR.TINYEXR_SUCCESS;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.tinyexr.EXRHeader;
import org.lwjgl.util.tinyexr.EXRImage;
import org.lwjgl.util.tinyexr.EXRTile;
import org.lwjgl.util.tinyexr.EXRVersion;
import org.lwjgl.util.tinyexr.TinyEXR;

/** An OpenEXR file, whose parts are its sub-images. TinyEXR decodes all of it at once. */
final class ExrFile implements ImageFile {
  private static final int MULTIPART = 0x1000;
  private static final int MOST_PARTS = 256;

  private final Path path;
  private final List<ExrHeader> headers = new ArrayList<>();
  private final List<Subimage> subimages = new ArrayList<>();
  private final boolean isMultipart;

  ExrFile(Path path) throws IOException {
    this.path = path;
    long bytes = 0;
    try (ReopeningStream in = new ReopeningStream(path)) {
      in.setByteOrder(ByteOrder.LITTLE_ENDIAN);
      in.seek(4);
      isMultipart = (in.readInt() & MULTIPART) != 0;
      for (ExrHeader header = ExrHeader.read(in);
          header != null;
          header = isMultipart ? ExrHeader.read(in) : null) {
        Subimage image = header.subimage();
        headers.add(header);
        subimages.add(image);
        Area tile = Objects.requireNonNullElse(image.tile(), Area.of(1, 1));
        if (tile.width() < 1 || tile.height() < 1) {
          throw new IOException("its tiles have no size");
        }
        long texels = Math.min(Math.max(image.data().size(), tile.size()), 1L << 36);
        bytes += texels * image.channels() * image.format().bytes();
        ImageFiles.requireDecodable(bytes);
      }
    }
    if (headers.isEmpty() || headers.size() > MOST_PARTS) {
      throw new IOException("it must have 1 to " + MOST_PARTS + " parts");
    }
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
  public void decode(int subimage, int plane, Area unit, Sink sink) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer bytes = NativeBytes.read(path, arena);
      try (MemoryStack stack = MemoryStack.stackPush();
          EXRImage.Buffer images = EXRImage.calloc(headers.size())) {
        List<EXRHeader> parsed = new ArrayList<>();
        try {
          load(bytes, stack, parsed, images);
          deliver(subimage, parsed.get(subimage), images.get(subimage), sink);
        } finally {
          images.forEach(TinyEXR::FreeEXRImage);
          for (EXRHeader header : parsed) {
            TinyEXR.FreeEXRHeader(header);
            header.free();
          }
        }
      }
    }
  }

  private void load(
      ByteBuffer bytes, MemoryStack stack, List<EXRHeader> parsed, EXRImage.Buffer images)
      throws IOException {
    PointerBuffer error = stack.callocPointer(1);
    EXRVersion version = EXRVersion.calloc(stack);
    check(TinyEXR.ParseEXRVersionFromMemory(version, bytes), error);
    if (!isMultipart) {
      parsed.add(EXRHeader.calloc());
      check(TinyEXR.ParseEXRHeaderFromMemory(parsed.getFirst(), version, bytes, error), error);
      check(TinyEXR.LoadEXRImageFromMemory(images.get(0), parsed.getFirst(), bytes, error), error);
      return;
    }
    PointerBuffer list = stack.callocPointer(1);
    var count = stack.callocInt(1);
    check(TinyEXR.ParseEXRMultipartHeaderFromMemory(list, count, version, bytes, error), error);
    PointerBuffer parts = MemoryUtil.memPointerBuffer(list.get(0), count.get(0));
    try {
      IntStream.range(0, count.get(0)).forEach(i -> parsed.add(EXRHeader.create(parts.get(i))));
      requireUnchanged(parsed.size() == headers.size());
      check(TinyEXR.LoadEXRMultipartImageFromMemory(images, parts, bytes, error), error);
    } finally {
      MemoryUtil.memFree(parts);
    }
  }

  private static void check(int status, PointerBuffer error) throws IOException {
    if (status != TINYEXR_SUCCESS) {
      String detail = MemoryUtil.memUTF8Safe(error.get(0));
      if (detail != null) {
        TinyEXR.nFreeEXRErrorMessage(error.get(0));
      }
      throw new IOException(
          "it is truncated or damaged"
              + (detail == null ? "" : ": " + detail.lines().findFirst().orElse("").strip()));
    }
  }

  private static void requireUnchanged(boolean agrees) throws IOException {
    if (!agrees) {
      throw new IOException("its pixels do not agree with its header");
    }
  }

  private void deliver(int subimage, EXRHeader header, EXRImage first, Sink sink)
      throws IOException {
    Subimage image = subimages.get(subimage);
    List<ExrHeader.Channel> channels = headers.get(subimage).channels();
    requireUnchanged(header.num_channels() == channels.size());
    for (ExrHeader.Channel channel : channels) {
      requireUnchanged(header.requested_pixel_types().get(channel.index()) == channel.type());
    }
    int plane = 0;
    for (EXRImage level = first; level != null; level = level.next_level()) {
      if (level.level_x() == plane
          && level.level_y() == plane
          && plane < image.pyramid().levels()) {
        Area area = Area.of(image.pyramid().width(plane), image.pyramid().height(plane));
        requireUnchanged(area.equals(Area.of(level.width(), level.height())));
        sink.accept(plane++, area, pixels(header, level, area, channels));
      }
    }
    requireUnchanged(plane > 0);
  }

  /** A level is a grid of blocks, each with an array for each channel. Untiled, it is one block. */
  private static Pixels pixels(
      EXRHeader header, EXRImage level, Area whole, List<ExrHeader.Channel> channels)
      throws IOException {
    Area block = header.tiled() ? Area.of(header.tile_size_x(), header.tile_size_y()) : whole;
    int across = Math.ceilDiv(whole.width(), block.width());
    PointerBuffer[] blocks =
        new PointerBuffer[across * Math.ceilDiv(whole.height(), block.height())];
    if (header.tiled()) {
      for (EXRTile tile : Objects.requireNonNull(level.tiles())) {
        blocks[tile.offset_y() * across + tile.offset_x()] = tile.images(channels.size());
      }
    } else {
      blocks[0] = level.images();
    }
    requireUnchanged(Stream.of(blocks).allMatch(Objects::nonNull));
    return (area, samples) -> {
      for (int y = area.y(); y < area.bottom(); y++) {
        for (int x = area.x(), count; x < area.right(); x += count) {
          count = Math.min(area.right() - x, block.width() - x % block.width());
          PointerBuffer arrays = blocks[y / block.height() * across + x / block.width()];
          long from = (long) (y % block.height()) * block.width() + x % block.width();
          int to = ((y - area.y()) * area.width() + x - area.x()) * channels.size();
          for (ExrHeader.Channel channel : channels) {
            copy(
                channel.type(),
                arrays.get(channel.index()),
                from,
                count,
                samples,
                to++,
                channels.size());
          }
        }
      }
    };
  }

  private static void copy(
      int type, long array, long from, int count, float[] samples, int to, int stride) {
    int size = type == ExrHeader.HALF ? 2 : 4;
    ByteBuffer row = MemoryUtil.memByteBuffer(array + from * size, count * size);
    for (int i = 0; i < count; i++) {
      samples[to + i * stride] =
          switch (type) {
            case ExrHeader.HALF -> Float.float16ToFloat(row.getShort(2 * i));
            case ExrHeader.UINT -> (float) Integer.toUnsignedLong(row.getInt(4 * i)) / 0x1p32f;
            default -> row.getFloat(4 * i);
          };
    }
  }
}
