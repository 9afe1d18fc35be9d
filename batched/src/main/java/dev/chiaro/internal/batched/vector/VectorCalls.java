package dev.chiaro.internal.batched.vector;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;

/** Writes vector operations into the methods of one class. */
public sealed interface VectorCalls permits ApiCalls, IntrinsicCalls {
  /** The calls that this JVM compiles soonest, for vectors of that many bits. */
  static VectorCalls of(ClassDesc owner, int bits) {
    return IntrinsicCalls.AVAILABLE ? new IntrinsicCalls(owner, bits) : new ApiCalls(bits);
  }

  /** Applies an operation to locals, and leaves its result, if it has one, on the stack. */
  void call(CodeBuilder code, VectorOp op, int... operands);

  /** Adds to the class what the calls so far need. */
  default void finish(ClassBuilder type) {}
}
