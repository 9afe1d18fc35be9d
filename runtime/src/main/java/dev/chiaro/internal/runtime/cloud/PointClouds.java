package dev.chiaro.internal.runtime.cloud;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.runtime.FileAccess;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The clouds that the shaders of one system read and write, by the names of their files. Safe on
 * many threads.
 */
public final class PointClouds {
  /** A cloud, or the reason why there is none. */
  public sealed interface Opened {
    /** The file was read. */
    record Found(PointCloud cloud) implements Opened {}

    /** The file is missing or malformed. */
    record Failed(String cause) implements Opened {}
  }

  private static final int MAX_FILE_MEBIBYTES = 1024;
  private static final int MAX_NAMES = 10_000;

  /** Unsaved points may take this share of the heap. */
  private static final int HEAP_SHARE = 4;

  private final Map<String, Opened> opened = new ConcurrentHashMap<>();
  private final FileAccess access;

  /** The real path of each name that was written to, since several names may share a file. */
  private final Map<String, Path> targets = new HashMap<>();

  private final Map<Path, UnsavedCloud> drafts = new TreeMap<>();
  private long unsavedBytes;

  /** Clouds that shaders may only read. */
  public PointClouds() {
    this(FileAccess.DEFAULT);
  }

  public PointClouds(FileAccess access) {
    this.access = access;
  }

  public FileAccess access() {
    return access;
  }

  /** Reads a file on first need, and gives the same answer until it is saved again. */
  public Opened open(String name) {
    Opened known = opened.get(name);
    if (known != null) {
      return known;
    }
    checkNames(opened.size());
    return opened.computeIfAbsent(name, this::read);
  }

  private Opened read(String name) {
    Path file;
    try {
      requireFormat(name);
      file = access.toRead(name);
    } catch (IOException e) {
      return new Opened.Failed(String.valueOf(e.getMessage()));
    }
    try {
      return new Opened.Found(GeoReader.read(SourceFile.read(file, MAX_FILE_MEBIBYTES)));
    } catch (DiagnosticException e) {
      return new Opened.Failed(e.diagnostics().getFirst().message());
    }
  }

  private static void requireFormat(String name) throws IOException {
    if (!name.endsWith(".geo")) {
      throw new IOException("it is not a .geo file, the only format supported");
    }
  }

  /**
   * Keeps a point for {@link #save}, and returns whether its types agree with earlier points'.
   *
   * @throws IOException with the cause, if that file may not or cannot be written
   */
  public synchronized boolean write(String name, WrittenPoint point) throws IOException {
    Path file = targets.get(name);
    if (file == null) {
      requireFormat(name);
      checkNames(targets.size());
      file = access.toWrite(name);
      OutputFile.probe(file);
      targets.put(name, file);
    }
    unsavedBytes += point.bytes();
    if (unsavedBytes > Runtime.getRuntime().maxMemory() / HEAP_SHARE) {
      throw new DiagnosticException("the points that shaders write take a quarter of the heap");
    }
    return drafts.computeIfAbsent(file, _ -> new UnsavedCloud()).add(point);
  }

  /**
   * Replaces the file of each cloud that was written to since the last call.
   *
   * @throws DiagnosticException if one cannot be written; it and the rest then stay unsaved
   */
  public synchronized void save() {
    for (var unsaved = drafts.entrySet().iterator(); unsaved.hasNext(); unsaved.remove()) {
      Map.Entry<Path, UnsavedCloud> cloud = unsaved.next();
      OutputFile.write(cloud.getKey(), cloud.getValue()::writeTo);
      // Any name that was read may be another one for this file.
      opened.clear();
    }
    targets.clear();
    unsavedBytes = 0;
  }

  private static void checkNames(int count) {
    if (count >= MAX_NAMES) {
      throw new DiagnosticException("shaders name more than " + MAX_NAMES + " point clouds");
    }
  }
}
