package dev.chiaro.internal.runtime.service;

import dev.chiaro.Datum;
import dev.chiaro.Report;
import dev.chiaro.TextureSystem;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.lower.group.ColorSystem;
import dev.chiaro.internal.frontend.lower.service.BuiltStrings;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.runtime.image.ImageFault;
import dev.chiaro.internal.runtime.image.ImageStore;
import dev.chiaro.internal.runtime.image.Images;
import dev.chiaro.internal.runtime.image.TexelSource;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The services on images, for one thread. */
final class ImageCalls {
  /** How many answers are remembered before all are forgotten. */
  private static final int REMEMBERED = 1 << 12;

  /** The first five arguments of a call, whose strings are ids. */
  private record Key(int file, int a, int b, int c, int d) {
    static Key of(int[] in) {
      return new Key(in[0], in[1], in[2], in[3], in[4]);
    }

    boolean is(int[] in) {
      return file == in[0] && a == in[1] && b == in[2] && c == in[3] && d == in[4];
    }
  }

  /** Remembers answers, so that the store hears once of each name, however the points mix them. */
  private final class Memo<T> {
    private final Map<Key, T> answers = new HashMap<>();
    private final Function<Key, T> ask;
    private Map.@Nullable Entry<Key, T> last;

    Memo(Function<Key, T> ask) {
      this.ask = ask;
      strings.beforeReuse(this::clear);
    }

    private void clear() {
      answers.clear();
      last = null;
    }

    T get(int[] in) {
      if (last == null || !last.getKey().is(in)) {
        if (answers.size() == REMEMBERED) {
          clear();
        }
        Key key = Key.of(in);
        last = Map.entry(key, answers.computeIfAbsent(key, ask));
      }
      return last.getValue();
    }
  }

  private final Images images;
  private final Journal journal;
  private final BuiltStrings strings;
  private @Nullable TexelSource texels;

  ImageCalls(Images images, Journal journal, BuiltStrings strings) {
    this.images = images;
    this.journal = journal;
    this.strings = strings;
  }

  Service open() {
    ImageStore store = images.store();
    Memo<ImageStore.Tiles> found =
        new Memo<>(
            key ->
                store.find(
                    new ImageStore.Request(
                        HostText.of(key.file),
                        key.a,
                        HostText.of(key.b),
                        HostText.of(key.c),
                        Objects.requireNonNull(ColorSystem.named(Strings.text(key.d))))));
    return (_, in, out) -> found.get(in).at(in[5], in[6]).store(out);
  }

  TexelSource texels() {
    if (texels == null) {
      texels = images.store().texels();
    }
    return texels;
  }

  WindowService window() {
    return new WindowService() {
      private ByteBuffer window = ByteBuffer.allocate(0);

      @Override
      public void attach(ByteBuffer block) {
        window = block;
        texels().mirrorTo(block);
      }

      @Override
      public void call(int point, int[] in, int[] out) {
        out[0] = window.getInt(in[0] & (BYTES - 1));
      }
    };
  }

  Service info() {
    ImageStore store = images.store();
    TypeNames types = new TypeNames();
    DatumWriter.Single writer = new DatumWriter.Single(strings);
    Memo<ImageStore.Fact> facts =
        new Memo<>(
            key ->
                store.info(
                    HostText.of(key.file), key.c, key.d, HostText.of(key.a), types.of(key.b)));
    return (_, in, out) -> {
      Datum datum = writer.over(types.of(in[2]), out, 1);
      out[0] = 0;
      switch (facts.get(in)) {
        case ImageStore.Fact.Known known -> datum.set(known.value());
        case ImageStore.Fact.Unreadable broken -> out[0] = broken.image();
        case ImageStore.Fact.Unknown _ -> {}
      }
    };
  }

  Service fault() {
    ImageStore store = images.store();
    return (point, in, out) -> {
      ImageFault fault = store.fault(in[0]);
      String message = fault == null ? null : fault.claim();
      if (message != null && in[1] != 0) {
        journal.add(point, Report.Kind.ERROR, ByteStrings.encode(message));
      }
      out[0] = strings.intern(message == null ? ImageFault.UNTOLD : ByteStrings.encode(message));
      out[1] = in[2];
    };
  }

  Service hostLookup() {
    TextureArguments lookup = new TextureArguments(images.host(), strings);
    return (_, in, out) -> lookup.call(in, out);
  }

  Service hostInfo() {
    TextureSystem host = images.host();
    TypeNames types = new TypeNames();
    DatumWriter.Single writer = new DatumWriter.Single(strings);
    return (_, in, out) -> {
      String file = HostText.of(in[0]);
      String name = HostText.of(in[1]);
      Datum datum = writer.over(types.of(in[2]), out, 1);
      float s = Float.intBitsToFloat(in[4]);
      float t = Float.intBitsToFloat(in[5]);
      boolean answered =
          in[3] != 0 ? host.info(file, s, t, name, datum) : host.info(file, name, datum);
      out[0] = answered ? 1 : 0;
    };
  }
}
