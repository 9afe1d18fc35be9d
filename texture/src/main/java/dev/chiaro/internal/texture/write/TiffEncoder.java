package dev.chiaro.internal.texture.write;

import dev.chiaro.internal.lowering.color.Gamut;
import dev.chiaro.internal.runtime.OutputDraft;
import dev.chiaro.internal.texture.file.TiffDirectory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;

/**
 * Writes a TIFF file: its strips or tiles as they come, and then a directory for each level. One
 * that passes 4 GB becomes a BigTIFF.
 */
final class TiffEncoder implements Encoder {
  private static final int STRIP_ROWS = 16;

  /** Room for the header of either kind. */
  private static final int HEADER = 16;

  /** Leaves 64 MB for the directories. */
  private static final long MOST_SMALL_BYTES = 0xfc00_0000L;

  private final ImageSpec spec;
  private final OutputDraft draft;
  private final SampleType type;
  private final int channels;
  private final boolean holdsFloats;
  private final long[][] offsets;
  private final long[][] lengths;

  TiffEncoder(ImageSpec spec, OutputDraft draft) {
    this.spec = spec;
    this.draft = draft;
    type = spec.type();
    channels = spec.channels();
    holdsFloats = type == SampleType.HALF || type == SampleType.FLOAT;
    offsets = new long[spec.levels()][];
    lengths = new long[spec.levels()][];
    for (int level = 0; level < offsets.length; level++) {
      offsets[level] =
          new long[spec.blocksAcross(level) * Math.ceilDiv(spec.height(level), blockRows())];
      lengths[level] = new long[offsets[level].length];
    }
    draft.append(new byte[HEADER]);
  }

  private int blockRows() {
    return spec.isTexture() ? BAND : STRIP_ROWS;
  }

  @Override
  public void write(int level, int top, Image band) {
    byte[][] blocks =
        new byte[spec.blocksAcross(level) * Math.ceilDiv(band.height(), blockRows())][];
    Encoder.forEach(blocks.length, band, i -> blocks[i] = block(band, i));
    int index = top / blockRows() * spec.blocksAcross(level);
    for (byte[] block : blocks) {
      offsets[level][index] = draft.length();
      lengths[level][index++] = block.length;
      draft.append(block);
    }
  }

  /** A tile is padded to its full size, and a strip is not. */
  private byte[] block(Image band, int index) {
    int left = spec.isTexture() ? index * BAND : 0;
    int top = spec.isTexture() ? 0 : index * STRIP_ROWS;
    int rows = Math.min(blockRows(), band.height() - top);
    int[] samples = new int[(spec.isTexture() ? BAND : band.width()) * channels];
    int rowBytes = samples.length * type.bytes();
    byte[] bytes = new byte[rowBytes * (spec.isTexture() ? BAND : rows)];
    for (int y = 0; y < rows; y++) {
      type.encodeRow(band, channels, left, top + y, samples);
      if (spec.isZipped()) {
        predict(samples, bytes, y * rowBytes);
      } else {
        type.pack(samples, bytes, y * rowBytes);
      }
    }
    return spec.isZipped() ? Encoder.zip(bytes) : bytes;
  }

  /**
   * Stores steps from the pixel before: of whole samples, or for floats of each byte, highest
   * first.
   */
  private void predict(int[] samples, byte[] bytes, int start) {
    if (!holdsFloats) {
      int[] steps = samples.clone();
      for (int i = channels; i < steps.length; i++) {
        steps[i] -= samples[i - channels];
      }
      type.pack(steps, bytes, start);
      return;
    }
    int at = start;
    for (int shift = Byte.SIZE * (type.bytes() - 1); shift >= 0; shift -= Byte.SIZE) {
      for (int sample : samples) {
        bytes[at++] = (byte) (sample >> shift);
      }
    }
    for (int i = at - 1; i >= start + channels; i--) {
      bytes[i] -= bytes[i - channels];
    }
  }

