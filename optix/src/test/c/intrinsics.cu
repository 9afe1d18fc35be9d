// Calls each intrinsic that our PTX uses, so that ci/check-optix can see how NVIDIA's compiler does.
// Each argument of the ray has a value of its own, which shows its place.
#include <optix.h>

extern "C" __global__ void __raygen__all() {
  unsigned first = 17;
  unsigned second = 18;
  optixTrace(1, make_float3(2, 3, 4), make_float3(5, 6, 7), 8, 9, 10, 11, 12, 13, 14, 15, first, second);
  optixDirectCall<void>(optixGetLaunchIndex().x, first, second);
}

extern "C" __global__ void __anyhit__all() {
  optixSetPayload_1(optixGetPayload_0() + optixGetPrimitiveIndex() + __float_as_uint(optixGetRayTmax()));
  optixIgnoreIntersection();
}
