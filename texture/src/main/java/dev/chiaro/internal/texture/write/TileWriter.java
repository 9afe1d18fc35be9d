package dev.chiaro.internal.texture.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@link TileFile}. Its rows wait in memory, as its header tells what shading them read.
 */
public final class TileWriter implements RowSink {
  private final Supplier<TileFile> header;
  private final List<Image> bands = new ArrayList<>();
  private @Nullable RowSink file;

  /** {@code header} is asked after the last row. */
  public TileWriter(Supplier<TileFile> header) {
    this.header = header;
  }

  @Override
  public void add(Image rows) {
    bands.add(rows.blank(rows.width(), rows.height()));
    for (int y = 0; y < rows.height(); y++) {
      rows.copyRow(y, bands.getLast(), y);
    }
  }

  @Override
  public void finish() {
    file = header.get().create();
    bands.forEach(file::add);
    bands.clear();
    file.finish();
  }

  @Override
  public void commit() {
    Objects.requireNonNull(file).commit();
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }
}
