package dev.chiaro.internal.ir.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.text.IrParser;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule rejects, in both pointer modes, and names the place. */
class VerifierTest {
  /** Line 12 is the first of a body. {@code PTR(space, T)} stands for the mode's pointer type. */
  private static final String PRELUDE =
      """
      chiaro-ir 1 pointers MODE
      @f = local float
      @w = local <8 x float>
      @s = local str
      @in = input float
      @table = constant [2 x float] (1.0, 2.0)
      @lanes = group [2 x <8 x float>]
      @pair = local {float, i32}
      declare pure @length(str) -> (i32)
      define @fill(%p: PTR(local, {float, i32}) sret({float, i32})) { return }
      define @test(%x: float, %i: i32, %wx: <8 x float>, %wi: <8 x i32>, %wb: <8 x i1>, %m: mask<8>) {
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %0: i32 = load i32, @f | the memory is float, not i32
          store i32, @f, 1 | the memory is float, not i32
          %0: PTR(constant, i32) = gep [2 x i32], @table, 0 | the memory is [2 x float], not [2 x i32]
          %0: <8 x i32> = gather i32, @table, %wi, %m | the memory is float, not i32
          scatter <8 x i32>, @lanes, %wi, %wi, %m | the memory is <8 x float>, not <8 x i32>
          %0: <8 x float> = gather float, @f, %wi, %m | the memory is float, not an array
          %0: i32 = load float, @f | the result is i32, not float
          %0: {float, i32} = load {float, i32}, @pair | an aggregate is accessed member by member
          %0: PTR(local, float) = gep {float, i32}, @pair, %i | a struct's index must be a constant in range
          %0: float = load float, %x | the address is float, not a pointer
          call @fill(@f) | argument 1 is
          %0: float = load float, @w | uniform is not wide
          store <8 x float>, @w, %x | uniform is not wide
          %0: <8 x float> = fadd %wx, %x | uniform is not wide
          %0: float = splat %x | uniform is not wide
          store float, @f, %x, %m | uniform is not wide
          scatter <8 x float>, @lanes, %i, %wx, %m | uniform is not wide
          if ^0 %wb { exit ^0 } else { exit ^0 } | uniform is not wide
          %0: i32 = invoke @length("a"), %m | uniform is not wide
          store <8 x float>, @w, %wx, %wb | a wide bool is not a mask
          %0: <8 x float> = select %m, %wx, %wx | a wide bool is not a mask
          %0: i1 = any %wb | a wide bool is not a mask
          %0: mask<8> = tomask %m | a wide bool is not a mask
          where ^0 %wb { exit ^0 } | a wide bool is not a mask
          %0: i32 = load i32, @s | a string is not an integer
          %0: i1 = eq "a", %i | a string is not an integer
          %0: i32 = invoke @length(%i) | a string is not an integer
          %0: PTR(local, float) = gep [2 x float], @table, 0 | wrong address space
          store float, @in, %x | wrong address space: input memory is read-only
          %0: float = fadd %x | 'fadd' takes 2 operands
          %0: float = select true, @f, @f | 'select' cannot take a pointer
          %0: PTR(local, float) = block ^0 { exit ^0 (@f) } | pointers and aggregates are never merged
          %0: float = block ^0 { exit ^0 } | the number of values is 0, not 1
          block ^0 { repeat ^0 } | 'repeat' needs the label of an enclosing loop
          block ^0 { exit ^0 } block ^1 { exit ^0 } | 'exit' needs the label of an enclosing construct
          block ^0 { %0: float = fneg %x exit ^0 } store float, @f, %0 | used outside its scope
          loop ^0 (%0: i32 = 1.0) { exit ^0 } | initial value 1 is float, not i32
          block ^0 { unreachable } | 'unreachable' must follow a construct
          call @missing() | unknown function '@missing'
          call @test(%x, %i, %wx, %wi, %wb, %m) | is recursive
          """)
  void rejectsAnInstruction(String line, String reason) {
    for (PointerMode mode : PointerMode.values()) {
      String message = failure(mode, PRELUDE + line + "\nreturn }");
      assertTrue(message.startsWith("test.ir:12:"), message);
      assertTrue(message.contains(reason), message);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          define @f(%p: PTR(local, float)) { return } | needs byval or sret
          define @f(%p: PTR(group, float) byval(float)) { return } | wrong address space
          define once @f(%x: float) { return } | an entry or once function has no results
          define entry @f() { return } define entry @g() { return } | a second entry function
          define entry @f() { return } define @g() { call @f() return } | only the host calls the entry
          @t = constant [2 x i32] (1) define @f() { %0: PTR(constant, i32) = gep [2 x i32], @t, 0 return } | it has 1 constants, not 2
          @m = local mask<8> define @f(%m: mask<8>) { store mask<8>, @m, %m return } | memory cannot hold mask<8>
          """)
  void rejectsADeclaration(String text, String reason) {
    for (PointerMode mode : PointerMode.values()) {
      String message = failure(mode, "chiaro-ir 1 pointers MODE\n" + text);
      assertTrue(message.startsWith("test.ir:2:") && message.contains(reason), message);
    }
  }

  @Test
  void rejectsAPointerTypeOfTheOtherMode() {
    String body =
        "\n@a = local [2 x float] define @f() { %0: TYPE = gep [2 x float], @a, 0 return }";
    assertTrue(
        failure(
                PointerMode.OPAQUE,
                "chiaro-ir 1 pointers MODE" + body.replace("TYPE", "ptr(local, float)"))
            .endsWith("the result is ptr(local, float), not ptr(local)"));
    assertTrue(
        failure(
                PointerMode.TYPED,
                "chiaro-ir 1 pointers MODE" + body.replace("TYPE", "ptr(local, i32)"))
            .endsWith("the result is ptr(local, i32), not ptr(local, float)"));
  }

  @Test
  void namesTheLineOfAnInstructionThatWasBuilt() {
    IrModule module = new IrModule(PointerMode.OPAQUE);
    LlvmUtil builder = new LlvmUtil(module);
    builder.opLoad(Type.Scalar.INT, module.root("x", Space.INPUT, Type.Scalar.FLOAT));
    module.put(builder.finish("main", Function.Kind.ENTRY, List.of()));
    assertEquals(
        "the memory is float, not i32 (line 2 of @main: %0: i32 = load i32, @x)",
        assertThrows(VerificationException.class, () -> Verifier.verify(module)).getMessage());
  }

  @Test
  void rejectsTwoRootsOrExternalsOfOneName() {
    IrModule module = new IrModule(PointerMode.OPAQUE);
    LlvmUtil roots = new LlvmUtil(module);
    LlvmUtil externs = new LlvmUtil(module);
    for (Type.Scalar type : List.of(Type.Scalar.INT, Type.Scalar.FLOAT)) {
      roots.opLoad(type, module.root("x", Space.INPUT, type));
      externs.opInvoke(new Extern("x", Extern.Effect.POINT, List.of(), List.of(type)), List.of());
    }
    module.put(roots.finish("main", Function.Kind.ENTRY, List.of()));
    assertEquals(
        "two different roots are named '@x'",
        assertThrows(VerificationException.class, () -> Verifier.verify(module)).reason());
    module.put(externs.finish("main", Function.Kind.ENTRY, List.of()));
    assertEquals(
        "two different externals are named '@x'",
        assertThrows(VerificationException.class, () -> Verifier.verify(module)).reason());
  }

  private static String failure(PointerMode mode, String template) {
    String text =
        template
            .replace("MODE", mode.toString())
            .replaceAll(
                "PTR\\((\\w+), ([^)]*)\\)", mode == PointerMode.TYPED ? "ptr($1, $2)" : "ptr($1)");
    return assertThrows(IrException.class, () -> IrParser.parse("test.ir", text)).getMessage();
  }
}
