package dev.chiaro.internal.lowering.strings;

import static java.util.Objects.requireNonNullElse;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.lowering.service.ServiceOp;
import java.util.List;
import java.util.function.ToIntFunction;

/** The services that need no renderer. They serve constant folding and run time alike. */
public final class PureServices implements Linker {
  private final BuiltStrings strings;

  public PureServices(BuiltStrings strings) {
    this.strings = strings;
  }

  /** For constant folding. The strings that it makes last as long as it does. */
  public PureServices() {
    this(new BuiltStrings());
  }

  @Override
  public Service link(Extern extern) {
    return switch (ServiceOp.of(extern)) {
      case FORMAT -> {
        TextArguments text = new TextArguments(extern, 0, strings);
        yield single(in -> strings.intern(text.format(in)));
      }
      case CONCAT -> single(in -> concat(in, extern.parameters().size()));
      case STRLEN -> single(in -> Strings.get(in[0]).length());
      case HASH -> single(in -> (int) FarmHash.of(Strings.get(in[0])));
      case GETCHAR -> single(in -> Substrings.getchar(Strings.get(in[0]), in[1]));
      case STARTSWITH -> single(in -> Strings.get(in[0]).startsWith(Strings.get(in[1])) ? 1 : 0);
      case ENDSWITH -> single(in -> Strings.get(in[0]).endsWith(Strings.get(in[1])) ? 1 : 0);
      case STOI -> single(in -> requireNonNullElse(new Cursor(Strings.get(in[0])).takeInt(), 0));
      case STOF ->
          single(
              in ->
                  Float.floatToRawIntBits(
                      requireNonNullElse(new Cursor(Strings.get(in[0])).takeFloat(), 0f)));
      case SUBSTR ->
          single(in -> strings.intern(Substrings.substr(Strings.get(in[0]), in[1], in[2])));
      case SPLIT -> split(extern.results().size() - 1);
      case REGEX -> regex(extern.results().size() - 2);
      default -> throw new IrException("'" + extern.name() + "' is not pure");
    };
  }

  private static Service single(ToIntFunction<int[]> function) {
    return (_, in, out) -> out[0] = function.applyAsInt(in);
  }

  private int concat(int[] parts, int count) {
    ByteString.Builder joined = new ByteString.Builder();
    for (int i = 0; i < count; i++) {
      strings.require((long) joined.length() + Strings.get(parts[i]).length());
      joined.append(Strings.get(parts[i]));
    }
    return strings.intern(joined.build());
  }

  private Service split(int slots) {
    return (_, in, out) -> {
      List<ByteString> pieces =
          Substrings.split(Strings.get(in[0]), Strings.get(in[1]), Math.min(in[2], slots));
      out[0] = pieces.size();
      for (int i = 0; i < slots; i++) {
        out[1 + i] = i < pieces.size() ? strings.intern(pieces.get(i)) : 0;
      }
    };
  }

  private Service regex(int slots) {
    IdCache<Integer, Regex> compiled =
        new IdCache<>(strings::epoch, id -> new Regex(Strings.get(id)));
    int[] bounds = new int[slots];
    return (_, in, out) -> {
      Regex regex = compiled.get(in[1]);
      Regex.Outcome outcome = regex.match(Strings.get(in[0]), in[2] != 0, bounds);
      out[0] = outcome == Regex.Outcome.MATCH ? 1 : 0;
      out[1] =
          switch (outcome) {
            case MATCH, NO_MATCH -> 0;
            case MALFORMED ->
                strings.intern(
                    ByteString.concat("Malformed regular expression \"", Strings.get(in[1]), "\""));
            case TOO_COSTLY ->
                strings.intern(
                    ByteString.concat(
                        "Regular expression \"", Strings.get(in[1]), "\" backtracks too much"));
          };
      System.arraycopy(bounds, 0, out, 2, slots);
    };
  }
}
