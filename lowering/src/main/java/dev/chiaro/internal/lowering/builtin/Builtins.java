package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.OpSite;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Services;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of pure built-ins, for the layers of one module. */
public final class Builtins {
  private static final String PREFIX = "osl_";

  private final Library library;
  private final Services services;
  private final Tables tables;
  private final Colors colors = new Colors();

  public Builtins(Library library, Services services, Tables tables) {
    this.library = library;
    this.services = services;
    this.tables = tables;
  }

  /** Lowers the op if it is a pure built-in. */
  public boolean lower(OpSite site) {
    BuiltinArguments call = new BuiltinArguments(site, library, services, tables);
    switch (site.op().name()) {
      case "sincos" -> sincos(call);
      case "getmatrix" -> Matrices.getMatrix(call);
      default -> {
        List<Value> result = result(call);
        if (result == null) {
          return false;
        }
        site.write(0, result);
      }
    }
    return true;
  }

  /** A triple or matrix that a shader gave in the space that operand 1 names. */
  public List<Value> fromSpace(OpSite site, List<Value> cells) {
    BuiltinArguments call = new BuiltinArguments(site, library, services, tables);
    return site.op().name().equals("color")
        ? colors.fromSpace(call, cells)
        : Matrices.fromSpace(call, cells);
  }

  private @Nullable List<Value> result(BuiltinArguments call) {
    OpSite site = call.site();
    String name = call.name();
    return switch (name) {
      case "add", "sub", "mul", "div", "neg" -> Arithmetic.operator(call);
      case "mod", "fmod" -> Arithmetic.remainder(call);
      case "min", "max", "clamp", "abs", "fabs" -> Arithmetic.ordering(call);
      case "pow" -> Arithmetic.power(call);
      case "mix" -> Blends.mix(call);
      case "select" -> Blends.select(call);
      case "sin",
          "cos",
          "tan",
          "asin",
          "acos",
          "atan",
          "atan2",
          "sinh",
          "cosh",
          "tanh",
          "exp",
          "exp2",
          "expm1",
          "log",
          "log2",
          "log10",
          "logb",
          "sqrt",
          "inversesqrt",
          "cbrt",
          "erf",
          "erfc",
          "floor",
          "ceil",
          "round",
          "trunc",
          "sign",
          "step",
          "smoothstep",
          "degrees",
          "radians",
          "isnan",
          "isinf",
          "isfinite",
          "filterwidth" ->
          call.byComponent(PREFIX + name, site.argCount() - 1);
      case "dot" ->
          call.isAll(1, 0) || call.isAll(2, 0)
              ? List.of(ScalarOps.ZERO)
              : call.run("osl_dot", call.triple(1), call.triple(2));
      case "cross", "distance" -> call.run(PREFIX + name, call.triple(1), call.triple(2));
      case "length", "area" -> call.run(PREFIX + name, call.triple(1));
      case "normalize" ->
          call.run(site.isConstant(1) ? "constant_normalize" : "osl_normalize", call.triple(1));
      case "calculatenormal" ->
          call.run("osl_calculatenormal", call.triple(1), site.global(GlobalRoots.FLIP_HANDEDNESS));
      case "Dx" -> derivative(call, Primitive.DX);
      case "Dy" -> derivative(call, Primitive.DY);
      case "Dz" ->
          site.symbol(1).kind() == SymbolKind.GLOBAL && site.symbol(1).name().equals("P")
              ? site.global(GlobalRoots.DPDZ)
              : Collections.nCopies(call.width(), ScalarOps.ZERO);
      case "backfacing" -> site.global(GlobalRoots.BACKFACING);
      case "surfacearea" -> site.global(GlobalRoots.SURFACE_AREA);
      case "isconstant" -> List.of(Constant.of(site.isConstant(1) ? 1 : 0));
      case "determinant", "transpose" -> call.run(PREFIX + name, call.matrix(1));
      case "matrix" -> Matrices.betweenSpaces(call);
      case "transform", "transformv", "transformn" -> Matrices.transform(call);
      case "transformc" -> colors.transform(call);
      case "luminance" -> colors.luminance(call);
      case "blackbody" -> colors.blackbody(call);
      case "wavelength_color" -> colors.wavelength(call);
      case "noise", "snoise", "cellnoise", "hashnoise" -> new Noises(call, false).result();
      case "pnoise", "psnoise" -> new Noises(call, true).result();
      case "hash" -> site.type(1).isString() ? null : Noises.hash(call);
      // Compilers accept a lone triple for the knots, with a warning.
      case "spline" ->
          site.type(site.argCount() - 1).isTriple()
              ? Collections.nCopies(call.width(), ScalarOps.ZERO)
              : new Spline(call).evaluate();
      case "splineinverse" -> new Spline(call).invert();
      default -> null;
    };
  }

  private static List<Value> derivative(BuiltinArguments call, Primitive marker) {
    List<Value> result = new ArrayList<>(call.width());
    for (Value component : call.widened(1)) {
      result.add(call.builder().op(marker, component));
    }
    return result;
  }

  private static void sincos(BuiltinArguments call) {
    List<Value> both = new ArrayList<>();
    for (Value angle : ScalarOps.floats(call.site(), 0, call.site().type(1).componentCount())) {
      both.addAll(call.run("osl_sincos", List.of(angle)));
    }
    call.site().write(1, ScalarOps.column(both, 0, 2));
    call.site().write(2, ScalarOps.column(both, 1, 2));
  }
}
