package dev.chiaro.internal.capi;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.capi.Structs.ProgramOptions;
import dev.chiaro.internal.capi.Structs.ReportKind;
import dev.chiaro.internal.capi.Structs.Setting;
import dev.chiaro.internal.capi.boundary.HeldObjects;
import dev.chiaro.internal.capi.plan.ProgramPlan;
import java.util.List;

/** The functions that only {@code libchiaro} itself calls. */
public final class PrivateCalls {
  /** What changes the code: two of the services that a host may have, and its processor. */
  public record Abilities(boolean servesTextures, boolean invertsSpaces, boolean hasAvx512) {}

  /**
   * A compiled group.
   *
   * @param system is the same for the programs of one system, and for no others
   */
  public record Compiled(
      HostedProgram hosted, long system, ProgramPlan plan, Structs.ProgramInfo info) {}

  public record Uniforms(List<ProgramPlan.Word> words) {}

  public record Line(int lane, ReportKind kind, ByteString text) {}

  /**
   * What a run has printed.
   *
   * @param epoch changes when the ids of the strings that the context has built lose their meaning
   */
  public record Printed(int epoch, List<Line> lines) {}

  private PrivateCalls() {}

  public static void javaRelease(long handle) {
    HeldObjects.release(handle);
  }

  public static Compiled javaCompile(
      HostedGroup group, ProgramOptions options, Abilities abilities) {
    return HostedProgram.compile(group, options, abilities);
  }

  public static Uniforms javaSet(HostedProgram program, int layer, Setting setting) {
    return new Uniforms(program.set(layer, setting));
  }

  public static HostedContext javaContext(HostedProgram program) {
    return new HostedContext(program.system);
  }

  /** Answers a site, or with a negative number only fills in the workspace's header. */
  public static void javaServe(
      HostedContext context, HostedProgram program, long workspace, int site) {
    context.serve(program, workspace, site);
  }

  public static void javaLackSpace(HostedContext context, int lane, int space) {
    context.lackSpace(lane, space);
  }

  public static Printed javaFinish(HostedContext context, boolean isOver) {
    return context.finish(isOver);
  }

  public static ByteString javaText(HostedContext context, int id) {
    return context.text(id);
  }

  public static int javaIntern(HostedContext context, ByteString text) {
    return context.intern(text);
  }
}
