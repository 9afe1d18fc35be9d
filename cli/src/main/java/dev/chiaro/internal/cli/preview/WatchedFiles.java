package dev.chiaro.internal.cli.preview;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files that one compilation read or looked for. They are polled, which also sees a file that
 * an editor replaces, one that appears, and one on a network drive.
 */
final class WatchedFiles {
  private final Map<File, String> stamps = new ConcurrentHashMap<>();

  /** Must come before the file is read, so that no change is missed. */
  void add(File file) {
    stamps.computeIfAbsent(file, WatchedFiles::stamp);
  }

  /** The present stamps of the files that have changed. */
  Map<File, String> changes() {
    Map<File, String> changes = new HashMap<>();
    stamps.forEach(
        (file, old) -> {
          String now = stamp(file);
          if (!now.equals(old)) {
            changes.put(file, now);
          }
        });
    return changes;
  }

  private static String stamp(File file) {
    try {
      BasicFileAttributes facts = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
      return facts.lastModifiedTime() + " " + facts.size() + " " + facts.fileKey();
    } catch (IOException | java.nio.file.InvalidPathException _) {
      return "";
    }
  }
}
