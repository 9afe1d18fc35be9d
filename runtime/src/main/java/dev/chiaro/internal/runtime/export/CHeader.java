package dev.chiaro.internal.runtime.export;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.llvm.Linkage;
import dev.chiaro.internal.ir.llvm.LlvmPrinter;
import dev.chiaro.internal.ir.llvm.Target;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** Writes the C header of an export. The headers of several exports can stand in one file. */
final class CHeader {
  private static final String COMMON =
      """
      #include <math.h>
      #include <stdint.h>

      #ifdef __cplusplus
      extern "C" {
      #endif

      #ifndef CHIARO_TYPES
      #define CHIARO_TYPES
      /* A string is its hash. The empty string is 0. */
      typedef uint64_t chiaro_string;
      typedef struct chiaro_text { chiaro_string hash; const char *text; } chiaro_text;

      /* Any thread may set cancelled to stop the shader; it must then stay set until that returns. */
      typedef struct chiaro_context { volatile int32_t cancelled; void *renderer; } chiaro_context;

      /* types has i, f or s for each argument, a colon, and the same for each result.
         The results start as zero. */
      typedef union chiaro_value { int32_t i; float f; chiaro_string s; } chiaro_value;
      typedef void chiaro_service(chiaro_context *context, int32_t point, const char *types,
                                  const chiaro_value *arguments, chiaro_value *results);
      #endif
      """;

  private final String name;
  private final int lanes;
  private final List<Member> members;
  private final Linkage linkage;
  private final StringBuilder text = new StringBuilder();
  private final Set<ByteString> strings = new LinkedHashSet<>();

  /** {@code lanes} is 0 for a scalar export. */
  CHeader(String name, int lanes, List<Member> members, Linkage linkage) {
    this.name = name;
    this.lanes = lanes;
    this.members = members;
    this.linkage = linkage;
  }

  String write(LlvmPrinter.Printed printed, List<Extern> externs, Target target) {
    String globals = "chiaro_globals" + (lanes == 0 ? "" : lanes);
    text.append("/* Made by Chiaro. It belongs to the LLVM text that was made with it. */\n");
    text.append(guard("CHIARO_EXPORT_" + name)).append('\n').append(COMMON).append('\n');
    text.append(guard(globals.toUpperCase(Locale.ROOT)));
    struct(globals, Space.INPUT);
    text.append("#endif\n\n/* The interactive parameters. */\n");
    struct(name + "_parameters", Space.UNIFORM);
    defaults();
    struct(name + "_outputs", Space.OUTPUT);
    text.append("\n/* Working memory. It needs no value, and serves one call at a time. */\n");
    text.append(
        "typedef struct %1$s_scratch { uint64_t words[%2$s]; } %1$s_scratch;\n"
            .formatted(name, printed.scratchBytes() / Long.BYTES));
    strings.addAll(printed.strings());
    strings();
    services(externs);
    entry(globals, target);
    return text.append("\n#ifdef __cplusplus\n}\n#endif\n#endif\n").toString();
  }

  private static String guard(String macro) {
    return "#ifndef " + macro + "\n#define " + macro + "\n";
  }

  private List<Member> membersIn(Space space) {
    return members.stream().filter(member -> member.space() == space).toList();
  }

  private void struct(String type, Space space) {
    text.append("typedef struct " + type + " {\n");
    Set<String> taken = new HashSet<>();
    for (Member member : membersIn(space)) {
      text.append(
          switch (Type.scalarOf(member.cell())) {
            case BOOL, INT -> "  int32_t ";
            case FLOAT -> "  float ";
            case STRING -> "  chiaro_string ";
          });
      text.append(CNames.member(member.name(), taken));
      text.append(member.cells() > 1 ? "[" + member.cells() + "]" : "");
      text.append(member.cell() instanceof Type.Wide ? "[" + lanes + "];\n" : ";\n");
    }
    text.append(taken.isEmpty() ? "  char none;\n" : "").append("} " + type + ";\n");
  }

  private void defaults() {
    StringJoiner all = new StringJoiner(", ").setEmptyValue("0");
    for (Member member : membersIn(Space.UNIFORM)) {
      Values values = member.defaults();
      StringJoiner cells = new StringJoiner(", ").setEmptyValue("0");
      for (int i = 0; i < Math.min(values.size(), member.cells()); i++) {
        cells.add(
            switch (values) {
              case Values.Ints _, Values.None _ -> Integer.toString(values.intAt(i));
              case Values.Floats _ -> CNames.number(values.floatAt(i));
              case Values.Strings _ -> {
                strings.add(values.stringAt(i));
                yield hash(values.stringAt(i));
              }
            });
      }
      all.add(member.cells() > 1 ? "{" + cells + "}" : cells.toString());
    }
    text.append("static const %1$s_parameters %1$s_defaults = {%2$s};\n\n".formatted(name, all));
  }

  private void strings() {
    text.append("\n/* The strings that the shader holds. A null text ends the list. */\n");
    text.append("static const chiaro_text " + name + "_strings[] = {\n");
    for (ByteString string : strings) {
      text.append("  {" + hash(string) + ", " + CNames.literal(string) + "},\n");
    }
    text.append("  {0, 0}\n};\n");
  }

  private String hash(ByteString string) {
    return "0x" + HexFormat.of().toHexDigits(linkage.hash().applyAsLong(string)) + "ULL";
  }

  private void services(List<Extern> externs) {
    text.append(externs.isEmpty() ? "" : "\n/* The renderer defines these. */\n");
    externs.stream()
        .map(linkage.services())
        .distinct()
        .forEach(service -> text.append("chiaro_service " + service + ";\n"));
  }

  private void entry(String globals, Target target) {
    String start =
        """
        void %1$s(const %2$s_parameters *parameters, const %3$s *globals,
            %2$s_outputs *outputs, %2$s_scratch *scratch, chiaro_context *context\
        """
            .formatted(linkage.entry(), name, globals);
    if (target != Target.HOST) {
      text.append(
          "\n/* The kernel. globals, outputs and scratch have an element for each thread.\n");
      text.append(start + ", uint32_t points); */\n");
    } else if (lanes == 0) {
      text.append("\n/* Shades one point. */\n" + start + ");\n");
    } else {
      text.append(
          "\n/* Shades the lanes whose bits are set in mask. */\n" + start + ", uint64_t mask);\n");
    }
  }
}
