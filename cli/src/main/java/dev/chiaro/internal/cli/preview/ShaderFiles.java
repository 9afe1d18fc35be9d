package dev.chiaro.internal.cli.preview;

import dev.chiaro.FileListener;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Hears of each file that the shaders use. It has them watched, and keeps a string that was typed
 * in the page from naming a file outside the subject's folders, since the page asks for no
 * password. Safe on many threads.
 */
final class ShaderFiles implements FileListener {
  private static final Pattern IMAGE =
      Pattern.compile("(?i).*\\.(exr|hdr|jpe?g|png|tiff?|tx|tex|tga|webp|bmp|dds|dpx|psd)");
  private static final int MOST_LISTED = 500;
  private static final int DEEPEST_LISTED = 3;

  private final List<Path> folders;

  /** The names that the user's own files gave, which may lie anywhere. */
  private final Set<String> trusted = ConcurrentHashMap.newKeySet();

  /** The images that were asked for, and whether each was found. */
  private final Map<String, Boolean> images = new ConcurrentHashMap<>();

  private volatile WatchedFiles watched = new WatchedFiles();
  private volatile CommandFiles guard = new CommandFiles();
  private volatile boolean isConfined;

  ShaderFiles(List<Path> folders) {
    this.folders = folders;
  }

  /** Forgets the files so far, before a new compilation. */
  void restart() {
    watched = new WatchedFiles();
    guard = new CommandFiles();
  }

  /** The present stamps of the files that have changed since they were used. */
  Map<File, String> changes() {
    return watched.changes();
  }

  void trust(List<String> names) {
    trusted.addAll(names);
  }

  /** Says whether the names that shaders give from now on may come from the page. */
  void confine(boolean confines) {
    isConfined = confines;
  }

  @Override
  public void source(Path file) {
    watched.add(file.toFile());
    guard.source(file);
  }

  @Override
  public void data(String name, List<Path> found) {
    if (!isConfined) {
      trusted.add(name);
    } else if (!trusted.contains(name) && !found.stream().allMatch(this::isInFolders)) {
      throw new DiagnosticException(
          "while a string is typed in the page, the preview reads only files below the shader's"
              + " folder and those of -I, and \""
              + name
              + "\" is in none of them");
    }
    guard.data(name, found);
    // A shader that updates its own point cloud would be drawn without end.
    if (!CommandFiles.isCloud(name)) {
      images.put(name, !found.isEmpty());
      found.forEach(file -> watched.add(file.toFile()));
      if (found.isEmpty()) {
        watched.add(new File(name));
        folders.forEach(folder -> watched.add(new File(folder.toAbsolutePath().toFile(), name)));
      }
    }
  }

  @Override
  public void written(Path file) {
    guard.written(file);
  }

  /** A link in a folder is the user's own choice, but {@code ..} after one leads anywhere. */
  private boolean isInFolders(Path file) {
    boolean climbs = false;
    for (Path part : file) {
      climbs |= part.toString().equals("..");
    }
    try {
      for (Path folder : folders.stream().filter(Files::isDirectory).toList()) {
        if (file.toRealPath().startsWith(folder.toRealPath())
            || (!climbs && file.toAbsolutePath().startsWith(folder.toAbsolutePath()))) {
          return true;
        }
      }
      return false;
    } catch (IOException _) {
      return false;
    }
  }

  /**
   * A system reports an image that it cannot read only once. This has the next picture report again
   * those that are missing, or that the errors name.
   */
  void forgetFaults(ShadingSystem system, String errors) {
    images.forEach(
        (name, isFound) -> {
          if (!isFound || errors.contains(name)) {
            system.invalidateImage(name);
          }
        });
  }

  /** The images in and a little below the folders, by the names that a shader would give. */
  List<String> listImages() {
    List<String> names = new ArrayList<>();
    folders.forEach(folder -> list(folder.toAbsolutePath().toFile(), "", 1, names));
    return names.stream().distinct().toList();
  }

  private static void list(File folder, String prefix, int depth, List<String> names) {
    List<String> entries =
        Stream.of(Objects.requireNonNullElse(folder.list(), new String[0]))
            .filter(name -> !name.startsWith("."))
            .sorted()
            .toList();
    entries.stream()
        .filter(IMAGE.asMatchPredicate())
        .limit(MOST_LISTED - names.size())
        .forEach(name -> names.add(prefix + name));
    for (String name : entries) {
      File below = new File(folder, name);
      if (depth < DEEPEST_LISTED && names.size() < MOST_LISTED && below.isDirectory()) {
        list(below, prefix + name + "/", depth + 1, names);
      }
    }
  }
}
