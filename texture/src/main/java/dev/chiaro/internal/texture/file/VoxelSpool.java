package dev.chiaro.internal.texture.file;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.StringTokenizer;

/**
 * The volumes of a {@link ForeignFile}, as floats in a nameless and sparse temporary file that goes
 * with this object. {@code oiiotool} writes no volume to a file, so they come from its listing of
 * the voxels that are not zero.
 */
final class VoxelSpool {
  private final List<ForeignHeader> headers;
  private final long[] starts;
  private final RandomAccessFile file;

  /** The sub-image that is being listed, and the slice that is not yet in the file. */
  private int current = -1;

  private long pendingAt = -1;
  private ByteBuffer pending = ByteBuffer.allocate(0);

  VoxelSpool(List<ForeignHeader> headers, Oiiotool tool) throws IOException {
    this.headers = headers;
    starts = new long[headers.size() + 1];
    for (int i = 0; i < headers.size(); i++) {
      starts[i + 1] = starts[i] + (long) sliceBytes(i) * headers.get(i).number("depth");
    }
    file = new RandomAccessFile(tool.output("voxels").toFile(), "rw");
    file.setLength(starts[headers.size()]);
    tool.run(List.of("-a", "--dumpdata:empty=0", tool.input()), this::read);
    flush();
  }

  private int sliceBytes(int subimage) {
    ForeignHeader header = headers.get(subimage);
    return Math.toIntExact(
        (long) Float.BYTES
            * header.number("width")
            * header.number("height")
            * header.number("nchannels"));
  }

  /** Takes a line such as {@code Pixel (1, 2, 3): 0.5}, or that which starts a sub-image. */
  private void read(String line) throws IOException {
    StringTokenizer words = new StringTokenizer(line, " (),:");
    String first = words.hasMoreTokens() ? words.nextToken() : "";
    if (first.equals("subimage")) {
      current = Integer.parseInt(words.nextToken());
    }
    ForeignHeader header = headers.get(Math.max(current, 0));
    if (!first.equals("Pixel") || header.number("depth") == 1) {
      return;
    }
    int x = Integer.parseInt(words.nextToken()) - header.number("x");
    int y = Integer.parseInt(words.nextToken()) - header.number("y");
    int z = Integer.parseInt(words.nextToken()) - header.number("z");
    int bytes = sliceBytes(Math.max(current, 0));
    long at = starts[Math.max(current, 0)] + (long) bytes * z;
    if (at != pendingAt) {
      flush();
      pendingAt = at;
      pending = ByteBuffer.allocate(bytes);
    }
    int channels = header.number("nchannels");
    pending.position(Float.BYTES * channels * (y * header.number("width") + x));
    for (int channel = 0; channel < channels; channel++) {
      pending.putFloat(
          Float.parseFloat(words.nextToken().replace("inf", "Infinity").replace("nan", "NaN")));
    }
  }

  private void flush() throws IOException {
    if (pendingAt >= 0) {
      file.seek(pendingAt);
      file.write(pending.array());
      pending = ByteBuffer.allocate(0);
    }
  }

  float[] slice(int subimage, int z) throws IOException {
    byte[] bytes = new byte[sliceBytes(subimage)];
    file.seek(starts[subimage] + (long) bytes.length * z);
    file.readFully(bytes);
    float[] samples = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).asFloatBuffer().get(samples);
    return samples;
  }
}
