package dev.chiaro.internal.texture.file;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.stream.ImageInputStreamImpl;
import org.jspecify.annotations.Nullable;

/** A buffered stream whose file is open only between a read and the next {@link #close}. */
public final class ReopeningStream extends ImageInputStreamImpl {
  private static final int BUFFER = 1 << 13;

  private final Path path;
  private final long length;
  private @Nullable RandomAccessFile file;
  private byte[] buffer = {};
  private long bufferStart;
  private int buffered;

  public ReopeningStream(Path path) throws IOException {
    this.path = path;
    length = Files.size(path);
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public int read() throws IOException {
    bitOffset = 0;
    return fill() ? buffer[(int) (streamPos++ - bufferStart)] & 0xff : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int count) throws IOException {
    bitOffset = 0;
    int done = 0;
    while (done < count && fill()) {
      int at = (int) (streamPos - bufferStart);
      int step = Math.min(count - done, buffered - at);
      System.arraycopy(buffer, at, bytes, offset + done, step);
      streamPos += step;
      done += step;
    }
    return done == 0 && count > 0 ? -1 : done;
  }

  /** Returns false at the end of the file. */
  private boolean fill() throws IOException {
    if (streamPos < bufferStart || streamPos >= bufferStart + buffered) {
      if (file == null) {
        file = new RandomAccessFile(path.toFile(), "r");
        buffer = new byte[BUFFER];
      }
      file.seek(streamPos);
      bufferStart = streamPos;
      buffered = Math.max(0, file.read(buffer));
    }
    return buffered > 0;
  }

  /** Any position can be read again, so nothing is ever flushed. */
  @Override
  public void flushBefore(long position) {}

  @Override
  public void close() throws IOException {
    buffer = new byte[0];
    buffered = 0;
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
