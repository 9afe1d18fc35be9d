package dev.chiaro.internal.capi.boundary;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Writes the C side of some {@link Functions}. What {@code chiaro.h} declares is not declared again
 * but checked, so a header that disagrees with Java does not compile.
 */
@SuppressWarnings("AnnotateFormatMethod") // The annotation would be a new dependency.
public final class CSource {
  private final Functions functions;
  private final Predicate<Class<?>> isPrivate;
  private final StringBuilder out = new StringBuilder();

  /**
   * Starts one file.
   *
   * @param isPrivate says which types, and which classes' functions, {@code chiaro.h} leaves out
   */
  public CSource(Functions functions, Predicate<Class<?>> isPrivate) {
    this.functions = functions;
    this.isPrivate = isPrivate;
    out.append("/* Generated from the Java side of the C API. */\n");
  }

  /** The private declarations, with these constants. */
  public String header(Map<String, Integer> constants) {
    out.append("#pragma once\n#include <chiaro.h>\n\n");
    constants.forEach((name, value) -> line("enum { CHIARO_%s = %d };", name, value));
    functions
        .codecs()
        .forEach(
            (type, codec) -> {
              if (isPrivate.test(type)) {
                define(codec);
              }
            });
    for (Functions.Function function : functions.list()) {
      if (isPrivate.test(function.method().getDeclaringClass())) {
        line("%s;", prototype(function));
      }
    }
    return out.toString();
  }

  /** The checks of all layouts, and each function's body. */
  public String body() {
    out.append("#include \"boundary.h\"\n#include \"bridge.h\"\n\n");
    functions.codecs().values().forEach(this::check);
    for (int number = 0; number < functions.list().size(); number++) {
      Functions.Function function = functions.list().get(number);
      Codec result = function.result();
      line("\n%s {", prototype(function));
      line(
          "  const struct { %s; } arguments = {%s};",
          String.join("; ", declarations(function.parameters(), true)),
          String.join(", ", declarations(function.parameters(), false)));
      line(
          "  return bridge_call(%d, &arguments, %s, %s);\n}",
          number,
          result == null ? "NULL" : "(void *)result",
          result == null || isBlock(result) ? "0" : Integer.toString(result.size()));
    }
    return out.toString();
  }

  private void define(Codec codec) {
    switch (codec) {
      case Codec.Handle(String name, Class<?> _) -> line("typedef struct %s %s;", name, name);
      case Codec.Choice(String name, List<?> constants) ->
          line(
              "typedef enum { %s } %s;",
              String.join(", ", constants.stream().map(it -> "CHIARO_" + it).toList()), name);
      case Codec.Struct struct ->
          line(
              "typedef struct {\n  %s;\n} %s;",
              String.join(";\n  ", declarations(struct.members(), true)), struct.name());
      default -> throw new IllegalArgumentException(codec + " needs no definition");
    }
  }

  private void check(Codec codec) {
    require("sizeof(%s) == %d", codec.cType(), codec.isCounted() ? Codec.WORD : codec.size());
    if (codec instanceof Codec.Choice choice) {
      for (int i = 0; i < choice.constants().size(); i++) {
        require("CHIARO_%s == %d", choice.constants().get(i), i);
      }
    } else if (codec instanceof Codec.Struct struct) {
      for (StructMembers.Member member : struct.members().list()) {
        require("offsetof(%s, %s) == %d", struct.name(), member.name(), member.offset());
        require(
            "_Generic(((%s *)0)->%s, %s: 1, default: 0)",
            struct.name(), member.name(), member.codec().cType());
      }
    }
  }

  private void require(String condition, Object... arguments) {
    line("_Static_assert(%s, \"C and Java disagree\");", String.format(condition, arguments));
  }

  /** Whether the caller gets a block to free, and not a copy of the value. */
  private static boolean isBlock(Codec result) {
    return result instanceof Codec.Text || result instanceof Codec.Struct;
  }

  private static String prototype(Functions.Function function) {
    List<String> parameters = declarations(function.parameters(), true);
    Codec result = function.result();
    if (result != null) {
      parameters.add(
          (result instanceof Codec.Struct ? new Codec.Pointer(result) : result).cType()
              + "*result");
    }
    return "const chiaro_error *" + function.name() + "(" + String.join(", ", parameters) + ")";
  }

  private static List<String> declarations(StructMembers members, boolean withTypes) {
    List<String> declarations = new ArrayList<>();
    for (StructMembers.Member member : members.list()) {
      String name = member.name();
      declarations.add((withTypes ? member.codec().cType() : "") + name);
      if (member.codec().isCounted()) {
        declarations.add((withTypes ? "size_t " : "") + name + "_count");
      }
    }
    return declarations;
  }

  private void line(String format, Object... arguments) {
    out.append(String.format(format, arguments)).append('\n');
  }
}
