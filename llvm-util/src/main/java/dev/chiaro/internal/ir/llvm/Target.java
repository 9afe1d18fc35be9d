package dev.chiaro.internal.ir.llvm;

import java.util.Locale;

/** A kind of machine, with the numbers of its address spaces. Space 0 is the generic one on all. */
public enum Target {
  HOST(0, 0, 0),
  /** Tables are global: NVIDIA's constant space holds 64 KiB, and serves one index at a time. */
  NVPTX(1, 1, 0),
  AMDGPU(1, 4, 5);

  /** Where the memory that the host supplies lies. */
  final int global;

  final int tables;
  final int stack;

  Target(int global, int tables, int stack) {
    this.global = global;
    this.tables = tables;
    this.stack = stack;
  }

  /**
   * Those of every function. A kernel that calls out reserves four more scalar registers than its
   * callees use, and LLVM refuses it if that passes the 104 of AMD's generic processor.
   */
  String attributes() {
    return this == AMDGPU ? "nounwind \"amdgpu-num-sgpr\"=\"100\"" : "nounwind";
  }

  /** The lines that name the target. On an unknown host there are none, and LLVM takes its own. */
  String heading() {
    return switch (this) {
      case HOST -> hostHeading();
      case NVPTX ->
          heading(
              "nvptx64-nvidia-cuda",
              "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32"
                  + "-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64");
      case AMDGPU ->
          heading(
              "amdgcn-amd-amdhsa",
              "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16"
                  + "-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
                  + "-v2048:2048-n32:64-S32-A5-G1-ni:7");
    };
  }

  private static String hostHeading() {
    String x86 = "-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128";
    String arm = "-i64:64-i128:128-n32:64-S128";
    return switch (System.getProperty("os.name") + " " + System.getProperty("os.arch")) {
      case "Linux amd64" -> heading("x86_64-pc-linux-gnu", "e-m:e" + x86);
      case "Linux aarch64" -> heading("aarch64-unknown-linux-gnu", "e-m:e-i8:8:32-i16:16:32" + arm);
      case "Mac OS X x86_64" -> heading("x86_64-apple-macosx", "e-m:o" + x86);
      case "Mac OS X aarch64" -> heading("arm64-apple-macosx", "e-m:o" + arm);
      default -> "";
    };
  }

  private static String heading(String triple, String dataLayout) {
    return "target datalayout = \"" + dataLayout + "\"\ntarget triple = \"" + triple + "\"\n";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
