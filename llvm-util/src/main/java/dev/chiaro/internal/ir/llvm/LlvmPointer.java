package dev.chiaro.internal.ir.llvm;

/** An LLVM pointer, with the type behind it as its root's layout gives it in either mode. */
record LlvmPointer(String name, String pointee, int space) {}
