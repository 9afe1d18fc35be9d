package dev.chiaro.internal.ir.llvm;

import java.util.List;
import java.util.stream.Collectors;

/** An LLVM value. {@code toString} gives it with its type, as most instructions take it. */
record Operand(String type, String name) {
  static Operand of(int value) {
    return new Operand("i32", Integer.toString(value));
  }

  static Operand zero(String type) {
    return new Operand(type, "zeroinitializer");
  }

  static String list(List<Operand> operands) {
    return operands.stream().map(Operand::toString).collect(Collectors.joining(", "));
  }

  @Override
  public String toString() {
    return type + " " + name;
  }
}
