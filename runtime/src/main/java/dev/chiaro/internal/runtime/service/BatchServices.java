package dev.chiaro.internal.runtime.service;

import static dev.chiaro.internal.ir.Strings.intern;
import static dev.chiaro.internal.ir.Strings.text;

import dev.chiaro.internal.frontend.lower.service.PureServices;
import dev.chiaro.internal.frontend.lower.service.ServiceOp;
import dev.chiaro.internal.frontend.lower.service.TextArguments;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.runtime.service.Journal.Channel;
import org.jspecify.annotations.Nullable;

/** Implements every {@link ServiceOp} for one thread, and holds the state of its current batch. */
public final class BatchServices implements Linker {
  private final RendererServices renderer;
  private final Journal journal = new Journal();
  private final Closures closures = new Closures();
  private final Datum datum = new Datum();
  private final Ray ray = new Ray();
  private final Messages messages;
  private final Spaces spaces;
  private @Nullable Dictionaries dictionaries;

  /** Services for batches of at most {@code capacity} points. */
  public BatchServices(RendererServices renderer, int capacity) {
    this.renderer = renderer;
    messages = new Messages(journal, capacity);
    spaces = new Spaces(renderer);
  }

  /** Forgets the last batch's messages and closures. */
  public void beginBatch() {
    messages.clear();
    closures.clear();
  }

  public Journal journal() {
    return journal;
  }

  public Closures closures() {
    return closures;
  }

  @Override
  public Service link(Extern extern) {
    TypeNames types = new TypeNames();
    int arguments = extern.parameters().size();
    int results = extern.results().size();
    return switch (ServiceOp.of(extern)) {
      case PRINT -> report(extern, Channel.PRINT);
      case WARNING -> report(extern, Channel.WARNING);
      case ERROR -> report(extern, Channel.ERROR);
      case APPEND -> {
        TextArguments text = new TextArguments(extern, 1);
        yield (point, in, _) ->
            journal.add(new Journal.Entry(point, Channel.FILE, text(in[0]), text.format(in)));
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
          new PureServices().link(extern);
      case MATRIX -> (_, in, out) -> spaces.matrix(text(in[0]), text(in[1]), out);
      case UNITS -> (_, in, out) -> spaces.units(text(in[0]), text(in[1]), out);
      case RAYTYPE -> (_, in, out) -> out[0] = renderer.isRayType(text(in[0])) ? 1 : 0;
      case ATTRIBUTE ->
          (point, in, out) ->
              renderer.attribute(
                  point, text(in[0]), text(in[1]), in[2], datum.over(types.of(in[3]), out, 0));
      case USERDATA ->
          (point, in, out) ->
              renderer.userData(point, text(in[0]), datum.over(types.of(in[1]), out, 0));
      case TRACE -> (point, in, out) -> out[0] = renderer.trace(point, ray.over(in)) ? 1 : 0;
      case TRACE_MESSAGE ->
          (point, in, out) ->
              out[0] =
                  renderer.traceMessage(point, text(in[0]), datum.over(types.of(in[1]), out, 1))
                      ? 1
                      : 0;
      case SET_MESSAGE -> (point, in, _) -> messages.set(point, in, arguments);
      case GET_MESSAGE -> (point, in, out) -> messages.get(point, in, out, results - 1);
      case CLOSURE -> new ClosureCalls(renderer, closures, journal);
      case CLOSURE_ADD -> (_, in, out) -> out[0] = closures.add(in[0], in[1]);
      case CLOSURE_MUL -> (_, in, out) -> out[0] = closures.multiply(in);
      case CLOSURE_TEXT -> (_, in, out) -> out[0] = intern(new ClosureText(closures).of(in[0]));
      case DICT_FIND -> dictFind(extern.parameters().getFirst() == Scalar.STRING);
      case DICT_NEXT -> (_, in, out) -> out[0] = dictionaries().next(in[0]);
      case DICT_VALUE ->
          (_, in, out) -> dictionaries().value(in[0], text(in[1]), extern.results(), out);
    };
  }

  private Service report(Extern extern, Channel channel) {
    TextArguments text = new TextArguments(extern, 1);
    return (point, in, _) -> journal.add(point, channel, text(in[0]) + text.format(in));
  }

  private Service dictFind(boolean inDocument) {
    return (_, in, out) -> {
      Dictionaries.Found found =
          inDocument
              ? dictionaries().findInDocument(in[0], in[1])
              : dictionaries().findInNode(in[0], in[1]);
      out[0] = found.node();
      out[1] = intern(found.problem());
    };
  }

  /** Made on first need, so that other shaders do not load the XML classes. */
  private Dictionaries dictionaries() {
    if (dictionaries == null) {
      dictionaries = new Dictionaries();
    }
    return dictionaries;
  }
}
