package dev.chiaro.internal.texture;

import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.lowering.group.ColorSystem;
import dev.chiaro.internal.lowering.service.ImageOps;
import dev.chiaro.internal.runtime.image.ImageFault;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.runtime.image.ImageSettings;
import dev.chiaro.internal.runtime.image.ImageStore;
import dev.chiaro.internal.runtime.image.TexelSource;
import dev.chiaro.internal.texture.file.Subimage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the names that shaders give to files, sub-images and UDIM sets, each once. */
public final class ImageCache implements ImageStore {
  /** The most names, and the most requests, that it remembers. A shader can make up any number. */
  static final int MOST_NAMES = 1 << 17;

  private static final int LONGEST_NAME = 1024;
  private static final ImageLayout GAP = ImageLayout.missing(ImageLayout.GAP);

  /** What a name stands for: a set of tiles if it has any, and else a file. */
  private record Named(TextureFile file, Map<UdimSet.Cell, String> tiles, List<Stamp> stamps) {}

  /** What shows that a file has changed. */
  private record Stamp(Path file, long modified, long bytes) {
    static Stamp of(Path file) {
      return new Stamp(file, file.toFile().lastModified(), file.toFile().length());
    }
  }

  private final ImageSettings settings;
  private final TileBudget budget;
  private final Handles handles = new Handles();
  private final Traffic traffic = new Traffic();
  private final Map<String, Named> names = new ConcurrentHashMap<>();
  private final Map<Request, ImageLayout> layouts = new ConcurrentHashMap<>();
  private final ImageLayout tooMany =
      refuse("shaders name more than the limit of " + MOST_NAMES + " images");
  private final ImageLayout tooLong =
      refuse("an image option or name is longer than the limit of " + LONGEST_NAME + " characters");

  public ImageCache(ImageSettings settings) {
    this.settings = settings;
    budget = new TileBudget(settings.budget(), settings.spillBudget());
  }

  /** The bytes that the tiles in memory take. */
  public long bytesHeld() {
    return budget.used();
  }

  /** The bytes that the temporary file of evicted tiles takes. */
  public long bytesSpilled() {
    return budget.spilled();
  }

  @Override
  public Tiles find(Request request) {
    Map<UdimSet.Cell, String> tiles = tilesOf(request.file());
    if (tiles.isEmpty()) {
      ImageLayout layout = layout(request);
      return (_, _) -> layout;
    }
    Map<UdimSet.Cell, ImageLayout> opened = new ConcurrentHashMap<>();
    return (u, v) -> {
      if (u == ImageOps.ALL_TILES) {
        return layouts.computeIfAbsent(request, _ -> wholeSet(request, tiles));
      }
      UdimSet.Cell cell = new UdimSet.Cell(u, v);
      ImageLayout layout = opened.get(cell);
      String name = layout == null ? tiles.get(cell) : null;
      if (name != null) {
        layout = layout(request.of(name)).asTile();
        opened.put(cell, layout);
      }
      return layout == null ? GAP : layout;
    };
  }

  private ImageLayout wholeSet(Request request, Map<UdimSet.Cell, String> files) {
    Handles.Image set =
        Handles.Image.set(
            () -> {
              Map<UdimSet.Cell, ImageLayout> tiles = new HashMap<>();
              files.forEach((cell, name) -> tiles.put(cell, layout(request.of(name)).asTile()));
              return tiles;
            });
    return ImageLayout.unreadable(handles.add(set)).asTile();
  }

  private Map<UdimSet.Cell, String> tilesOf(String name) {
    boolean fits = name.length() <= LONGEST_NAME && names.size() < MOST_NAMES;
    return fits || names.containsKey(name) ? named(name).tiles : Map.of();
  }

  private Named named(String name) {
    return names.computeIfAbsent(name, this::resolve);
  }

  private Named resolve(String name) {
    List<Path> searchPath = settings.searchPath();
    Map<UdimSet.Cell, String> tiles = UdimSet.find(name, searchPath);
    List<Path> files = new ArrayList<>();
    for (String each : tiles.isEmpty() ? List.of(name) : new TreeSet<>(tiles.values())) {
      TextureFile.locate(each, searchPath).ifPresent(files::add);
    }
    settings.listener().data(name, files);
    return new Named(
        new TextureFile(name, searchPath), tiles, files.stream().map(Stamp::of).toList());
  }

