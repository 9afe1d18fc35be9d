package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One call of a noise: {@code result [name] position [time] [periods] [options...]}. */
final class Noises {
  /** The noises, in the order of {@link #NAMES}. */
  private enum Kind {
    PERLIN,
    UNSIGNED_PERLIN,
    CELL,
    HASH,
    GABOR,
    SIMPLEX,
    UNSIGNED_SIMPLEX
  }

  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final List<List<String>> NAMES =
      List.of(
          List.of("perlin", "snoise", "psnoise"),
          List.of("uperlin", "noise", "pnoise"),
          List.of("cell", "cellnoise"),
          List.of("hash", "hashnoise"),
          List.of("gabor"),
          List.of("simplex", "simplexnoise"),
          List.of("usimplex", "usimplexnoise"));

  private final BuiltinArguments call;
  private final boolean periodic;
  private final IrValue name;
  private final List<IrValue> position;
  private final List<IrValue> periods;
  private final int firstOption;

  Noises(BuiltinArguments call, boolean periodic) {
    this.call = call;
    this.periodic = periodic;
    Site site = call.site();
    boolean named = site.type(1).isString();
    name = named ? site.scalar(1) : Constant.of(call.name());
    List<IrValue> numbers = new ArrayList<>();
    int arg = named ? 2 : 1;
    for (; arg < site.argCount() && !site.type(arg).isString(); arg++) {
      numbers.addAll(
          site.type(arg).isTriple() ? call.triple(arg) : List.of(call.site().number(arg)));
    }
    firstOption = arg;
    int dimensions = periodic ? numbers.size() / 2 : numbers.size();
    if (dimensions < 1 || dimensions > 4 || (call.width() != 1 && call.width() != 3)) {
      throw site.error("'" + call.name() + "' has the wrong operands");
    }
    position = numbers.subList(0, dimensions);
    periods = numbers.subList(dimensions, numbers.size());
  }

  /** The {@code hash} of one to four numbers. */
  static List<IrValue> hash(BuiltinArguments call) {
    List<IrValue> words = new ArrayList<>();
    for (int arg = 1; arg < call.site().argCount(); arg++) {
      for (IrValue number : call.site().read(arg)) {
        words.add(number.type() == Type.Scalar.FLOAT ? call.apply("hash_key", number) : number);
      }
    }
    return call.run("hash" + Math.clamp(words.size(), 1, 4), words);
  }

  List<IrValue> result() {
    List<List<String>> names = periodic ? NAMES.subList(0, KINDS.indexOf(Kind.SIMPLEX)) : NAMES;
    return Tables.byName(
        call.builder(),
        name,
        names,
        BuiltinArguments.floatTypes(call.width()),
        index -> index < 0 ? unknown() : of(KINDS.get(index)));
  }

  private List<IrValue> unknown() {
    if (name instanceof Constant) {
      String format = "noise type \"%s\" is unknown, called from (%s:%d)";
      call.report(periodic ? "periodic " + format : format, name, call.file(), call.line());
    } else {
      call.report("Unknown noise type \"%s\"", name);
    }
    return Collections.nCopies(call.width(), ScalarOps.ZERO);
  }

  private List<IrValue> of(Kind kind) {
    return switch (kind) {
      case PERLIN -> call.run(shaped(periodic ? "periodic_perlin" : "perlin"), position, periods);
      case UNSIGNED_PERLIN -> unsigned(of(Kind.PERLIN));
      case CELL -> random("cell_key");
      case HASH -> random("hash_key");
      case GABOR -> gabor();
      case SIMPLEX -> seeded("simplex" + position.size(), position);
      case UNSIGNED_SIMPLEX -> unsigned(of(Kind.SIMPLEX));
    };
  }

  /** The name of the family's function for these dimensions and this result. */
  private String shaped(String family) {
    return family + position.size() + (call.width() == 1 ? "" : "_triple");
  }

  private List<IrValue> unsigned(List<IrValue> signed) {
    List<IrValue> result = new ArrayList<>(signed.size());
    for (IrValue component : signed) {
      result.add(call.apply("unsigned_noise", component));
    }
    return result;
  }

  private List<IrValue> random(String key) {
    List<IrValue> words = new ArrayList<>(position.size());
    for (int i = 0; i < position.size(); i++) {
      IrValue x = position.get(i);
      words.add(call.apply(key, periodic ? call.apply("wrap_coordinate", x, periods.get(i)) : x));
    }
    return call.run(shaped("random"), words);
  }

  /** Calls a function for each component, whose number is the last argument. */
  private List<IrValue> seeded(String function, List<IrValue> arguments) {
    List<IrValue> result = new ArrayList<>(call.width());
    for (int seed = 0; seed < call.width(); seed++) {
      result.addAll(call.run(function, arguments, List.of(Constant.of(seed))));
    }
    return result;
  }

  /** Gabor noise is three-dimensional, and ignores time. */
  private List<IrValue> gabor() {
    IrValue mode = ScalarOps.INT_ZERO;
    IrValue filter = ScalarOps.INT_ONE;
    List<IrValue> direction = List.of(ScalarOps.ONE, ScalarOps.ZERO, ScalarOps.ZERO);
    IrValue bandwidth = ScalarOps.ONE;
    IrValue impulses = Constant.of(16f);
    Site site = call.site();
    for (int arg = firstOption; arg + 1 < site.argCount(); arg += 2) {
      String option = site.type(arg).isString() ? site.constantText(arg) : null;
      if (option == null) {
        throw site.error("the name of a noise option must be a constant string");
      }
      OslType type = site.type(arg + 1);
      boolean isNumber = type.isInt() || type.isFloat();
      if (option.equals("anisotropic") && type.isInt()) {
        mode = site.scalar(arg + 1);
      } else if (option.equals("do_filter") && type.isInt()) {
        filter = site.scalar(arg + 1);
      } else if (option.equals("direction") && type.isTriple()) {
        direction = call.triple(arg + 1);
      } else if (option.equals("bandwidth") && isNumber) {
        bandwidth = call.site().number(arg + 1);
      } else if (option.equals("impulses") && isNumber) {
        impulses = call.site().number(arg + 1);
      } else if (!option.isEmpty()) {
        call.report(
            "Unknown %s optional argument: \"%s\", <%s> (%s:%d)",
            Constant.of(call.name()),
            Constant.of(option),
            Constant.of(type.toString()),
            call.file(),
            call.line());
      }
    }
    List<IrValue> arguments = ScalarOps.join(spatial(position), spatial(periods));
    arguments.addAll(List.of(Constant.of(periodic ? 1 : 0), mode, filter));
    arguments.addAll(direction);
    arguments.addAll(List.of(bandwidth, impulses));
    return seeded("gabor", arguments);
  }

  private static List<IrValue> spatial(List<IrValue> coordinates) {
    return ScalarOps.join(coordinates, Collections.nCopies(3, ScalarOps.ZERO)).subList(0, 3);
  }
}
