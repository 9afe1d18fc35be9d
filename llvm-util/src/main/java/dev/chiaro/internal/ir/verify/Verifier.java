package dev.chiaro.internal.ir.verify;

import static dev.chiaro.internal.ir.verify.Violation.require;
import static dev.chiaro.internal.ir.verify.Violation.requireType;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.text.IrPrinter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checks a module against the rules of {@code docs/ir.md}. This class has the module-wide ones. */
public final class Verifier {
  private final IrModule module;
  private final Map<String, Root> roots = new HashMap<>();
  private final Map<String, Extern> externs = new HashMap<>();

  private Verifier(IrModule module) {
    this.module = module;
  }

  /** Throws a {@link VerificationException} for the first broken rule. */
  public static void verify(IrModule module) {
    Verifier verifier = new Verifier(module);
    int entries = 0;
    for (Function function : module.functions()) {
      if (function.kind() == Function.Kind.ENTRY && ++entries > 1) {
        throw new VerificationException("a second entry function", function, "@" + function.name());
      }
      new FunctionVerifier(verifier, function).verify();
    }
    verifier.rejectRecursion();
  }

  /** Checks one function of a module, and not the rules that span functions. */
  public static void verify(IrModule module, Function function) {
    new FunctionVerifier(new Verifier(module), function).verify();
  }

  IrModule module() {
    return module;
  }

  @SuppressWarnings("ReferenceEquality") // Skips comparing a large table with itself.
  void root(Root root) {
    Root known = roots.putIfAbsent(root.name(), root);
    if (known != null) {
      require(
          known == root
              || (known.type().equals(root.type())
                  && known.layout().equals(root.layout())
                  && known.contents().equals(root.contents())),
          "two different roots are named '@" + root.name() + "'");
      return;
    }
    try {
      layout(root.layout());
      requireType(
          "its address", root.type(), module.pointers().pointerTo(root.layout(), root.space()));
      int wanted = root.space() == Space.CONSTANT ? root.layout().cells() : 0;
      require(
          root.contents().size() == wanted,
          "it has " + root.contents().size() + " constants, not " + wanted);
      for (int cell = 0; cell < wanted; cell++) {
        requireType(
            "constant " + (cell + 1), root.contents().get(cell).type(), root.layout().cell(cell));
      }
    } catch (Violation violation) {
      throw new VerificationException(
          "root '@" + root.name() + "': " + violation.getMessage(), root, "@" + root.name());
    }
  }

  void extern(Extern extern) {
    Extern known = externs.putIfAbsent(extern.name(), extern);
    require(
        known == null || known.equals(extern),
        "two different externals are named '@" + extern.name() + "'");
  }

  static void layout(Type layout) {
    switch (layout) {
      case Type.Array array -> layout(array.element());
      case Type.Struct struct -> struct.fields().forEach(Verifier::layout);
      case Type.Pointer _, Type.Mask _ -> throw new Violation("memory cannot hold " + layout);
      case Type.Scalar _, Type.Wide _ -> {}
    }
  }

  /** Without recursion, each function comes after all that it calls. */
  private void rejectRecursion() {
    Set<String> before = new HashSet<>();
    for (Function function : module.calleesFirst()) {
      for (Instruction.Call call : function.all(Instruction.Call.class)) {
        if (!before.contains(call.callee())) {
          throw new VerificationException(
              "the call of '@" + call.callee() + "' is recursive",
              call,
              IrPrinter.describe(function, call));
        }
      }
      before.add(function.name());
    }
  }
}
