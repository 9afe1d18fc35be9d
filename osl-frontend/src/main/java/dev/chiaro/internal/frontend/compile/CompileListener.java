package dev.chiaro.internal.frontend.compile;

import dev.chiaro.internal.frontend.check.CallListener;
import dev.chiaro.internal.frontend.preprocess.DirectiveListener;
import dev.chiaro.internal.frontend.syntax.DeclarationListener;

/** Lets a tool follow a compilation. It is called on the compiler's thread. */
public interface CompileListener extends DirectiveListener, DeclarationListener, CallListener {
  CompileListener NONE = new CompileListener() {};
}
