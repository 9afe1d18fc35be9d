package dev.chiaro.internal.frontend.syntax;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One variable, parameter, struct field or metadata item.
 *
 * @param type as written: a struct's name is not yet known to exist
 */
public record Declarator(
    OslType type,
    Span typeSpan,
    String name,
    Span span,
    boolean output,
    @Nullable Expr initializer,
    List<Declarator> metadata) {}
