package dev.chiaro.internal.frontend.lower.service;

import static dev.chiaro.internal.frontend.lower.service.Operands.expect;

import dev.chiaro.internal.frontend.lower.op.OpSite;
import dev.chiaro.internal.frontend.lower.op.Scalars;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lowers the look-ups in images. Only what OSL prescribes for a missing file is supported: {@link
 * ServiceOp#MISSING_IMAGE} stops the shading at any other.
 */
final class ImageOps {
  private ImageOps() {}

  static void lookUp(OpSite site) {
    expect(site, "fs*", "ts*");
    Map<String, Integer> options = options(site);
    int channels = site.type(0).componentCount();
    Integer fill = options.getOrDefault("float fill", options.get("int fill"));
    Integer color = options.get("triple missingcolor");
    Integer alpha = options.get("float missingalpha");
    boolean isExcused = color != null || alpha != null;

    Value blank =
        fill == null || isExcused ? Scalars.ZERO : Scalars.floats(site, fill, 1).getFirst();
    List<Value> values = new ArrayList<>(Collections.nCopies(4, blank));
    if (color != null) {
      Collections.copy(values, site.read(color));
    }
    if (alpha != null) {
      values.set(channels, site.scalar(alpha));
    }
    List<Value> results = missing(site, Scalar.FLOAT, values);
    Value problem = results.getFirst();
    Integer message = options.get("string errormessage");
    if (message != null) {
      site.write(message, isExcused ? Constant.of("") : problem);
    } else if (!isExcused) {
      TextOps.report(site.builder(), "%s", List.of(problem));
    }
    Integer alphaOut = options.get("float alpha");
    if (alphaOut != null) {
      site.write(alphaOut, results.get(1 + channels));
    }
    site.write(0, results.subList(1, 1 + channels));
  }

  /** Asking whether the file exists is the one question that has an answer. */
  static void info(OpSite site) {
    expect(site, "iss?", "isffs?");
    int target = site.argCount() - 1;
    Value answered =
        site.type(target).isInt()
            ? site.builder().op(Primitive.STREQ, site.scalar(target - 1), Constant.of("exists"))
            : Constant.FALSE;
    List<Value> fallback = List.of(Scalars.toInt(site.builder(), answered), Scalars.INT_ZERO);
    List<Value> results = missing(site, Scalar.INT, fallback);
    site.builder()
        .opIf(
            answered,
            () -> site.write(target, results.get(2)),
            () -> TextOps.report(site.builder(), "%s", results.subList(0, 1)));
    site.write(0, results.get(1));
  }

  /** The results pass through the service, or a layer could fold to them and never be run. */
  private static List<Value> missing(OpSite site, Scalar type, List<Value> results) {
    return new Call(ServiceOp.MISSING_IMAGE)
        .with(site.scalar(1))
        .with(site.op().name())
        .with(Operands.place(site))
        .with(results)
        .giving(Scalar.STRING)
        .giving(type, results.size())
        .invoke(site.builder());
  }

  /** The operand of each option whose name is known, by its type and name. */
  private static Map<String, Integer> options(OpSite site) {
    int first = 2;
    while (first < site.argCount() && !site.type(first).isString()) {
      first++;
    }
    Map<String, Integer> options = new HashMap<>();
    for (int arg = first; arg + 1 < site.argCount() && site.type(arg).isString(); arg += 2) {
      String type = site.type(arg + 1).isTriple() ? "triple" : site.type(arg + 1).toString();
      options.put(type + " " + site.constantString(arg), arg + 1);
    }
    return options;
  }
}
