package dev.chiaro.internal.runtime.service;

import static dev.chiaro.internal.ir.Strings.text;

import dev.chiaro.ClosureType;
import dev.chiaro.Closures;
import dev.chiaro.RendererServices;
import dev.chiaro.Report.Kind;
import dev.chiaro.internal.frontend.lower.service.BuiltStrings;
import dev.chiaro.internal.frontend.lower.service.PureServices;
import dev.chiaro.internal.frontend.lower.service.ServiceOp;
import dev.chiaro.internal.frontend.lower.service.TextArguments;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.runtime.FileAccess;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.image.Images;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Implements every {@link ServiceOp} for one thread, and holds the state of its current batch. */
public final class BatchServices implements Linker {
  private final RendererServices renderer;
  private final Journal journal = new Journal();
  private final Function<String, @Nullable ClosureType> closureTypes;
  private final BuiltStrings strings = new BuiltStrings();
  private final ClosureArena closures = new ClosureArena();
  private final RendererCalls calls;
  private final Messages messages;
  private final Spaces spaces;
  private final CloudCalls clouds;
  private final ImageCalls images;
  private final FileAccess files;
  private @Nullable Dictionaries dictionaries;

  /** Services for batches of at most {@code capacity} points. */
  public BatchServices(
      RendererServices renderer,
      Function<String, @Nullable ClosureType> closureTypes,
      PointClouds pointClouds,
      Images imageSource,
      int capacity) {
    this.renderer = renderer;
    this.closureTypes = closureTypes;
    calls = new RendererCalls(renderer, strings);
    messages = new Messages(journal);
    images = new ImageCalls(imageSource, journal, strings);
    clouds = new CloudCalls(pointClouds, journal, strings);
    files = pointClouds.access();
    spaces = new Spaces(renderer);
  }

  /**
   * Forgets what the last batch made.
   *
   * @param firstPoint the renderer's index for the batch's point 0
   * @param keepClosures whether closures, and the strings in them, must stay valid
   */
  public void beginBatch(int firstPoint, boolean keepClosures) {
    calls.beginBatch(firstPoint);
    clouds.beginBatch(firstPoint);
    messages.clear();
    if (!keepClosures || closures.isEmpty()) {
      closures.clear();
      strings.trim();
    }
    if (dictionaries != null && dictionaries.isCrowded()) {
      dictionaries = null;
    }
  }

  public BuiltStrings strings() {
    return strings;
  }

  public Journal journal() {
    return journal;
  }

  public Closures closures() {
    return closures;
  }

  @Override
  public Service link(Extern extern) {
    if (WindowService.isRead(extern)) {
      return images.window();
    }
    int arguments = extern.parameters().size();
    int results = extern.results().size();
    return switch (ServiceOp.of(extern)) {
      case PRINT -> report(extern, Kind.PRINT);
      case WARNING -> report(extern, Kind.WARNING);
      case ERROR -> report(extern, Kind.ERROR);
      case APPEND -> {
        TextArguments text = new TextArguments(extern, 1, strings);
        yield (point, in, _) ->
            journal.add(new Journal.Entry(point, Kind.FILE, text(in[0]), text.format(in)));
      }
      case FORMAT,
          CONCAT,
          STRLEN,
          HASH,
          GETCHAR,
          STARTSWITH,
          ENDSWITH,
          STOI,
          STOF,
          SUBSTR,
          SPLIT,
          REGEX ->
          new PureServices(strings).link(extern);
      case MATRIX -> (_, in, out) -> spaces.matrix(HostText.of(in[0]), HostText.of(in[1]), out);
      case UNITS -> (_, in, out) -> spaces.units(HostText.of(in[0]), HostText.of(in[1]), out);
      case RAYTYPE -> (_, in, out) -> out[0] = renderer.isRayType(HostText.of(in[0])) ? 1 : 0;
      case ATTRIBUTE -> calls.attribute();
      case USERDATA -> calls.userData();
      case TRACE -> calls.trace();
      case TRACE_MESSAGE -> calls.traceMessage();
      case SET_MESSAGE -> (point, in, _) -> messages.set(point, in, arguments);
      case GET_MESSAGE -> (point, in, out) -> messages.get(point, in, out, results - 1);
      case CLOSURE -> new ClosureCalls(closureTypes, closures, journal, strings);
      case CLOSURE_ADD -> (_, in, out) -> out[0] = closures.add(in[0], in[1]);
      case CLOSURE_MUL -> (_, in, out) -> out[0] = closures.multiply(in);
      case CLOSURE_TEXT -> (_, in, out) -> out[0] = ClosureText.of(in[0], closures, strings);
      case DICT_FIND -> dictFind(extern.parameters().getFirst() == Scalar.STRING);
      case DICT_NEXT -> (_, in, out) -> out[0] = dictionaries().next(in[0]);
      case DICT_VALUE ->
          (_, in, out) -> dictionaries().value(in[0], text(in[1]), extern.results(), out);
      case TEXTURE -> images.hostLookup();
      case TEXTURE_INFO -> images.hostInfo();
      case IMAGE_OPEN -> images.open();
      case IMAGE_TEXELS -> images.texels();
      case IMAGE_INFO -> images.info();
      case IMAGE_FAULT -> images.fault();
      case MISSING_IMAGE -> throw new IrException("only exported code calls " + extern.name());
      case CLOUD_SEARCH -> (point, in, out) -> clouds.search(point, in, out, results);
      case CLOUD_GET -> (point, in, out) -> clouds.get(point, in, out, results);
      case CLOUD_WRITE -> (point, in, out) -> clouds.write(point, in, out, arguments);
    };
  }

  private Service report(Extern extern, Kind kind) {
    TextArguments text = new TextArguments(extern, 1, strings);
    return (point, in, _) -> journal.add(point, kind, text(in[0]) + text.format(in));
  }

  private Service dictFind(boolean inDocument) {
    return (_, in, out) -> {
      Dictionaries.Found found =
          inDocument
              ? dictionaries().findInDocument(text(in[0]), text(in[1]))
              : dictionaries().findInNode(in[0], text(in[1]));
      out[0] = found.node();
      out[1] = strings.intern(found.problem());
    };
  }

  /** Made on first need, so that other shaders do not load the XML classes. */
  private Dictionaries dictionaries() {
    if (dictionaries == null) {
      dictionaries = new Dictionaries(strings, files);
    }
    return dictionaries;
  }
}
