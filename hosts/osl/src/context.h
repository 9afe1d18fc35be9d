// One thread's shading of a point or a batch.
#pragma once

#include <exception>

#include "group.h"

OSL_NAMESPACE_BEGIN

struct PerThreadInfo {
  std::vector<std::unique_ptr<ShadingContext>> idle;
};

namespace pvt {
/// The arguments of an execute, for a point or a batch alike.
struct Points {
  int width;
  int count;
  /// A ShaderGlobals or a BatchedShaderGlobals.
  void *globals;
  const chiaro_layout *layout;
  ClosureColor **ci;
  int *raytype;
  const int *shade_indices;
  void *user_data;
  void *outputs;
};
} // namespace pvt

class ShadingContext {
public:
  ShadingContext(pvt::System &of, PerThreadInfo *thread, TextureSystem::Perthread *images)
      : system(of), owner(thread), texture_thread(images) {}

  /// Makes a group the current one, and compiles it if need be. False if it cannot run.
  bool bind(ShaderGroup &next, int width);

  /// False, with an error, if a service of the host's calls back into the context that is running it.
  bool is_free() const {
    return !points || system.fail("the context is already shading; get another for this");
  }

  /// Runs the group, or only begins it, or runs one layer of what was begun.
  bool execute(const pvt::Points &given);
  bool begin(const pvt::Points &given);
  bool execute_layer(const pvt::Points &given, const ShadingSystem::Layer &which);

  /// Copies user data that has a symloc, for a lane. `answer` is zero beforehand.
  bool read_user_data(const chiaro_question &question, int lane, void *answer) const;
  const void *address_of(const ShaderSymbol &symbol) const;

  TextureSystem::Perthread *texture_thread_info();

  /// Runs a service of the host's. An exception cannot pass through the generated code, so it waits.
  template <typename Service>
  auto guarded(Service service) noexcept -> decltype(service()) {
    try {
      if (!thrown) {
        return service();
      }
    } catch (...) {
      thrown = std::current_exception();
    }
    return decltype(service())();
  }
  void rethrow();

  pvt::System &system;
  PerThreadInfo *const owner;
  TextureSystem::Perthread *texture_thread;
  ShaderGroup *group = nullptr;
  const pvt::Program *program = nullptr;
  /// While shading.
  const pvt::Points *points = nullptr;
  /// Set by a default service for point clouds.
  bool leaves_cloud = false;
  std::exception_ptr thrown;

private:
  template <typename Step>
  bool run(const pvt::Points &given, Step step);
  /// Finds the C context of the program's generation, and grows the heap.
  __attribute__((noinline)) bool make_room(int width);
  void place_outputs(const pvt::Points &given);

  struct alignas(64) Line {
    char bytes[64];
  };

  /// A chiaro_context is slow to go from one system to another, so each generation has its own.
  std::vector<std::pair<int, pvt::Owned<chiaro_context, chiaro_context_free>>> m_contexts;
  chiaro_context *m_context = nullptr;
  int m_generation = 0;
  const pvt::Outline *m_outline = nullptr;
  int m_width = 1;
  bool m_has_run = false;
  std::vector<Line> m_heap;
  std::vector<chiaro_array> m_arrays;
};

OSL_NAMESPACE_END
