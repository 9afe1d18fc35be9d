package dev.chiaro.internal.runtime.service;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.Report;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.exec.LaneCall;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.lowering.group.ColorSystem;
import dev.chiaro.internal.lowering.service.ImageOps;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.lowering.strings.IdCache;
import dev.chiaro.internal.runtime.image.ImageFault;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.runtime.image.ImageStore;
import dev.chiaro.internal.runtime.image.Images;
import dev.chiaro.internal.runtime.image.TexelSource;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The services on images, for one thread. */
final class ImageCalls {
  /** The first five arguments of a call, whose strings are ids. */
  private record Key(int file, int a, int b, int c, int d) {
    boolean is(int[] in) {
      return file == in[0] && a == in[1] && b == in[2] && c == in[3] && d == in[4];
    }
  }

  /** Asks the store once for each name, however the points mix them. */
  private final class Opener implements Service {
    private final IdCache<Key, ImageStore.Tiles> found =
        new IdCache<>(ImageCalls.this::epoch, this::find);
    private Key last = new Key(-1, 0, 0, 0, 0);

    private final boolean isForVolume;

    Opener(boolean isForVolume) {
      this.isForVolume = isForVolume;
    }

    private ImageStore.Tiles find(Key key) {
      ColorSystem working = Objects.requireNonNull(ColorSystem.named(HostText.of(key.d)));
      return images
          .store()
          .find(
              new ImageStore.Request(
                  HostText.of(key.file), key.a, HostText.of(key.b), HostText.of(key.c), working));
    }

    @Override
    public void call(int point, int[] in, int[] out) {
      last = last.is(in) ? last : new Key(in[0], in[1], in[2], in[3], in[4]);
      ImageLayout layout = found.get(last).at(in[5], in[6]);
      layout.store(out);
      if (isForVolume) {
        layout.storeAxes(out);
      }
    }
  }

  private final Images images;
  private final HostPoints points;
  private final Journal journal;
  private final BuiltStrings strings;
  private @Nullable TexelSource texels;
  private @Nullable ByteBuffer window;

  ImageCalls(Images images, HostPoints points, Journal journal, BuiltStrings strings) {
    this.images = images;
    this.points = points;
    this.journal = journal;
    this.strings = strings;
  }

  private int epoch() {
    return strings.epoch() + images.epoch();
  }

  Service open(int results) {
    return new Opener(results > ImageOps.LAYOUT_INTS + ImageOps.LAYOUT_FLOATS);
  }

  TexelSource texels() {
    if (texels == null) {
      texels = images.store().texels();
    }
    return texels;
  }

  WindowService window() {
    return new WindowService() {
      @Override
      public ByteBuffer window(Supplier<ByteBuffer> memory) {
        if (window == null) {
          window = memory.get();
          texels().mirrorTo(window);
        }
        return window;
      }

      @Override
      public void call(int point, int[] in, int[] out) {
        out[0] = window == null ? 0 : window.getInt(in[0] & (BYTES - 1));
      }
    };
  }

  Service info(int results) {
    IdCache<Key, ImageStore.Fact> facts =
        new IdCache<>(
            this::epoch,
            key ->
                images
                    .store()
                    .info(
                        HostText.of(key.file),
                        key.c,
                        key.d,
                        HostText.of(key.a),
                        DataType.parse(HostText.of(key.b))));
    return new DatumService(points, strings, 2, 1, results) {
      @Override
      void answer(LaneCall call, int i, int point, Datum result) {
        Key key =
            new Key(
                call.argument(i, 0),
                call.argument(i, 1),
                call.argument(i, 2),
                call.argument(i, 3),
                call.argument(i, 4));
        switch (facts.get(key)) {
          case ImageStore.Fact.Known known -> result.set(known.value());
          case ImageStore.Fact.Unreadable broken -> call.result(i, 0, broken.image());
          case ImageStore.Fact.Unknown _ -> {}
        }
      }
    };
  }

  Service fault() {
    return (point, in, out) -> {
      ImageFault fault = images.store().fault(in[0]);
      String message = fault == null ? null : fault.claim();
      if (message != null && in[1] != 0) {
        journal.add(point, Report.Kind.ERROR, ByteString.of(message));
      }
      out[0] = strings.intern(message == null ? ImageFault.UNTOLD : message);
      out[1] = in[2];
    };
  }

  Service hostLookup(int results) {
    return new TextureArguments(images, points, strings, results);
  }

  Service hostInfo(int results) {
    return new DatumService(points, strings, 2, 1, results) {
      @Override
      void answer(LaneCall call, int i, int point, Datum result) {
        float s = Float.intBitsToFloat(call.argument(i, 4));
        float t = Float.intBitsToFloat(call.argument(i, 5));
        boolean answered =
            call.argument(i, 3) != 0
                ? images.host().info(text(call, i, 0), s, t, text(call, i, 1), result)
                : images.host().info(text(call, i, 0), text(call, i, 1), result);
        call.result(i, 0, answered ? 1 : 0);
      }
    };
  }
}
