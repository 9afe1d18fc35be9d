#pragma once

#include <OSL/oslconfig.h>

OSL_NAMESPACE_BEGIN

using OpaqueShadingStateUniformPtr = const void *;

/// One shading point. Renderers mirror this struct, so its layout is fixed.
struct ShaderGlobals {
  Vec3 P, dPdx, dPdy, dPdz;
  Vec3 I, dIdx, dIdy;
  Vec3 N, Ng;
  float u, dudx, dudy;
  float v, dvdx, dvdy;
  Vec3 dPdu, dPdv;
  float time, dtime;
  Vec3 dPdtime;
  Vec3 Ps, dPsdx, dPsdy;

  // The renderer's own, for its services.
  void *renderstate, *tracedata, *objdata;

  // Set by execute.
  ShadingContext *context;
  OpaqueShadingStateUniformPtr shadingStateUniform;
  int thread_index, shade_index;
  RendererServices *renderer;

  TransformationPtr object2common, shader2common;

  /// The result, which lasts until the context executes again.
  ClosureColor *Ci;

  float surfacearea;
  int raytype, flipHandedness, backfacing;
};

/// The bits of the group attributes "globals_read" and "globals_write".
enum class SGBits {
  None = 0,
  P = 0x1,
  I = 0x2,
  N = 0x4,
  Ng = 0x8,
  u = 0x10,
  v = 0x20,
  dPdu = 0x40,
  dPdv = 0x80,
  time = 0x100,
  dtime = 0x200,
  dPdtime = 0x400,
  Ps = 0x800,
  Ci = 0x1000,
  last
};

OSL_NAMESPACE_END
