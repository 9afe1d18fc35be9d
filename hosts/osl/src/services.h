// The C API's services, answered by a RendererServices or a BatchedRendererServices.
#pragma once

#include "context.h"

OSL_NAMESPACE_BEGIN
namespace pvt {

/// For a program of one width. The context is the one that compiles it.
chiaro_services services_for(int width, ShadingContext &compiling);

/// Each fills in the services that depend on the width.
void add_scalar_services(chiaro_services &services);
template <int Width>
void add_batched_services(chiaro_services &services);

inline ShadingContext &context_of(const chiaro_call *call) {
  return *static_cast<ShadingContext *>(call->user);
}

/// A string's token is its ustringhash.
inline ustringhash hash_of(chiaro_string string) { return ustringhash_from(ustringhash_pod(string.token)); }

inline Vec3 vector_at(const float *components) { return {components[0], components[1], components[2]}; }

inline TraceOpt options_of(const chiaro_trace_options &options) {
  return {options.min_distance, options.max_distance, options.shade, hash_of(options.trace_set)};
}

/// The names that have a meaning of their own.
namespace names {
inline const ustringhash object = ustring("object").uhash();
inline const ustringhash shader = ustring("shader").uhash();
inline const ustringhash trace = ustring("trace").uhash();
inline const ustringhash position = ustring("position").uhash();
} // namespace names

} // namespace pvt
OSL_NAMESPACE_END
