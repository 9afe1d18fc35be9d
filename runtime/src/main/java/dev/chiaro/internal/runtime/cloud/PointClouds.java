package dev.chiaro.internal.runtime.cloud;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.runtime.OutputFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The clouds that the shaders of one system read and write, by the byte strings that name their
 * files. Safe on many threads.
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
  private final Map<String, Draft> drafts = new TreeMap<>();
  private long unsavedBytes;

  /** Reads a file on first need, and gives the same answer until it is saved again. */
  public Opened open(String name) {
    Opened known = opened.get(name);
    if (known != null) {
      return known;
    }
    checkNames(opened.size());
    return opened.computeIfAbsent(name, PointClouds::read);
  }

  private static Opened read(String name) {
    try {
      return new Opened.Found(GeoReader.read(SourceFile.read(path(name), MAX_FILE_MEBIBYTES)));
    } catch (DiagnosticException e) {
      return new Opened.Failed(e.diagnostics().getFirst().message());
    }
  }

  /** The reason why no cloud can have this name, or the empty string. */
  public static String faultOf(String name) {
    return name.endsWith(".geo")
        ? ""
        : "\"" + ByteStrings.decode(name) + "\" is not a .geo file, the only format supported";
  }

  /** Keeps a point for {@link #save}, and returns whether its types agree with earlier points'. */
  public synchronized boolean write(String name, WrittenPoint point) {
    if (!drafts.containsKey(name)) {
      checkNames(drafts.size());
    }
    unsavedBytes += point.bytes();
    if (unsavedBytes > Runtime.getRuntime().maxMemory() / HEAP_SHARE) {
      throw new DiagnosticException("the points that shaders write take a quarter of the heap");
    }
    return drafts.computeIfAbsent(name, _ -> new Draft()).add(point);
  }

  /**
   * Replaces the file of each cloud that was written to since the last call.
   *
   * @throws DiagnosticException if one cannot be written; it and the rest then stay unsaved
   */
  public synchronized void save() {
    for (var unsaved = drafts.entrySet().iterator(); unsaved.hasNext(); unsaved.remove()) {
      Map.Entry<String, Draft> cloud = unsaved.next();
      OutputFile.write(path(cloud.getKey()), cloud.getValue()::writeTo);
      opened.remove(cloud.getKey());
    }
    unsavedBytes = 0;
  }

  private static void checkNames(int count) {
    if (count >= MAX_NAMES) {
      throw new DiagnosticException("shaders name more than " + MAX_NAMES + " point clouds");
    }
  }

  private static Path path(String name) {
    if (!faultOf(name).isEmpty()) {
      throw new DiagnosticException(faultOf(name));
    }
    try {
      return Path.of(ByteStrings.decode(name));
    } catch (InvalidPathException e) {
      throw new DiagnosticException("no file can be called \"" + e.getInput() + "\"");
    }
  }
}
