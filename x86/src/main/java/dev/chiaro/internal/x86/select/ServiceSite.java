package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Instruction;

/**
 * One call of a service. Its arguments and then its results lie in the workspace from {@code
 * offset} on, in {@code lanes} words each. A constant argument is not stored, and one that is not
 * wide has only its first word. A wide bool is 0 or -1.
 *
 * @param memo where the word lies that says that the results still hold, or 0 if there is none. The
 *     code sets it for a uniform external, and the host for any other.
 */
public record ServiceSite(int number, Instruction.Invoke call, int offset, int lanes, int memo) {
  public int argument(int index) {
    return offset + Integer.BYTES * lanes * index;
  }

  public int result(int index) {
    return argument(call.arguments().size() + index);
  }
}