  @Override
  public void finish() {
    boolean isBig = draft.length() > MOST_SMALL_BYTES;
    draft.append(new byte[(int) draft.length() & 1]);
    ByteBuffer header =
        ByteBuffer.allocate(HEADER).order(ByteOrder.LITTLE_ENDIAN).putShort((short) 0x4949);
    if (isBig) {
      header.putShort((short) 43).putInt(Long.BYTES).putLong(draft.length());
    } else {
      header.putShort((short) 42).putInt((int) draft.length());
    }
    draft.patch(0, header.array());
    for (int level = 0; level < offsets.length; level++) {
      draft.append(directory(level, isBig).bytes(draft.length(), level + 1 < offsets.length));
    }
  }

  private TiffDirectory directory(int level, boolean isBig) {
    int colors = channels >= 3 ? 3 : 1;
    TiffDirectory tags = new TiffDirectory(ByteOrder.LITTLE_ENDIAN, isBig);
    tags.longs(/* ImageWidth */ 256, spec.width(level));
    tags.longs(/* ImageLength */ 257, spec.height(level));
    tags.shorts(/* BitsPerSample */ 258, channels, Byte.SIZE * type.bytes());
    tags.shorts(/* Compression: zip or none */ 259, 1, spec.isZipped() ? 8 : 1);
    tags.shorts(/* Photometric: RGB or grey */ 262, 1, colors == 3 ? 2 : 1);
    tags.shorts(/* SamplesPerPixel */ 277, 1, channels);
    tags.ratios(/* XResolution */ 282, List.of(72f));
    tags.ratios(/* YResolution */ 283, List.of(72f));
    tags.shorts(/* PlanarConfiguration: interleaved */ 284, 1, 1);
    tags.shorts(/* ResolutionUnit: inch */ 296, 1, 2);
    tags.shorts(
        /* SampleFormat */ 339, channels, holdsFloats ? 3 : type == SampleType.INT32 ? 2 : 1);
    if (spec.isZipped()) {
      tags.shorts(/* Predictor */ 317, 1, holdsFloats ? 3 : 2);
    }
    if (channels > colors) {
      boolean hasAlpha = channels == 4 || spec.layers().getFirst().hasAlpha();
      tags.shorts(
          /* ExtraSamples: alpha or unspecified */ 338, channels - colors, hasAlpha ? 1 : 0);
    }
    if (spec.isTexture()) {
      tags.longs(/* TileWidth */ 322, BAND);
      tags.longs(/* TileLength */ 323, BAND);
      tags.text(/* Pixar's TextureFormat */ 33302, "Plain Texture");
      tags.text(/* Pixar's WrapModes */ 33303, WRAP_MODES);
    } else {
      tags.longs(/* RowsPerStrip */ 278, STRIP_ROWS);
    }
    tags.places(/* TileOffsets or StripOffsets */ spec.isTexture() ? 324 : 273, offsets[level]);
    tags.places(/* Their byte counts */ spec.isTexture() ? 325 : 279, lengths[level]);
    tagColors(tags);
    return tags;
  }

  private void tagColors(TiffDirectory tags) {
    Encoding encoding = spec.encoding();
    Gamut gamut = encoding.gamut();
    // The tags have no room for the negative number of ACES2065-1, so that goes by its name.
    boolean fits = gamut == null || Collections.min(gamut.chromaticities()) >= 0;
    if (gamut != null && fits) {
      tags.ratios(/* WhitePoint */ 318, gamut.chromaticities().subList(6, 8));
      tags.ratios(/* PrimaryChromaticities */ 319, gamut.chromaticities().subList(0, 6));
    }
    String name = fits || !encoding.name().isEmpty() ? encoding.name() : "ACES2065-1";
    if (!name.isEmpty()) {
      tags.text(/* ImageDescription */ 270, "oiio:ColorSpace=" + name.replace(' ', '_'));
    }
  }
}
