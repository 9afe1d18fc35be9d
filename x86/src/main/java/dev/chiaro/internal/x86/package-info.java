/**
 * The back end that writes x86-64 machine code, for one point at a time or for a batch. {@link
 * dev.chiaro.internal.x86.Program} makes the code, which needs no JVM to run, and {@link
 * dev.chiaro.internal.x86.MachineExecutor} runs it from Java.
 */
@NullMarked
package dev.chiaro.internal.x86;

import org.jspecify.annotations.NullMarked;
