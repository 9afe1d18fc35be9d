package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.List;

/**
 * A struct type.
 *
 * @param holdsArrays whether a field, at any depth, is an array
 * @param symbolCount how many symbols its fields need, at all depths
 */
public record Struct(
    String name,
    List<String> fieldNames,
    List<OslType> fieldTypes,
    boolean holdsArrays,
    int symbolCount,
    Span span)
    implements Entity {}
