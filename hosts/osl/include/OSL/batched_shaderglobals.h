// The points of a batch. The members mean what those of ShaderGlobals do.
#pragma once

#include <OSL/shaderglobals.h>
#include <OSL/wide.h>

OSL_NAMESPACE_BEGIN

struct alignas(64) UniformShaderGlobals {
  void *renderstate, *tracedata, *objdata;
  ShadingContext *context;
  RendererServices *renderer;
  int raytype;
};

template <int Width>
struct alignas(64) VaryingShaderGlobals {
  Block<Vec3, Width> P, dPdx, dPdy, dPdz;
  Block<Vec3, Width> I, dIdx, dIdy;
  Block<Vec3, Width> N, Ng;
  Block<float, Width> u, dudx, dudy;
  Block<float, Width> v, dvdx, dvdy;
  Block<Vec3, Width> dPdu, dPdv;
  Block<float, Width> time, dtime;
  Block<Vec3, Width> dPdtime;
  Block<Vec3, Width> Ps, dPsdx, dPsdy;
  Block<TransformationPtr, Width> object2common, shader2common;
  Block<ClosureColor *, Width> Ci;
  Block<float, Width> surfacearea;
  Block<int, Width> flipHandedness, backfacing;
};

template <int Width>
struct BatchedShaderGlobals {
  UniformShaderGlobals uniform;
  VaryingShaderGlobals<Width> varying;
};

OSL_NAMESPACE_END
