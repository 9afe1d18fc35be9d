package dev.chiaro.internal.frontend.oso;

import java.util.List;

/**
 * One instruction.
 *
 * <p>Jumps are op indices that cut the ops after this one into regions, and the last is the first
 * op after them all:
 *
 * <ul>
 *   <li>{@code if cond}: then-ops, [0] else-ops, [1].
 *   <li>{@code for}, {@code while}, {@code dowhile cond}: init-ops, [0] condition-ops, [1] body,
 *       [2] step-ops, [3]. {@code dowhile} enters at the body.
 *   <li>{@code functioncall name}: the inlined body, which {@code return} leaves, [0].
 * </ul>
 *
 * @param args indices into the master's symbols; the result, if any, is first
 * @param argrw a letter for each argument: {@code r} read, {@code w} written, {@code W} both,
 *     {@code -} neither
 * @param derivArgs the positions of the arguments whose derivatives the op takes
 * @param file the source file, or empty
 * @param line the source line, or 0
 */
public record Op(
    String name,
    List<Integer> args,
    List<Integer> jumps,
    String argrw,
    List<Integer> derivArgs,
    String file,
    int line) {

  public Op {
    args = List.copyOf(args);
    jumps = List.copyOf(jumps);
    derivArgs = List.copyOf(derivArgs);
  }

  public int argCount() {
    return args.size();
  }

  /** Returns the symbol index of the argument at {@code position}. */
  public int arg(int position) {
    return args.get(position);
  }

  public int jump(int position) {
    return jumps.get(position);
  }

  public boolean reads(int position) {
    return argrw.charAt(position) == 'r' || argrw.charAt(position) == 'W';
  }

  public boolean writes(int position) {
    return argrw.charAt(position) == 'w' || argrw.charAt(position) == 'W';
  }

  public boolean isLoop() {
    return jumps.size() == 4;
  }
}
