package dev.chiaro.internal.cli.testshade;

import dev.chiaro.Backend;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.cli.ReferenceSettings;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.write.SampleType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code testshade}, and the environment settings that override them. */
final class CommandLine {
  /**
   * A flag with its operands. A shader's name on its own counts as {@code --shader} with one.
   *
   * @param word the flag as it was typed
   */
  record Use(Flag flag, String word, List<String> operands) {
    String text(int operand) {
      return operands.get(operand);
    }

    int integer(int operand) {
      Cursor cursor = new Cursor(text(operand));
      Integer value = cursor.takeInt();
      if (value == null || !cursor.atEnd()) {
        throw new DiagnosticException(word + " needs a whole number, not '" + text(operand) + "'");
      }
      return value;
    }

    float number(int operand) {
      Cursor cursor = new Cursor(text(operand));
      Float value = cursor.takeFloat();
      if (value == null || !cursor.atEnd()) {
        throw new DiagnosticException(word + " needs a number, not '" + text(operand) + "'");
      }
      return value;
    }
  }

  private final List<Use> uses = new ArrayList<>();

  CommandLine(List<String> words) {
    int at = 0;
    while (at < words.size()) {
      String word = words.get(at++);
      if (!word.startsWith("-")) {
        uses.add(new Use(Flag.SHADER, word, List.of(word)));
        continue;
      }
      Flag flag = Flag.of(word);
      if (flag == null) {
        throw new DiagnosticException(
            "unknown flag '" + word + "'; testshade --help lists the flags");
      }
      int end = at + flag.operandCount();
      if (end > words.size()) {
        throw new DiagnosticException(word + " must be followed by " + flag.operands());
      }
      uses.add(new Use(flag, word, words.subList(at, end)));
      at = end;
    }
  }

  List<Use> uses() {
    return uses;
  }

  List<Use> all(Flag flag) {
    List<Use> found = new ArrayList<>();
    for (Use use : uses) {
      if (use.flag == flag) {
        found.add(use);
      }
    }
    return found;
  }

  boolean has(Flag flag) {
    return !all(flag).isEmpty();
  }

  private @Nullable Use last(Flag flag) {
    return has(flag) ? all(flag).getLast() : null;
  }

  String text(Flag flag, String absent) {
    Use use = last(flag);
    return use == null ? absent : use.text(0);
  }

  int integer(Flag flag, int operand, int absent) {
    Use use = last(flag);
    return use == null ? absent : use.integer(operand);
  }

  float number(Flag flag, int operand, float absent) {
    Use use = last(flag);
    return use == null ? absent : use.number(operand);
  }

  Backend backend() {
    if (has(Flag.BACKEND)) {
      for (Backend backend : Backend.values()) {
        if (backend.name().equalsIgnoreCase(text(Flag.BACKEND, ""))) {
          return backend;
        }
      }
      throw new DiagnosticException(
          "--backend needs wide, scalar, vectors, bytecode, cuda or optix, not '"
              + text(Flag.BACKEND, "")
              + "'");
    }
    return ReferenceSettings.backend(has(Flag.OPTIX), has(Flag.BATCHED));
  }

  Grid grid() {
    return new Grid(
        axis(0, Flag.VARY_U),
        axis(1, Flag.VARY_V),
        has(Flag.VARY_P) ? Grid.Patch.VARYING_TEST : Grid.Patch.TEST);
  }

  private Grid.Axis axis(int operand, Flag vary) {
    return new Grid.Axis(
        integer(Flag.RESOLUTION, operand, 1),
        has(Flag.CENTER),
        number(Flag.SCALE, operand, 1),
        number(Flag.OFFSET, operand, 0),
        has(vary));
  }

  /** The type that {@code -d} asks for, or null for each output's own. */
  @Nullable SampleType sampleType() {
    String name = text(Flag.DATA, "");
    return switch (name) {
      case "" -> null;
      case "uint8" -> SampleType.UINT8;
      case "uint16" -> SampleType.UINT16;
      case "half" -> SampleType.HALF;
      case "float" -> SampleType.FLOAT;
      default ->
          throw new DiagnosticException(
              "-d needs uint8, uint16, half or float, not '" + name + "'");
    };
  }

  /** The system that the flags and the environment describe. */
  ShadingSystem.Builder system() {
    ShadingSystem.Builder setup = GridScene.newSystem().backend(backend()).compileSources(false);
    ReferenceSettings.begin(
        setup, has(Flag.LEVEL_2) ? 2 : has(Flag.LEVEL_1) ? 1 : has(Flag.LEVEL_0) ? 0 : -1);
    for (Use use : uses) {
      switch (use.flag) {
        case PASS_LEVEL -> setup.option("llvm_optimize", use.text(0));
        case DEBUG_NAN -> setup.option("debug_nan", "1");
        case DEBUG_UNINIT -> setup.option("debug_uninit", "1");
        case USERDATA_CONNECTED -> setup.option("userdata_isconnected", "1");
        case COLOR_SPACE -> setup.option("colorspace", use.text(0));
        case ALLOW_WRITES -> setup.allowWrites(Path.of(use.text(0)));
        default -> {}
      }
    }
    for (Use use : all(Flag.TEXTURE_OPTIONS)) {
      setup.option("texture:options", use.text(0));
    }
    for (Use use : all(Flag.OPTIONS)) {
      setup.options(use.text(0));
    }
    return setup;
  }
}
