package dev.chiaro.internal.frontend.diag;

import dev.chiaro.internal.bytes.ByteString;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/** A named input. Offsets count its bytes. */
public final class SourceFile {
  private static final ByteString BYTE_ORDER_MARK = ByteString.of("\ufeff");

  private final String name;
  private final ByteString bytes;
  private final int[] lineStarts;
  private final int firstLine;

  /** Drops a byte-order mark and turns CRLF and CR into LF. */
  public SourceFile(String name, ByteString contents) {
    this.name = name;
    String body =
        (contents.startsWith(BYTE_ORDER_MARK) ? contents.substring(3) : contents).latin1();
    String text = body.indexOf('\r') < 0 ? body : body.replace("\r\n", "\n").replace('\r', '\n');
    bytes = ByteString.ofLatin1(text);
    int[] starts = new int[256];
    int count = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, count * 2);
      }
      starts[count++] = at + 1;
    }
    lineStarts = Arrays.copyOf(starts, count);
    firstLine = 1;
  }

  private SourceFile(SourceFile original, String name, int firstLine) {
    this.name = name;
    this.firstLine = firstLine;
    bytes = original.bytes;
    lineStarts = original.lineStarts;
  }

  /** Returns the same text under another name, with every line number raised by {@code shift}. */
  public SourceFile renumbered(String newName, int shift) {
    return new SourceFile(this, newName, firstLine + shift);
  }

  /**
   * Reads a file of at most {@code maxMebibytes}.
   *
   * @throws DiagnosticException if it is missing, unreadable or larger
   */
  public static SourceFile read(Path path, int maxMebibytes) {
    return read(path.toString(), () -> Files.newInputStream(path), maxMebibytes);
  }

  /** Opens an input. */
  @FunctionalInterface
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** The same for any stream, which it closes. */
  public static SourceFile read(String name, Opener opener, int maxMebibytes) {
    int maxBytes = maxMebibytes << 20;
    String cause;
    try (InputStream in = opener.open()) {
      byte[] bytes = in.readNBytes(maxBytes + 1);
      if (bytes.length <= maxBytes) {
        return new SourceFile(name, ByteString.of(bytes));
      }
      cause = "it is larger than the limit of " + maxMebibytes + " MiB";
    } catch (NoSuchFileException e) {
      cause = "no such file";
    } catch (AccessDeniedException e) {
      cause = "permission denied";
    } catch (IOException e) {
      cause = String.valueOf(e.getMessage());
    }
    throw new DiagnosticException("cannot read \"" + name + "\": " + cause);
  }

  public String name() {
    return name;
  }

  public ByteString bytes() {
    return bytes;
  }

  /** The text between two offsets. */
  public String text(int from, int to) {
    return bytes.substring(from, to).toString();
  }

  /** The text of a line, without its newline. */
  public String line(int line) {
    return text(lineStart(line), lineEnd(line));
  }

  /** Returns the line, counted from 1, that holds {@code offset}. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return firstLine + (found >= 0 ? found : -found - 2);
  }

  public int lineStart(int line) {
    return lineStarts[line - firstLine];
  }

  /** Returns the offset of the line's newline, or the end of the text. */
  public int lineEnd(int line) {
    int next = line - firstLine + 1;
    return next < lineStarts.length ? lineStarts[next] - 1 : bytes.length();
  }
}
