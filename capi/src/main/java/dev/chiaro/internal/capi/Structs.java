package dev.chiaro.internal.capi;

import dev.chiaro.internal.capi.boundary.Data;
import java.util.List;

/** The structs and enums of {@code chiaro.h}, which says what their members mean. */
public final class Structs {
  private Structs() {}

  public enum Failure {
    BAD_INPUT,
    REFUSED_SETTING,
    MISUSE,
    CANCELLED,
    UNAVAILABLE,
    INTERNAL
  }

  public record Diagnostic(boolean isError, String file, int line, int column, String message) {}

  @SuppressWarnings("AvoidCommonTypeNames") // The name gives that of the struct.
  public record Error(Failure kind, String message, List<Diagnostic> diagnostics) {}

  public record Option(String name, String value) {}

  public record CompileOptions(
      List<String> folders, List<String> macros, String prelude, boolean warningsAreErrors) {}

  public record Metadata(String name, Data value) {}

  public record Parameter(
      String name,
      Data.Type type,
      boolean isOutput,
      boolean isComputed,
      Data value,
      String structName,
      List<String> fields,
      List<Metadata> metadata) {}

  public record ShaderInfo(
      String name,
      String kind,
      List<Parameter> parameters,
      List<Metadata> metadata,
      String warnings) {}

  public record ClosureField(Data value, int offset, String keyword) {}

  public record ClosureType(
      String name, int id, int size, int alignment, boolean hasHooks, List<ClosureField> fields) {}

  public record SystemOptions(
      List<Option> options,
      List<String> shaderFolders,
      List<String> imageFolders,
      List<String> writableFolders,
      List<String> rayTypes,
      List<ClosureType> closures,
      boolean ignoresSources,
      float metersPerUnit,
      float secondsPerFrame) {}

  public record Setting(String name, Data value, boolean isInterpolated, boolean isInteractive) {}

  public record GroupInfo(String name, List<String> layers, String warnings) {}

  public record Match(int layer, String name, Data.Type type) {}

  public record Matches(List<Match> items) {}

  public record Output(int layer, String name, boolean hasDerivatives) {}

  public record ProgramOptions(
      int lanes, List<Output> outputs, List<Integer> entryLayers, boolean flattensClosures) {}

  public enum NeedKind {
    NEED_ATTRIBUTE,
    NEED_USER_DATA,
    NEED_TEXTURE,
    NEED_CLOSURE,
    NEED_SPACE,
    NEED_RAY_TYPE
  }

  public record Need(NeedKind kind, boolean isKnown, String object, String name, Data.Type type) {}

  public record Lobe(int id, int parent, int parentField, int parentElement, int firstOutput) {}

  public record ProgramInfo(
      List<String> globalsRead,
      List<String> globalsWritten,
      List<Need> needs,
      List<Data.Type> outputs,
      boolean isFlat,
      List<Lobe> lobes) {}

  public enum ReportKind {
    REPORT_PRINT,
    REPORT_WARNING,
    REPORT_ERROR
  }
}
