package dev.chiaro.internal.ir.text;

import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** Parses types, and refuses those past the limits. */
record TypeParser(IrLexer lexer) {
  private static final int DEEPEST = 64;
  private static final int MOST_CELLS = 1 << 24;
  private static final Type.Scalar[] SCALARS = Type.Scalar.values();

  Type type() {
    return type(0);
  }

  Type.Scalar scalar() {
    return lexer.oneOf(SCALARS, "a type");
  }

  private Type type(int depth) {
    int start = lexer.position();
    if (depth > DEEPEST) {
      throw lexer.error(start, "types nest deeper than " + DEEPEST);
    }
    if (lexer.accept('<')) {
      int lanes = count(Type.Wide.MOST_LANES);
      lexer.expect("x");
      Type wide = new Type.Wide(scalar(), lanes);
      lexer.expect('>');
      return wide;
    }
    if (lexer.accept('[')) {
      int length = count(MOST_CELLS);
      lexer.expect("x");
      Type element = type(depth + 1);
      lexer.expect(']');
      requireSize(start, (long) length * element.cells());
      return new Type.Array(element, length);
    }
    if (lexer.accept('{')) {
      List<Type> fields = new ArrayList<>();
      long cells = 0;
      do {
        fields.add(type(depth + 1));
        cells += fields.getLast().cells();
      } while (lexer.accept(','));
      lexer.expect('}');
      requireSize(start, cells);
      return new Type.Struct(List.copyOf(fields));
    }
    if (lexer.accept("mask")) {
      lexer.expect('<');
      Type mask = new Type.Mask(count(Type.Wide.MOST_LANES));
      lexer.expect('>');
      return mask;
    }
    if (lexer.accept("ptr")) {
      lexer.expect('(');
      Space space = lexer.oneOf(Space.values(), "an address space");
      Type pointer = new Type.Pointer(space, lexer.accept(',') ? type(depth + 1) : null);
      lexer.expect(')');
      return pointer;
    }
    return scalar();
  }

  private void requireSize(int start, long cells) {
    if (cells > MOST_CELLS) {
      throw lexer.error(start, "the type has more than " + MOST_CELLS + " cells");
    }
  }

  private int count(int most) {
    int start = lexer.position();
    try {
      int count = Integer.parseInt(lexer.word("a count"));
      if (count >= 1 && count <= most) {
        return count;
      }
    } catch (NumberFormatException _) {
      // Reported below, like a number out of range.
    }
    throw lexer.error(start, "expected a count from 1 to " + most);
  }
}
