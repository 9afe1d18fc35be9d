package dev.chiaro.internal.frontend.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Master;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreprocessorTest {
  /** Returns the expansion of lines parted by {@code @}, without any white space. */
  private static String expanded(String lines, String... macros) {
    CompileOptions options = new CompileOptions(List.of(), List.of(macros), true);
    String source = "START\n" + lines.replace("@", "\n");
    String text = ShaderCompiler.preprocess(Sources.file(source), options).result().toString();
    return text.substring(text.indexOf("START") + 5).replaceAll("(?m)^# \\d+ .*$|\\s", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          @#define A B@#define B A@A B => AB
          @#define f(x) x+f(x)@f(f(1)) => 1+f(1)+f(1+f(1))
          @#define f(a) a*g@#define g(a) f(a)@f(2)(9) => 2*9*g
          @#define f(x) [x]@f + f@(1) f((a,b)) => f+[1][(a,b)]
          @#define N (x)@#define E() 1@N E() => (x)1
          @#define C(a,b) a##b@#define X 1@C(X,2) C(,X) C(X,) C(,) C(<,<=) => X211<<=
          @#define C(a,b,c) - a##b##c@C(,,z) C(x,,z) => -z-xz
          @#define S(x) #x@#define T(x) S(x)@#define X 1@S(X) T(X) S("a") => "X""1""\\"a\\""
          @#define P(f,...) p(f,##__VA_ARGS__)@P(1) P(1,2,3) => p(1)p(1,2,3)
          @#define P(a,rest...) rest a@P(1,2,3) => 2,31
          @#define P(...) p(0 __VA_OPT__(,) __VA_ARGS__)@P() P(1) => p(0)p(0,1)
          @#define L __LINE__@@L __FILE__ __COUNTER__ __COUNTER__ => 5"test.osl"01
          @#line 70 "other.h"@__LINE__ __FILE__ => 70"other.h"
          @#define LO\\@NG 1 + \\ @2@LONG // no \\@thing => 1+2
          @#if 0@don't "@#bad@#if 1@a@#endif@#elif 010 == 8@b@#else@c@#endif => b
          @#define D defined(D) && !defined Q@#if D@yes@#endif => yes
          @#if 0 && 1/0 || (1 ? -1 < 0x1L : 1/0)@yes@#endif => yes
          @#if 0b101 == 5 && defined __DATE__ && defined __TIME__@yes@#endif => yes
          @#if __has_include("color4.h") && !__has_include(<no.h>)@yes@#endif => yes
          @#define X 1@#undef X@#ifndef X@X@#endif => X
          OSL_VERSION_MAJOR/**/OSL_VERSION_MINOR OSL_VERSION => 11511506
          """)
  void expandsAsC(String source, String expected) {
    assertEquals(expected, expanded(source));
  }

  @Test
  void takesMacrosFromOptionsInOrder() {
    assertEquals("1x=2C[3]", expanded("A B C F(3)", "-DA", "-DB=x=2", "-DC", "-UC", "-DF(x)=[x]"));
  }

  @Test
  void printedTextCompilesToTheSameOps() {
    String source = "#define M(x) -x\nshader s(output float o = 0) { o = -M(u)-M(-v); }";
    String text =
        ShaderCompiler.preprocess(Sources.file(source), CompileOptions.DEFAULT).result().toString();
    assertEquals(Sources.listing(Sources.compile(source)), Sources.listing(Sources.compile(text)));
  }

  @Test
  void savedFormDoesNotMatter() {
    String clean = Sources.resource("/everything.osl");
    String saved = "\ufeff" + clean.replace("\n", "\r\n").stripTrailing();
    assertEquals(Sources.compile(clean), Sources.compile(saved));
  }

  @Test
  void findsHeadersBesideTheirIncluderAndOnce(@TempDir Path folder) throws IOException {
    Path library = Files.createDirectories(folder.resolve("my libs/deep"));
    Files.writeString(
        library.resolve("outer.h"), "#include \"inner.h\"\n#include \"../deep/inner.h\"");
    Files.writeString(
        library.resolve("inner.h"), "#pragma once\nstruct S { int n; };\n#define X 7");
    Files.writeString(folder.resolve("inner.h"), "#error the wrong one");
    Path main = folder.resolve("main.osl");
    Files.writeString(main, "#pragma once\n#include <deep/outer.h>\nshader s(int x = X) {}");
    CompileOptions options = new CompileOptions(List.of(library.getParent()), List.of(), true);
    Compilation<Master> compiled = ShaderCompiler.compile(main, options);
    assertEquals(7, compiled.result().symbol(0).values().intAt(0));
    assertEquals(
        List.of(library.resolve("outer.h"), library.resolve("inner.h")), compiled.headers());
  }

  @Test
  void namesACircleOfIncludes(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.h"), "#include \"b.h\"");
    Files.writeString(folder.resolve("b.h"), "#include \"a.h\"");
    String message =
        assertThrows(
                DiagnosticException.class,
                () -> ShaderCompiler.compile(folder.resolve("a.h"), CompileOptions.DEFAULT))
            .getMessage();
    assertTrue(message.matches("(?s).*circular #include: .*[ab].h -> .*[ab].h -> .*"), message);
  }
}
