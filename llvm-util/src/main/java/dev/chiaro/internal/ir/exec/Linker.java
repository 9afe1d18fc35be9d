package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Extern;

/** Finds the service behind each external. */
@FunctionalInterface
public interface Linker {
  Service link(Extern extern);
}
