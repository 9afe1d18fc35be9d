package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import dev.chiaro.internal.lowering.service.TextOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lowers the pure built-ins, for the layers of one module. */
public final class Builtins {
  private static final String PREFIX = "osl_";

  private final Library library;

  private final Tables tables;
  private final Colors colors = new Colors();

  public Builtins(Library library, Tables tables) {
    this.library = library;

    this.tables = tables;
  }

  public void lowerByComponent(Site site) {
    site.write(0, arguments(site).byComponent(PREFIX + site.op().name(), site.argCount() - 1));
  }

  public void lower(Site site, ShadeOp.Builtin op) {
    site.write(op == ShadeOp.Builtin.SINCOS ? 1 : 0, result(arguments(site), op));
  }

  /** A triple or matrix that a shader gave in the space that operand 1 names. */
  public List<IrValue> fromSpace(Site site, ShadeOp.Constructor op, List<IrValue> cells) {
    BuiltinArguments call = arguments(site);
    return switch (op) {
      case COLOR -> colors.fromSpace(call, cells);
      case POINT -> Matrices.tripleFromSpace(call, "osl_transform", cells);
      case VECTOR -> Matrices.tripleFromSpace(call, "osl_transformv", cells);
      case NORMAL -> Matrices.tripleFromSpace(call, "osl_transformn", cells);
      case MATRIX -> Matrices.matrixFromSpace(call, cells);
    };
  }

  /** {@code matrix(from, to)}. */
  public List<IrValue> betweenSpaces(Site site) {
    return Matrices.betweenSpaces(arguments(site)).values();
  }

  private BuiltinArguments arguments(Site site) {
    return new BuiltinArguments(site, library, tables);
  }

  /** Returns the op's first result, and writes any other itself. */
  private List<IrValue> result(BuiltinArguments call, ShadeOp.Builtin op) {
    Site site = call.site();
    String name = call.name();
    return switch (op) {
      case ADD, SUB, MUL, DIV, NEG -> Arithmetic.operator(call);
      case MOD, FMOD -> Arithmetic.remainder(call);
      case MIN, MAX, CLAMP, ABS, FABS -> Arithmetic.ordering(call);
      case POW -> Arithmetic.power(call);
      case MIX -> Blends.mix(call);
      case SELECT -> Blends.select(call);
      case SINCOS -> sincos(call);
      case DOT ->
          call.isAll(1, 0) || call.isAll(2, 0)
              ? List.of(ScalarOps.ZERO)
              : call.run("osl_dot", call.triple(1), call.triple(2));
      case CROSS, DISTANCE -> call.run(PREFIX + name, call.triple(1), call.triple(2));
      case LENGTH, AREA -> call.run(PREFIX + name, call.triple(1));
      case NORMALIZE ->
          call.run(site.isConstant(1) ? "constant_normalize" : "osl_normalize", call.triple(1));
      case CALCULATENORMAL ->
          call.run("osl_calculatenormal", call.triple(1), site.global(GlobalRoots.FLIP_HANDEDNESS));
      case DX -> call.each(Primitive.DX, 1);
      case DY -> call.each(Primitive.DY, 1);
      case DZ ->
          site.symbol(1).kind() == SymbolKind.GLOBAL && site.symbol(1).name().equals("P")
              ? site.global(GlobalRoots.DPDZ)
              : Collections.nCopies(call.width(), ScalarOps.ZERO);
      case BACKFACING -> site.global(GlobalRoots.BACKFACING);
      case SURFACEAREA -> site.global(GlobalRoots.SURFACE_AREA);

      case DETERMINANT, TRANSPOSE -> call.run(PREFIX + name, call.matrix(1));
      case GETMATRIX -> Matrices.getMatrix(call);
      case TRANSFORM, TRANSFORMV, TRANSFORMN -> Matrices.transform(call);
      case TRANSFORMC -> colors.transform(call);
      case LUMINANCE -> colors.luminance(call);
      case BLACKBODY -> colors.blackbody(call);
      case WAVELENGTH_COLOR -> colors.wavelength(call);
      case NOISE, SNOISE, CELLNOISE, HASHNOISE -> new Noises(call, false).result();
      case PNOISE, PSNOISE -> new Noises(call, true).result();
      case HASH -> site.type(1).isString() ? TextOps.hash(site) : Noises.hash(call);
      // Compilers accept a lone triple for the knots, with a warning.
      case SPLINE ->
          site.type(site.argCount() - 1).isTriple()
              ? Collections.nCopies(call.width(), ScalarOps.ZERO)
              : new Spline(call).evaluate();
      case SPLINEINVERSE -> new Spline(call).invert();
    };
  }

  /** Returns the sines, and writes the cosines. */
  private static List<IrValue> sincos(BuiltinArguments call) {
    List<IrValue> both = new ArrayList<>();
    for (IrValue angle : call.site().floats(0, call.site().type(1).componentCount())) {
      both.addAll(call.run("osl_sincos", List.of(angle)));
    }
    call.site().write(2, ScalarOps.column(both, 1, 2));
    return ScalarOps.column(both, 0, 2);
  }
}
