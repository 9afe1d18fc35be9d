package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The optional arguments of a look-up in an image. Where two set the same thing, the last wins. */
final class ImageOptions {
  private static final Constant EMPTY = Constant.of("");

  /** The kinds of interpolation, by the numbers that the library's filters know. */
  private static final List<String> INTERPOLATIONS =
      List.of("smartcubic", "closest", "linear", "cubic");

  /** Along s, t and r. */
  final List<IrValue> blur = thrice(ScalarOps.ZERO);

  final List<IrValue> width = thrice(ScalarOps.ONE);
  final List<IrValue> wrap = thrice(Constant.of(Wrap.DEFAULT.word()));
  IrValue fill = ScalarOps.ZERO;
  IrValue firstChannel = ScalarOps.INT_ZERO;
  IrValue subimage = ScalarOps.INT_ZERO;
  IrValue subimageName = EMPTY;
  IrValue interpolation = Constant.of(INTERPOLATIONS.getFirst());
  IrValue colorSpace = EMPTY;

  /** The operands that are written. */
  @Nullable Integer alphaOperand;

  @Nullable Integer messageOperand;

  private final Site site;
  private @Nullable List<IrValue> missingColor;
  private @Nullable IrValue missingAlpha;

  /** Reads the pairs of name and value from operand {@code first} on. */
  ImageOptions(Site site, int first) {
    this.site = site;
    for (int arg = first; arg < site.argCount(); arg += 2) {
      if (!site.type(arg).isString() || arg + 1 == site.argCount()) {
        throw site.error("the options of " + site.op().name() + "() are pairs of name and value");
      }
      String name = site.constantText(arg);
      if (name == null || !(name.isEmpty() || take(name, arg + 1))) {
        TextOps.reportUnless(
            site,
            Constant.FALSE,
            site.op().name()
                + (name == null
                    ? "() needs a constant name for its %s option \"%s\""
                    : "() has no %s option \"%s\""),
            Constant.of(site.type(arg + 1).toString()),
            site.scalar(arg));
      }
    }
  }

  private static List<IrValue> thrice(IrValue value) {
    return new ArrayList<>(Collections.nCopies(3, value));
  }

  private boolean take(String name, int arg) {
    String type = site.type(arg).isTriple() ? "triple" : site.type(arg).toString();
    switch (type + " " + name) {
      case "int firstchannel" ->
          firstChannel = site.builder().op(Primitive.MAX, site.scalar(arg), ScalarOps.INT_ZERO);
      case "int subimage" -> subimage = site.scalar(arg);
      case "string subimage" -> subimageName = site.scalar(arg);
      case "string interp" -> interpolation = site.scalar(arg);
      case "string colorspace" -> colorSpace = site.scalar(arg);
      case "string wrap", "string swrap", "string twrap", "string rwrap" ->
          setAxes(wrap, name, site.scalar(arg));
      case "triple missingcolor" -> missingColor = ScalarOps.detach(site.builder(), site.read(arg));
      case "float alpha" -> alphaOperand = arg;
      case "string errormessage" -> messageOperand = arg;
      default -> {
        return (type.equals("float") || type.equals("int")) && takeNumber(name, arg);
      }
    }
    return true;
  }

  private boolean takeNumber(String name, int arg) {
    LlvmUtil builder = site.builder();
    IrValue number = ScalarOps.detach(builder, ScalarOps.toFloat(builder, site.scalar(arg)));
    switch (name) {
      case "blur", "sblur", "tblur", "rblur" -> setAxes(blur, name, number);
      case "width", "swidth", "twidth", "rwidth" -> setAxes(width, name, number);
      case "fill" -> fill = number;
      case "missingalpha" -> missingAlpha = number;
      default -> {
        return name.equals("time");
      }
    }
    return true;
  }

  /** A name that starts with an axis sets that one, and any other sets all. */
  private static void setAxes(List<IrValue> axes, String name, IrValue value) {
    int axis = "str".indexOf(name.charAt(0));
    if (axis < 0) {
      Collections.fill(axes, value);
    } else {
      axes.set(axis, value);
    }
  }

  /** Whether a missing file is no error. */
  boolean excusesFaults() {
    return missingColor != null || missingAlpha != null;
  }

  /** The four channels that stand in for a file that cannot be read. */
  List<IrValue> missing(int alphaChannel) {
    List<IrValue> values =
        new ArrayList<>(Collections.nCopies(4, excusesFaults() ? ScalarOps.ZERO : fill));
    if (missingColor != null) {
      Collections.copy(values, missingColor);
    }
    if (missingAlpha != null) {
      values.set(alphaChannel, missingAlpha);
    }
    return values;
  }

  /** The three wrap modes and the interpolation, as the library's filters take them. */
  List<IrValue> codes() {
    List<IrValue> codes = new ArrayList<>();
    for (IrValue word : wrap) {
      IrValue code = ScalarOps.INT_ZERO;
      for (Wrap mode : Wrap.values()) {
        code = choose(word, mode.word(), mode.code(), code);
      }
      codes.add(code);
    }
    IrValue code = ScalarOps.INT_ZERO;
    for (int i = 1; i < INTERPOLATIONS.size(); i++) {
      code = choose(interpolation, INTERPOLATIONS.get(i), i, code);
    }
    codes.add(code);
    return codes;
  }

  private IrValue choose(IrValue word, String wanted, int code, IrValue otherwise) {
    IrValue matches = site.builder().op(Primitive.STREQ, word, Constant.of(wanted));
    return site.builder().op(Primitive.SELECT, matches, Constant.of(code), otherwise);
  }
}
