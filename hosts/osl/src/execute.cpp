// The functions of ShadingSystem that compile and run groups, for points and for batches.
#include <OSL/batched_rendererservices.h>

#include <thread>

#include "context.h"

OSL_NAMESPACE_BEGIN
using namespace pvt;

namespace {
/// The floats from P to dPsdy lie in the same order in all three structs.
constexpr size_t leading_floats = CHIARO_SCALAR(surfacearea);
static_assert(offsetof(ShaderGlobals, dPsdy) == offsetof(chiaro_globals, dPsdy));

constexpr chiaro_layout scalar_layout = [] {
  chiaro_layout layout{};
  for (size_t scalar = 0; scalar < leading_floats; scalar++) {
    layout.offset[scalar] = ptrdiff_t(sizeof(float) * scalar);
  }
  layout.offset[CHIARO_SCALAR(surfacearea)] = offsetof(ShaderGlobals, surfacearea);
  layout.offset[CHIARO_SCALAR(flipHandedness)] = offsetof(ShaderGlobals, flipHandedness);
  layout.offset[CHIARO_SCALAR(backfacing)] = offsetof(ShaderGlobals, backfacing);
  layout.offset[CHIARO_SCALAR(raytype)] = offsetof(ShaderGlobals, raytype);
  return layout;
}();

template <int Width>
constexpr chiaro_layout batch_layout = [] {
  using Batch = BatchedShaderGlobals<Width>;
  chiaro_layout layout{};
  for (ptrdiff_t &stride : layout.stride) {
    stride = sizeof(float);
  }
  for (size_t scalar = 0; scalar < leading_floats; scalar++) {
    layout.offset[scalar] = ptrdiff_t(offsetof(Batch, varying) + sizeof(float) * Width * scalar);
  }
  layout.offset[CHIARO_SCALAR(surfacearea)] = offsetof(Batch, varying.surfacearea);
  layout.offset[CHIARO_SCALAR(flipHandedness)] = offsetof(Batch, varying.flipHandedness);
  layout.offset[CHIARO_SCALAR(backfacing)] = offsetof(Batch, varying.backfacing);
  layout.offset[CHIARO_SCALAR(raytype)] = offsetof(Batch, uniform.raytype);
  layout.stride[CHIARO_SCALAR(raytype)] = 0;
  return layout;
}();

Points points_of(ShadingContext &context, int thread_index, int shade_index, ShaderGlobals &sg,
                 void *userdata, void *outputs) {
  sg.context = &context;
  sg.renderer = context.system.renderer;
  sg.thread_index = thread_index;
  sg.shade_index = shade_index;
  return {1, 1, &sg, &scalar_layout, &sg.Ci, &sg.raytype, &sg.shade_index, userdata, outputs};
}

template <int Width>
Points points_of(ShadingContext &context, int count, Wide<const int, Width> shade_indices,
                 BatchedShaderGlobals<Width> &bsg, void *userdata, void *outputs) {
  bsg.uniform.context = &context;
  bsg.uniform.renderer = context.system.renderer;
  return {Width,
          count,
          &bsg,
          &batch_layout<Width>,
          bsg.varying.Ci.data,
          &bsg.uniform.raytype,
          shade_indices.data().data,
          userdata,
          outputs};
}

void compile_all(System &system, int width, int threads) {
  std::vector<ShaderGroupRef> waiting;
  {
    const std::lock_guard lock(system.mutex);
    for (const auto &known : system.groups) {
      if (const ShaderGroupRef group = known.lock();
          group && group->is_complete && !group->is_compiled(width)) {
        waiting.push_back(group);
      }
    }
  }
  std::atomic<size_t> next{0};
  std::mutex failing;
  std::exception_ptr thrown;
  const auto work = [&] {
    for (size_t i = next++; i < waiting.size(); i = next++) {
      try {
        waiting[i]->program(width, nullptr);
      } catch (...) {
        const std::lock_guard lock(failing);
        thrown = std::current_exception();
      }
    }
  };
  const size_t count =
      std::min<size_t>(threads > 0 ? threads : std::thread::hardware_concurrency(), waiting.size());
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < count) {
    helpers.emplace_back(work);
  }
  work();
  for (std::thread &helper : helpers) {
    helper.join();
  }
  if (thrown) {
    std::rethrow_exception(thrown);
  }
}

/// Kept apart, so that the usual way has no strings to make and to free.
__attribute__((noinline)) bool prepare(ShadingContext &context, int width) {
  if (!context.is_free()) {
    return false;
  }
  if (context.system.is_on("greedyjit")) {
    compile_all(context.system, width, 0);
  }
  return true;
}

bool bind(ShadingContext &context, ShaderGroup &group, int width) {
  return ((!context.points && group.is_compiled(width)) || prepare(context, width)) &&
         context.bind(group, width);
}

template <int Width>
bool has_services(System &system) {
  const BatchedRendererServices<Width> *services = system.renderer->batched(WidthOf<Width>());
  if (services && (services->is_overridden_pointcloud_search() || services->is_overridden_pointcloud_get() ||
                   services->is_overridden_pointcloud_write())) {
    return system.fail("a renderer's own point clouds are not supported in batches");
  }
  return services;
}

