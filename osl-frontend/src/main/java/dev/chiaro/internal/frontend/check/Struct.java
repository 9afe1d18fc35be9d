package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.List;

/**
 * A struct type.
 *
 * @param longestField the most values that one field holds, counting the arrays around it
 * @param symbolCount how many symbols its fields need, at all depths
 */
public record Struct(
    String name,
    List<String> fieldNames,
    List<OslType> fieldTypes,
    int longestField,
    int symbolCount,
    Span span)
    implements Entity {}
