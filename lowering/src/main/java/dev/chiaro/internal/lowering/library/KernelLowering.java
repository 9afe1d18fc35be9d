package dev.chiaro.internal.lowering.library;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.ir.exec.BlockService.Access;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Lowers a kernel: a function in the library's dialect that takes only ints, and does its work on
 * blocks of memory. Its local arrays start undefined.
 */
public final class KernelLowering {
  /** The uniform root of each of a kernel's parameters is this and its position. */
  public static final String ARGUMENT = "argument.";

  /** Gives one of the numbers that a kernel is loaded with, and is folded then. */
  private static final Extern CONSTANT =
      new Extern("kernel.constant", Extern.Effect.PURE, List.of(Scalar.INT), List.of(Scalar.INT));

  private static final Extern VOTE =
      new Extern("lanes.any", Extern.Effect.STABLE, List.of(Scalar.INT), List.of(Scalar.INT));

  private KernelLowering() {}

  /** A module whose entry is one of the functions. */
  public static IrModule lower(Master kernel, List<Master> functions) {
    LibraryLowering library = new LibraryLowering(functions, false);
    Function body = library.function(kernel);
    IrModule module = library.module();
    LlvmUtil entry = new LlvmUtil(module);
    List<IrValue> arguments = new ArrayList<>();
    for (int i = 0; i < body.parameters().size(); i++) {
      arguments.add(
          entry.opLoad(TypedPointer.to(module.root(ARGUMENT + i, Space.UNIFORM, Scalar.INT))));
    }
    var _ = entry.opInline(body, arguments);
    module.put(entry.finish("main", Function.Kind.ENTRY, List.of()));
    module.removeUnreached();
    return module;
  }

  static void lowerIntrinsic(Site site) {
    switch (site.op().name()) {
      case "shared_words" -> read(site, Access.SHARED);
      case "own_words" -> read(site, Access.OWN);
      case "get_column" -> read(site, Access.COLUMN);
      case "put_word" -> write(site, Access.PUT);
      case "put_column" -> write(site, Access.PUT_COLUMN);
      case "any_lane" -> site.write(0, site.builder().opInvoke(VOTE, List.of(site.scalar(1))));
      default -> site.write(0, site.builder().opInvoke(CONSTANT, List.of(site.scalar(1))));
    }
  }

  /** The operands are the index and then the outputs, which take the words in order. */
  private static void read(Site site, Access access) {
    List<Scalar> types = new ArrayList<>();
    for (int arg = 1; arg < site.argCount(); arg++) {
      types.addAll(
          Collections.nCopies(site.type(arg).componentCount(), ScalarOps.typeOf(site.type(arg))));
    }
    List<IrValue> words = site.builder().opInvoke(access.of(types), List.of(site.scalar(0)));
    for (int arg = 1, next = 0; arg < site.argCount(); arg++) {
      int count = site.type(arg).componentCount();
      site.write(arg, words.subList(next, next + count));
      next += count;
    }
  }

  private static void write(Site site, Access access) {
    Extern extern = access.of(List.of(ScalarOps.typeOf(site.type(1))));
    var _ = site.builder().opInvoke(extern, List.of(site.scalar(0), site.scalar(1)));
  }
}