template <int Width>
bool bind_batch(ShadingContext &context, ShaderGroup &group) {
  if (!group.is_compiled(Width) && !has_services<Width>(context.system)) {
    return context.system.fail("the renderer has no services for batches of " + std::to_string(Width));
  }
  return bind(context, group, Width);
}
} // namespace

PerThreadInfo *ShadingSystem::create_thread_info() { return new PerThreadInfo; }

void ShadingSystem::destroy_thread_info(PerThreadInfo *thread) { delete thread; }

ShadingContext *ShadingSystem::get_context(PerThreadInfo *thread, TextureSystem::Perthread *texture_thread) {
  if (!thread || thread->idle.empty()) {
    return new ShadingContext(*m_system, thread, texture_thread);
  }
  ShadingContext *context = thread->idle.back().release();
  thread->idle.pop_back();
  context->texture_thread = texture_thread;
  return context;
}

void ShadingSystem::release_context(ShadingContext *context) {
  std::unique_ptr<ShadingContext> released(context);
  if (context && context->owner) {
    context->group = nullptr;
    context->owner->idle.push_back(std::move(released));
  }
}

void ShadingSystem::optimize_group(ShaderGroup *group, ShadingContext *context, bool /*do_jit*/) {
  if (group) {
    group->program(m_system->width, context);
  }
}

void ShadingSystem::optimize_group(ShaderGroup *group, int raytypes_on, int raytypes_off,
                                   ShadingContext *context, bool do_jit) {
  set_raytypes(group, raytypes_on, raytypes_off);
  optimize_group(group, context, do_jit);
}

void ShadingSystem::optimize_all_groups(int threads, bool /*do_jit*/) {
  compile_all(*m_system, m_system->width, threads);
}

bool ShadingSystem::execute(ShadingContext &context, ShaderGroup &group, int thread_index, int shade_index,
                            ShaderGlobals &sg, void *userdata, void *outputs, bool run) {
  if (run) {
    sg.Ci = nullptr;
  }
  return bind(context, group, 1) &&
         (!run || context.execute(points_of(context, thread_index, shade_index, sg, userdata, outputs)));
}

bool ShadingSystem::execute_init(ShadingContext &context, ShaderGroup &group, int thread_index,
                                 int shade_index, ShaderGlobals &sg, void *userdata, void *outputs,
                                 bool run) {
  if (run) {
    sg.Ci = nullptr;
  }
  return bind(context, group, 1) &&
         (!run || context.begin(points_of(context, thread_index, shade_index, sg, userdata, outputs)));
}

bool ShadingSystem::execute_layer(ShadingContext &context, int thread_index, int shade_index,
                                  ShaderGlobals &sg, void *userdata, void *outputs, Layer layer) {
  return context.execute_layer(points_of(context, thread_index, shade_index, sg, userdata, outputs), layer);
}

bool ShadingSystem::execute_cleanup(ShadingContext &context) { return context.group; }

bool ShadingSystem::configure_batch_execution_at(int width) {
  System &system = *m_system;
  const bool can = (width == 4 && has_services<4>(system)) || (width == 8 && has_services<8>(system)) ||
                   (width == 16 && has_services<16>(system));
  if (can) {
    system.width = width;
  }
  return can;
}

template <int Width>
void ShadingSystem::BatchedExecutor<Width>::jit_group(ShaderGroup *group, ShadingContext *context) {
  if (group && has_services<Width>(*m_system.m_system)) {
    group->program(Width, context);
  }
}

template <int Width>
void ShadingSystem::BatchedExecutor<Width>::jit_all_groups(int threads) {
  if (has_services<Width>(*m_system.m_system)) {
    compile_all(*m_system.m_system, Width, threads);
  }
}

template <int Width>
bool ShadingSystem::BatchedExecutor<Width>::execute(ShadingContext &context, ShaderGroup &group, int count,
                                                    Wide<const int, Width> shade_indices,
                                                    BatchedShaderGlobals<Width> &bsg, void *userdata,
                                                    void *outputs, bool run) {
  return execute_init(context, group, count, shade_indices, bsg, userdata, outputs, false) &&
         (!run || context.execute(points_of(context, count, shade_indices, bsg, userdata, outputs)));
}

template <int Width>
bool ShadingSystem::BatchedExecutor<Width>::execute_init(ShadingContext &context, ShaderGroup &group,
                                                         int count, Wide<const int, Width> shade_indices,
                                                         BatchedShaderGlobals<Width> &bsg, void *userdata,
                                                         void *outputs, bool run) {
  bsg.varying.Ci.set_all(nullptr);
  return bind_batch<Width>(context, group) &&
         (!run || context.begin(points_of(context, count, shade_indices, bsg, userdata, outputs)));
}

template <int Width>
bool ShadingSystem::BatchedExecutor<Width>::execute_layer(ShadingContext &context, int count,
                                                          Wide<const int, Width> shade_indices,
                                                          BatchedShaderGlobals<Width> &bsg, void *userdata,
                                                          void *outputs, Layer layer) {
  return context.execute_layer(points_of(context, count, shade_indices, bsg, userdata, outputs), layer);
}

template class ShadingSystem::BatchedExecutor<4>;
template class ShadingSystem::BatchedExecutor<8>;
template class ShadingSystem::BatchedExecutor<16>;

OSL_NAMESPACE_END
