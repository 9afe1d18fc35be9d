#include "context.h"

#include <cstring>
#include <utility>

OSL_NAMESPACE_BEGIN
using namespace pvt;

bool ShadingContext::bind(ShaderGroup &next, int width) {
  program = next.program(width, this);
  group = program ? &next : nullptr;
  if (!program) {
    return false;
  }
  m_outline = program->outline;
  m_width = width;
  m_has_run = false;
  if (m_context && m_generation == program->generation_number && m_outline->heap_bytes == 0) {
    return true;
  }
  return make_room(width);
}

bool ShadingContext::make_room(int width) {
  m_generation = program->generation_number;
  m_context = nullptr;
  if (const size_t bytes = m_outline->heap_bytes * width; bytes > sizeof(Line) * m_heap.size()) {
    m_heap.resize(bytes / sizeof(Line) + 1);
  }
  for (const auto &[generation, context] : m_contexts) {
    if (generation == m_generation) {
      m_context = context;
      return true;
    }
  }
  Owned<chiaro_context, chiaro_context_free> added;
  if (!system.passes(chiaro_context_new(added.result()))) {
    group = nullptr;
    return false;
  }
  m_context = m_contexts.emplace_back(m_generation, std::move(added)).second;
  return true;
}

void ShadingContext::place_outputs(const Points &given) {
  m_arrays.clear();
  for (const ShaderSymbol &symbol : m_outline->symbols) {
    const auto size = ptrdiff_t(symbol.type.basesize());
    m_arrays.push_back({const_cast<void *>(address_of(symbol)), size, size * m_width, nullptr});
  }
  for (const Placement &placement : m_outline->placements) {
    m_arrays.push_back({given.outputs ? static_cast<char *>(given.outputs) + placement.offset : nullptr,
                        placement.stride, 0, given.shade_indices});
  }
}

template <typename Step>
bool ShadingContext::run(const Points &given, Step step) {
  if (!is_free()) {
    return false;
  }
  if (given.count < 0 || given.count > m_width || given.width != m_width) {
    return system.fail(
        "the batch does not have the width that its group was begun with, or has too many points");
  }
  const bool has_outputs = !m_outline->symbols.empty();
  if (has_outputs) {
    place_outputs(given);
  }
  const chiaro_points view{given.count,
                           given.globals,
                           given.layout,
                           m_arrays.data(),
                           has_outputs ? m_arrays.size() : 0,
                           const_cast<const chiaro_closure **>(reinterpret_cast<chiaro_closure **>(given.ci)),
                           this};
  const bool forces_rays = group->raytypes_on | group->raytypes_off;
  const int raytype =
      forces_rays
          ? std::exchange(*given.raytype, (*given.raytype | group->raytypes_on) & ~group->raytypes_off)
          : 0;
  points = &given;
  const chiaro_error *error = step(&view);
  points = nullptr;
  if (forces_rays) {
    *given.raytype = raytype;
  }
  const bool is_well = !error || system.passes(error);
  if (thrown) {
    rethrow();
  }
  return is_well;
}

bool ShadingContext::execute(const Points &given) {
  if (!m_outline->entry_layers.empty()) {
    return begin(given) && execute_layer(given, int(group->layers().size()) - 1);
  }
  m_has_run = true;
  return run(given, [&](const chiaro_points *view) { return chiaro_shade(m_context, program->code, view); });
}

bool ShadingContext::begin(const Points &given) {
  return m_outline->entry_layers.empty() || run(given, [&](const chiaro_points *view) {
           return chiaro_shade_begin(m_context, program->code, view);
         });
}

bool ShadingContext::execute_layer(const Points &given, const ShadingSystem::Layer &which) {
  if (!group) {
    return false;
  }
  int layer = which.symbol ? which.symbol->layer : which.number;
  layer = which.name.empty() ? layer : group->find_layer(which.name);
  const std::vector<int> &entries = m_outline->entry_layers;
  if (entries.empty() && layer == int(group->layers().size()) - 1) {
    return m_has_run || execute(given);
  }
  if (std::find(entries.begin(), entries.end(), layer) == entries.end()) {
    return system.fail("only an entry layer can be executed, or the last layer of a group that has none");
  }
  return run(given, [&](const chiaro_points *view) { return chiaro_shade_layer(m_context, layer, view); });
}

bool ShadingContext::read_user_data(const chiaro_question &question, int lane, void *answer) const {
  for (const SymLocationDesc &place : m_outline->user_data) {
    if (points->user_data && place.name.hash() == question.name.token &&
        place.type.equivalent(type_desc(question.type))) {
      const char *source = static_cast<const char *>(points->user_data) + place.offset +
                           place.stride * points->shade_indices[lane];
      std::memcpy(answer, source, place.derivs ? question.size : place.type.size());
      return true;
    }
  }
  return false;
}

const void *ShadingContext::address_of(const ShaderSymbol &symbol) const {
  const bool is_own = group && !m_outline->symbols.empty() && &symbol >= &m_outline->symbols.front() &&
                      &symbol <= &m_outline->symbols.back();
  return is_own ? reinterpret_cast<const char *>(m_heap.data()) + symbol.offset * m_width : nullptr;
}

TextureSystem::Perthread *ShadingContext::texture_thread_info() {
  // Without one of the host's, each call takes that of the thread that it is on.
  return texture_thread ? texture_thread : system.textures->get_perthread_info();
}

void ShadingContext::rethrow() { std::rethrow_exception(std::exchange(thrown, nullptr)); }

OSL_NAMESPACE_END
