package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.CodeLowering;
import dev.chiaro.internal.lowering.code.FixedStorage;
import dev.chiaro.internal.lowering.color.ColorConfig.Step;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;

/** Lowers the steps of an OpenColorIO conversion, so that they run on every back end. */
final class ConfiguredColors {
  private ConfiguredColors() {}

  static List<IrValue> convert(BuiltinArguments call, List<Step> steps, List<IrValue> color) {
    List<IrValue> result = color;
    for (Step step : steps) {
      result =
          switch (step) {
            case Step.Code code -> call.builder().opInline(function(call, code.shader()), result);
            case Step.Curves curves -> curves(call, curves, result);
            case Step.Cube cube -> cube(call, cube, result);
          };
    }
    return result;
  }

  private static List<IrValue> curves(
      BuiltinArguments call, Step.Curves curves, List<IrValue> color) {
    List<IrValue> colors = constants(curves.colors());
    List<IrValue> result = new ArrayList<>();
    for (int channel = 0; channel < 3; channel++) {
      List<IrValue> place = call.run("curve_place", List.of(color.get(channel)));
      List<IrValue> table = ScalarOps.column(colors, channel, 3);
      List<IrValue> ends = call.tables().window(call.builder(), place.getFirst(), table, 2);
      result.add(call.apply("curve_between", ends.getFirst(), ends.getLast(), place.getLast()));
    }
    return result;
  }

  private static List<IrValue> cube(BuiltinArguments call, Step.Cube cube, List<IrValue> color) {
    LlvmUtil builder = call.builder();
    int side = cube.side();
    List<IrValue> colors = constants(cube.colors());
    List<IrValue> place = call.run("cube_place", color, List.of(Constant.of(side)));
    List<IrValue> arguments = new ArrayList<>(place.subList(1, 4));
    // The two corners that differ only in red lie side by side.
    for (int rows : List.of(0, 1, side, side + 1)) {
      IrValue start = builder.op(Primitive.ADD, place.getFirst(), Constant.of(3 * side * rows));
      arguments.addAll(call.tables().window(builder, start, colors, 6));
    }
    return call.run(cube.isTetrahedral() ? "cube_tetrahedral" : "cube_trilinear", arguments);
  }

  private static List<IrValue> constants(List<Float> numbers) {
    return numbers.stream().<IrValue>map(number -> Constant.of((float) number)).toList();
  }

  /** The shader as a function of three floats. Its alpha is 1. */
  private static Function function(BuiltinArguments call, Master shader) {
    LlvmUtil builder = new LlvmUtil(call.builder().module());
    CodeFrame frame = CodeFrame.alone(builder, call.tables(), shader);
    List<IrValue> color = BuiltinArguments.floatTypes(3).stream().map(builder::parameter).toList();
    frame.bind(shader.indexOf("inColor.rgb"), new FixedStorage(frame, OslType.COLOR, color));
    frame.bind(
        shader.indexOf("inColor.a"),
        new FixedStorage(frame, OslType.FLOAT, List.of(ScalarOps.ONE)));
    frame.clearLocals();
    new CodeLowering(frame, new PureDialect(new Builtins(call.library(), call.tables())))
        .lowerMain(_ -> {});
    builder.opReturn(frame.storage(shader.indexOf("outColor.rgb")).getAll());
    return builder.finish("color_transform", Function.Kind.PLAIN, BuiltinArguments.floatTypes(3));
  }
}
