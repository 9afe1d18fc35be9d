package dev.chiaro.internal.runtime.service;

import dev.chiaro.Report.Kind;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.lowering.strings.PureServices;
import dev.chiaro.internal.lowering.strings.TextArguments;
import dev.chiaro.internal.runtime.closure.ClosureArena;
import dev.chiaro.internal.runtime.closure.ClosureCalls;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.closure.ClosureText;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import org.jspecify.annotations.Nullable;

/** Implements every {@link ServiceOp} for one thread, and holds the state of its current batch. */
public final class ThreadServices {
  private final HostPoints points;
  private final Journal journal = new Journal();
  private final BuiltStrings strings = new BuiltStrings();
  private final Messages messages = new Messages(journal);
  private final ClosureArena closures;
  private final RendererCalls calls;
  private final Spaces spaces;
  private final PointClouds pointClouds;
  private final ImageCalls images;
  private final ThreadMemory memory = new ThreadMemory();
  private @Nullable Dictionaries dictionaries;

  public ThreadServices(SharedServices shared, HostPoints points) {
    this.points = points;
    closures = new ClosureArena(shared.closures());
    calls = new RendererCalls(points, strings);
    images = new ImageCalls(shared.images(), points, journal, strings);
    pointClouds = shared.pointClouds();
    spaces = new Spaces(points);
  }

  /**
   * Forgets what the last batch made.
   *
   * @param firstPoint the renderer's index for the batch's point 0
   * @param keepClosures whether closures, and the strings in them, must stay valid
   */
  public void beginBatch(int firstPoint, boolean keepClosures) {
    points.beginBatch(firstPoint);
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

  public ClosureArena closures() {
    return closures;
  }

  public ThreadMemory memory() {
    return memory;
  }

  /**
   * A service for one executor. It may remember things by the ids of that code's constants, which
   * can mean other strings once the code is gone.
   */
  public Service link(Extern extern, ClosureCatalog.View closureTypes) {
    if (WindowService.isRead(extern)) {
      return images.window();
    }
    if (RecordService.isAppend(extern)) {
      return closures.appender(extern.parameters().size());
    }
    int arguments = extern.parameters().size();
    int results = extern.results().size();
    return switch (ServiceOp.of(extern)) {
      case PRINT -> report(extern, Kind.PRINT);
      case WARNING -> warning(report(extern, Kind.WARNING));
      case ERROR -> report(extern, Kind.ERROR);
      case APPEND -> {
        TextArguments text = new TextArguments(extern, 1, strings);
        yield (point, in, _) ->
            journal.add(new Journal.Entry(point, Kind.FILE, Strings.get(in[0]), text.format(in)));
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
      case MATRIX ->
          (_, in, out) ->
              spaces.matrix(Spaces.ALL_POINTS, HostText.of(in[0]), HostText.of(in[1]), out);
      case MATRIX_AT ->
          (point, in, out) -> spaces.matrix(point, HostText.of(in[0]), HostText.of(in[1]), out);
      case UNITS -> (_, in, out) -> spaces.units(HostText.of(in[0]), HostText.of(in[1]), out);
      case RAYTYPE ->
          (_, in, out) -> out[0] = points.renderer.isRayType(HostText.of(in[0])) ? 1 : 0;
      case ATTRIBUTE -> calls.attribute(results);
      case USERDATA -> calls.userData(results);
      case TRACE -> new RayArguments(points);
      case TRACE_MESSAGE -> calls.traceMessage(results);
      case SET_MESSAGE -> (point, in, _) -> messages.set(point, in, arguments);
      case GET_MESSAGE -> (point, in, out) -> messages.get(point, in, out, results - 1);
      case CLOSURE -> new ClosureCalls(closureTypes, closures, journal, strings);
      case CLOSURE_ADD -> closures.combiner(true);
      case CLOSURE_MUL -> closures.combiner(false);
      case CLOSURE_TEXT -> (_, in, out) -> out[0] = ClosureText.of(in[0], closures, strings);
      case DICT_FIND -> dictFind(extern.parameters().getFirst() == Scalar.STRING);
      case DICT_NEXT -> (_, in, out) -> out[0] = dictionaries().next(in[0]);
      case DICT_VALUE ->
          (_, in, out) -> dictionaries().value(in[0], HostText.of(in[1]), extern.results(), out);
      case TEXTURE -> images.hostLookup(results);
      case TEXTURE_INFO -> images.hostInfo(results);
      case IMAGE_OPEN -> images.open(extern.results().size());
      case IMAGE_TEXELS -> images.texels();
      case IMAGE_INFO -> images.info(results);
      case IMAGE_FAULT -> images.fault();
      case MISSING_IMAGE -> throw new IrException("only exported code calls " + extern.name());
      case CLOUD_SEARCH, CLOUD_GET, CLOUD_WRITE ->
          new CloudCalls(extern, pointClouds, points, journal, strings);
    };
  }

  private Service report(Extern extern, Kind kind) {
    TextArguments text = new TextArguments(extern, 1, strings);
    return (point, in, _) ->
        journal.add(point, kind, ByteString.concat(Strings.get(in[0]), text.format(in)));
  }

  private Service warning(Service report) {
    return new Service() {
      @Override
      public void call(int point, int[] arguments, int[] results) {
        if (journal.takesWarnings()) {
          report.call(point, arguments, results);
        }
      }

      @Override
      public boolean isSettled() {
        return !journal.takesWarnings();
      }
    };
  }

  private Service dictFind(boolean inDocument) {
    return (_, in, out) -> {
      Dictionaries.Found found =
          inDocument
              ? dictionaries().findInDocument(Strings.get(in[0]), HostText.of(in[1]))
              : dictionaries().findInNode(in[0], HostText.of(in[1]));
      out[0] = found.node();
      out[1] = strings.intern(found.problem());
    };
  }

  /** Made on first need, so that other shaders do not load the XML classes. */
  private Dictionaries dictionaries() {
    if (dictionaries == null) {
      dictionaries = new Dictionaries(strings, pointClouds.access());
    }
    return dictionaries;
  }
}
