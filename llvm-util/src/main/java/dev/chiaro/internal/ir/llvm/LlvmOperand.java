package dev.chiaro.internal.ir.llvm;

import java.util.List;
import java.util.stream.Collectors;

/** An LLVM value. {@code toString} gives it with its type, as most instructions take it. */
record LlvmOperand(String type, String name) {
  static LlvmOperand of(int value) {
    return new LlvmOperand("i32", Integer.toString(value));
  }

  static LlvmOperand zero(String type) {
    return new LlvmOperand(type, "zeroinitializer");
  }

  static String list(List<LlvmOperand> operands) {
    return operands.stream().map(LlvmOperand::toString).collect(Collectors.joining(", "));
  }

  @Override
  public String toString() {
    return type + " " + name;
  }
}
