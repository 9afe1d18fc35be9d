package dev.chiaro.internal.texture;

import dev.chiaro.internal.runtime.image.ImageFault;
import dev.chiaro.internal.texture.file.ImageFile;
import dev.chiaro.internal.texture.file.ImageFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file by the name that a shader gave. Its lock is held while its header or its pixels load. */
final class TextureFile {
  private final String name;
  private final List<Path> searchPath;
  private @Nullable ImageFile contents;
  private boolean isMissing;
  private volatile @Nullable ImageFault fault;

  TextureFile(String name, List<Path> searchPath) {
    this.name = name;
    this.searchPath = searchPath;
  }

  String name() {
    return name;
  }

  /** The places where a name may lie, in order. None, if it is not a file's name at all. */
  static List<Path> candidates(String name, List<Path> searchPath) {
    try {
      return Stream.concat(
              Stream.of(Path.of(name)), searchPath.stream().map(folder -> folder.resolve(name)))
          .toList();
    } catch (InvalidPathException _) {
      return List.of();
    }
  }

  /** The file of that name. It is a plain one, since reading a pipe or a device might never end. */
  static Optional<Path> locate(String name, List<Path> searchPath) {
    return candidates(name, searchPath).stream().filter(Files::isRegularFile).findFirst();
  }

  /** Reads the header on the first call, and returns whether it is sound. */
  synchronized boolean open() {
    if (contents == null && fault == null) {
      Optional<Path> found = locate(name, searchPath);
      isMissing = found.isEmpty();
      try {
        contents =
            ImageFiles.open(
                found.orElseThrow(() -> new FileNotFoundException("No such file or directory")));
      } catch (IOException e) {
        fault = new ImageFault("Could not open file: " + name + ": " + e.getMessage());
      }
    }
    return contents != null;
  }

  /** Whether {@link #open} found no file at all. */
  synchronized boolean isMissing() {
    return isMissing;
  }

  synchronized boolean isOpen() {
    return contents != null;
  }

  synchronized ImageFile contents() {
    return Objects.requireNonNull(contents);
  }

  /** Notes that some pixels cannot be read. The first cause stands for all. */
  synchronized void fail(IOException cause) {
    if (fault == null) {
      fault = new ImageFault("Could not read file: " + name + ": " + cause.getMessage());
    }
  }

  @Nullable ImageFault fault() {
    return fault;
  }
}
