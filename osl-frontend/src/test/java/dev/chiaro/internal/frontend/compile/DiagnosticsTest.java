package dev.chiaro.internal.frontend.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.frontend.diag.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest {
  @Test
  void showsThePlaceASuggestionAndTheMacro() {
    String source =
        """
        #define EDGE(x) smoothstp(0, 1, x)
        shader s() {
        \tstring e = "é"; float f = EDGE(u);
        }
        """;
    assertEquals(
        """
        test.osl:3:28: error: no function 'smoothstp'
            3 |     string e = "é"; float f = EDGE(u);
              |                               ^^^^ did you mean 'smoothstep'?
          note: in the expansion of macro 'EDGE' (test.osl:1:17)
            1 | #define EDGE(x) smoothstp(0, 1, x)
              |                 ^^^^^^^^^
        """,
        Sources.failure(source).render());
  }

  @Test
  void listsCandidates() {
    String text = Sources.failure("void f(int a) {}\nshader s() { f(1.5); }").render();
    assertTrue(text.contains("no overload matches the call 'f(float)'"), text);
    assertTrue(text.contains("note: candidate: void f(int) (test.osl:1:6)"), text);
  }

  @Test
  void reportsEachMistakeOnce() {
    String source =
        """
        float broken() { float a = 1 +; a = ); for (a = 0; a <; a++) { a++; } return a; }
        shader s() {
            colour c = 1;
            c = c * noise(nothing) + broken();
            string t = 1;
        }
        """;
    assertEquals(
        List.of("1:31", "1:37", "1:55", "3:5", "4:19", "5:12"),
        Sources.failure(source).diagnostics().stream()
            .map(d -> d.span().line() + ":" + d.span().column())
            .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          float f() { return 1; } => defines no shader
          shader a() {} shader b() {} => only one shader
          float g = 1; shader s() {} => must be declared in a shader or a function
          shader s(float a) {} => needs a default
          shader s(output float a[] = {1}) {} => needs a length
          shader s(float a = 1) { a = 2; } => cannot write to 'a'
          void f(output float x) { x = 1; } shader s() { f(2.0); } => cannot write to a constant
          void f(output float x) { x = 1; } shader s() { int i; f(i); } => writes 'float' to it
          int f(int n) { return f(n - 1); } shader s() {} => no recursion
          void a(); void b() { a(); } void a() { b(); } shader s() { a(); } => no recursion
          int f(); shader s() { f(); } => never defined
          int f() {} shader s() { f(); } => has no 'return'
          int f() { return 1.5; } shader s() {} => returns 'int', not 'float'
          shader s() { return 1; } => cannot return a value
          shader s() { while (1) { void f() { break; } } } => not inside a loop
          shader s() { float u; } => already declared
          shader s() { float a[2] = {1, 2, 3}; } => holds 2 values, but is given 3
          shader s() { float a[2]; a[0.5] = 1; } => an index must be 'int'
          shader s() { matrix m; m[0] = 1; } => takes two indices
          shader s() { Ci = Ci * Ci; } => '*' does not apply
          shader s() { color c = color(1, 2); } => cannot make 'color' from (int, int)
          shader s() { printf("%d", u); } => use '%g'
          shader s() { printf("100%"); } => write '%%'
          shader s() { int i = 3000000000; } => does not fit
          shader s() { float static; } => reserved word
          shader s() { string t = "open; } => no closing quote
          shader s() { /* open => comment never ends
          shader s() { if (u) { => expected '}'
          shader s(float a = 1 [[ float max = u ]]) {} => must be a literal
          struct A { int a[2000]; }; shader s() { A many[2000]; } => 1048576 elements in all
          struct A { int a; }; shader s() { A x; if (x) ; } => a condition cannot be 'A'
          @#include "absent.h" => cannot find the include file "absent.h"
          @#if 1@shader s() {} => #if has no #endif
          @#define F(a, b) a@shader s() { F(1); } => takes 2 arguments, not 1
          @#error stop here@shader s() {} => #error stop here
          """)
  void refuses(String source, String message) {
    List<Problem> found = Sources.failure(source.replace('@', '\n')).diagnostics();
    assertEquals(1, found.size(), found.toString());
    assertTrue(found.getFirst().message().contains(message), found.getFirst().message());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          shader s() { int i = u; } => drops its fraction
          shader s() { color c = (1, 2, 3); } => commas in parentheses
          shader s() { printf("%g", noise(P)); } => using 'float noise(point)'
          shader s(float length = 1) {} => hides a function
          shader s(string f = "") { printf(f); } => not a literal
          void f(float x) { x = 1; } shader s() {} => not an output parameter
          float abs(float x) { return abs(x); } shader s() { abs(u); } => defined again
          """)
  void warnsUnlessSilenced(String source, String message) {
    List<Problem> found =
        ShaderCompiler.compile(Sources.file(source), CompileOptions.DEFAULT).warnings();
    assertEquals(1, found.size(), found.toString());
    assertTrue(found.getFirst().message().contains(message), found.getFirst().message());
    CompileOptions strict = new CompileOptions(List.of(), List.of(), true);
    assertEquals(
        List.of(),
        ShaderCompiler.compile(Sources.file("#pragma osl nowarn\n" + source), strict).warnings());
  }
}
