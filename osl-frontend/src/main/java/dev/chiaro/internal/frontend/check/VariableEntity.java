package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import org.jspecify.annotations.Nullable;

/**
 * A declared variable. Two may look alike, so maps of them go by identity.
 *
 * @param kind {@code LOCAL} for a function's parameter too
 * @param readOnly whether writing it draws a warning
 * @param outermost whether it is in the outermost scope, where its name alone identifies it
 */
public record VariableEntity(
    String name,
    OslType type,
    SymbolKind kind,
    boolean readOnly,
    boolean outermost,
    @Nullable Span span)
    implements Entity {}