  private ImageLayout layout(Request request) {
    ImageLayout known = layouts.get(request);
    if (known != null) {
      return known;
    } else if (Stream.of(request.file(), request.subimageName(), request.colorSpace())
        .anyMatch(text -> text.length() > LONGEST_NAME)) {
      return tooLong;
    } else if (layouts.size() >= MOST_NAMES) {
      return tooMany;
    }
    TextureFile file = named(request.file()).file;
    synchronized (file) {
      if (!layouts.containsKey(request)) {
        layouts.put(request, open(file, request));
      }
      return layouts.get(request);
    }
  }

  private ImageLayout open(TextureFile file, Request request) {
    if (!file.open()) {
      int handle = handles.add(Handles.Image.unreadable(file.fault()));
      return file.isMissing() ? ImageLayout.missing(handle) : ImageLayout.unreadable(handle);
    }
    List<Subimage> subimages = file.contents().subimages();
    String label = request.subimageName();
    int index =
        label.isEmpty()
            ? request.subimage()
            : subimages.stream()
                .map(each -> each.text("oiio:subimagename"))
                .toList()
                .indexOf(label);
    if (index < 0 || index >= subimages.size()) {
      String which = label.isEmpty() ? Integer.toString(index) : '"' + label + '"';
      return refuse("Could not read file: " + file.name() + ": it has no sub-image " + which);
    }
    ColorConversion conversion;
    try {
      WorkingSpace working = new WorkingSpace(request.working(), settings.colorConfig());
      conversion =
          new ColorConversion(
              subimages.get(index), request.colorSpace(), working, settings.spreadsGrey());
    } catch (DiagnosticException e) {
      return refuse(
          "Could not read file: " + file.name() + ": " + e.diagnostics().getFirst().message());
    }
    Texture texture = new Texture(file, index, conversion, budget, traffic, settings);
    return texture.layout(handles.add(texture.image()));
  }

  private ImageLayout refuse(String message) {
    return ImageLayout.unreadable(handles.add(Handles.Image.unreadable(new ImageFault(message))));
  }

  @Override
  public Fact info(String file, int u, int v, String name, DataType type) {
    Map<UdimSet.Cell, String> tiles = tilesOf(file);
    String tile = tiles.get(new UdimSet.Cell(u, v));
    if (tiles.isEmpty() || tile != null) {
      return info(tile == null ? file : tile, name, type);
    } else if (type.equals(DataType.INT) && (name.equals("exists") || name.equals("UDIM"))) {
      return new Fact.Known(Value.of(1));
    }
    // A set has only the facts on which its readable tiles agree.
    List<Fact> facts =
        tiles.values().stream()
            .map(each -> info(each, name, type))
            .filter(fact -> !(fact instanceof Fact.Unreadable))
            .distinct()
            .limit(2)
            .toList();
    return facts.size() == 1 ? facts.getFirst() : new Fact.Unknown();
  }

  private Fact info(String file, String name, DataType type) {
    ImageLayout layout = layout(new Request(file, 0, "", "", ColorSystem.REC709));
    boolean exists = layout.channels() > 0;
    if (type.equals(DataType.INT) && (name.equals("exists") || name.equals("broken"))) {
      return new Fact.Known(Value.of(exists == name.equals("exists") ? 1 : 0));
    } else if (!exists) {
      return new Fact.Unreadable(layout.image());
    }
    Plane last = handles.image(layout.image()).plane(layout.pyramid().levels() - 1);
    Value value = new Facts(named(file).file.contents(), layout.pyramid(), last).get(name, type);
    return value == null ? new Fact.Unknown() : new Fact.Known(value);
  }

  @Override
  public void invalidate(@Nullable String name) {
    Set<String> stale = new HashSet<>();
    names.forEach(
        (known, named) -> {
          if (name == null
              ? !named.stamps.equals(resolve(known).stamps)
              : name.equals(known) || named.tiles.containsValue(name)) {
            stale.add(known);
            stale.addAll(known.equals(name) ? named.tiles.values() : List.of());
          }
        });
    names.keySet().removeAll(stale);
    layouts
        .entrySet()
        .removeIf(
            entry -> {
              boolean isStale = stale.contains(entry.getKey().file());
              if (isStale) {
                handles.retire(entry.getValue().image());
              }
              return isStale;
            });
  }

  @Override
  public TexelSource texels() {
    return new TexelService(handles, traffic);
  }

  @Override
  public Usage usage() {
    return new Usage(
        (int) names.values().stream().filter(named -> named.file.isOpen()).count(),
        traffic.tilesRead.sum(),
        traffic.requests.sum(),
        traffic.misses.sum(),
        budget.peak());
  }

  @Override
  public @Nullable ImageFault fault(int image) {
    return handles.image(image).fault().get();
  }
}
