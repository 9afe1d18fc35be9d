package dev.chiaro.internal.texture.file;

import java.nio.file.Path;
import java.util.List;

/** A file that holds one image. */
abstract class PlainFile implements ImageFile {
  final Path path;
  final Subimage image;
  private final String format;

  PlainFile(Path path, String format, Subimage image) {
    this.path = path;
    this.format = format;
    this.image = image;
  }

  @Override
  public final String format() {
    return format;
  }

  @Override
  public final List<Subimage> subimages() {
    return List.of(image);
  }
}
