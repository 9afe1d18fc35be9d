#include "group.h"

#include "context.h"
#include "services.h"

OSL_NAMESPACE_BEGIN
using namespace pvt;
using Lock = std::lock_guard<std::recursive_mutex>;

chiaro_setting Setting::view() const {
  return {name.c_str(), value.view(), (hints & ParamHints::interpolated) != ParamHints::none,
          (hints & ParamHints::interactive) != ParamHints::none};
}

ShaderGroup::ShaderGroup(System &owner, string_view called)
    : system(owner), name(called), id(++owner.groups_begun), m_generation(owner.generation()) {
  if (m_generation) {
    system.passes(chiaro_group_new(m_generation->system, name.c_str(), handle.result()));
  }
}

bool ShaderGroup::may_change() {
  const Lock lock(m_mutex);
  return handle && (!m_outline || system.fail("the group \"" + name.string() +
                                              "\" is already compiled, and cannot change"));
}

bool ShaderGroup::parse(const std::string &text) {
  Result<chiaro_group_info> info;
  if (!may_change() || !system.passes(chiaro_group_parse(handle, text.c_str())) ||
      !system.passes(chiaro_group_describe(handle, info.result()))) {
    return false;
  }
  if (*info->warnings) {
    system.tell(ErrorHandler::EH_WARNING, info->warnings);
  }
  return true;
}

bool ShaderGroup::add_layer(const std::string &shader, const std::string &layer) {
  const std::vector<Setting> given = std::move(pending);
  pending.clear();
  const auto current = system.generation();
  chiaro_shader *found = current && may_change() ? system.load(*current, shader) : nullptr;
  if (!found) {
    return false;
  }
  std::vector<chiaro_setting> settings;
  settings.reserve(given.size());
  for (const Setting &setting : given) {
    settings.push_back(setting.view());
  }
  const Lock lock(m_mutex);
  m_layers.clear();
  const Error error = chiaro_group_add_layer(handle, layer.c_str(), found, settings.data(), settings.size());
  if (error && error->kind == CHIARO_REFUSED_SETTING) {
    system.tell(ErrorHandler::EH_WARNING, error->message);
    return true;
  }
  return system.passes(error);
}

bool ShaderGroup::connect(const std::string &from_layer, const std::string &from, const std::string &to_layer,
                          const std::string &to) {
  return may_change() && system.passes(chiaro_group_connect(handle, from_layer.c_str(), from.c_str(),
                                                            to_layer.c_str(), to.c_str()));
}

bool ShaderGroup::change(int layer, const Setting &setting) {
  // Only a program knows whether the parameter is interactive.
  if (!needs()) {
    return false;
  }
  const Lock lock(m_mutex);
  const chiaro_setting view = setting.view();
  for (const Program &compiled : m_programs) {
    if (compiled.code && !system.passes(chiaro_program_set(compiled.code, layer, &view))) {
      return false;
    }
  }
  m_changes.insert_or_assign({layer, setting.name.string()}, setting);
  return true;
}

const std::vector<ustring> &ShaderGroup::layers() const {
  const Lock lock(m_mutex);
  Result<chiaro_group_info> info;
  if (m_layers.empty() && handle && system.passes(chiaro_group_describe(handle, info.result()))) {
    for (size_t i = 0; i < info->layers_count; i++) {
      m_layers.emplace_back(info->layers[i]);
    }
  }
  return m_layers;
}

int ShaderGroup::find_layer(ustring layer) const {
  const std::vector<ustring> &names = layers();
  return int(names.rend() - std::find(names.rbegin(), names.rend(), layer)) - 1;
}

void ShaderGroup::add_outputs(Outline &made, ustring path, const SymLocationDesc *place) const {
  Result<chiaro_matches> matches;
  if (!system.passes(chiaro_group_find(handle, path.c_str(), matches.result()))) {
    return;
  }
  // The matches start with the last layer, whose value must be the one that is written last.
  for (size_t i = matches->items_count; i-- > 0;) {
    const chiaro_match &match = matches->items[i];
    const ShaderSymbol symbol{match.layer, ustring(match.name), type_desc(match.type), made.heap_bytes};
    if (std::none_of(made.symbols.begin(), made.symbols.end(), [&](const ShaderSymbol &known) {
          return known.layer == symbol.layer && known.name == symbol.name;
        })) {
      made.symbols.push_back(symbol);
      made.heap_bytes += (symbol.type.size() + 7) / 8 * 8;
    }
    if (place && place->type.equivalent(symbol.type)) {
      made.placements.push_back(
          {{symbol.layer, symbol.name.c_str(), place->derivs}, place->offset, place->stride});
    } else if (place) {
      system.fail("the symloc \"" + path.string() + "\" is a " + place->type.c_str() +
                  ", and its parameter a " + symbol.type.c_str());
    }
  }
}

void ShaderGroup::add_user_data(Outline &made, SymLocationDesc place) const {
  Result<chiaro_matches> matches;
  if (!system.passes(chiaro_group_find(handle, place.name.c_str(), matches.result())) ||
      matches->items_count == 0) {
    return;
  }
  place.name = ustring(matches->items[0].name);
  for (const SymLocationDesc &other : made.user_data) {
    if (other.name == place.name && other.type.equivalent(place.type) &&
        (other.offset != place.offset || other.stride != place.stride)) {
      system.fail("all layers share the user data \"" + place.name.string() +
                  "\", so it cannot have two symlocs");
    }
  }
  made.user_data.push_back(place);
}

const Outline &ShaderGroup::outline() const {
  const Lock lock(m_mutex);
  if (m_outline) {
    return *m_outline;
  }
  Outline made;
  std::vector<ustring> outputs = m_renderer_outputs;
  {
    const Lock shared(system.mutex);
    outputs.insert(outputs.end(), system.renderer_outputs.begin(), system.renderer_outputs.end());
  }
  for (const ustring &output : outputs) {
    add_outputs(made, output, nullptr);
  }
  for (const SymLocationDesc &place : symlocs) {
    if (place.arena == SymArena::Outputs) {
      add_outputs(made, place.name, &place);
    } else {
      add_user_data(made, place);
    }
  }
  for (const ustring &entry : m_entry_layers) {
    if (const int layer = find_layer(entry); layer >= 0) {
      made.entry_layers.push_back(layer);
    } else {
      system.fail("the entry layer \"" + entry.string() + "\" is not in the group \"" + name.string() + "\"");
    }
  }
  return m_outline.emplace(std::move(made));
}

const Program &ShaderGroup::compile(int width, ShadingContext *context) {
  const Lock lock(m_mutex);
  Program &made = m_programs[slot(width)];
  if (is_compiled(width)) {
    return made;
  }
  made.generation = system.generation();
  Handle<chiaro_group> current;
  if (made.generation && !layers().empty() &&
      system.passes(chiaro_group_copy(made.generation->system, handle, current.result()))) {
    const Outline &plan = outline();
    made.outline = &plan;
    made.generation_number = made.generation->number;
    std::vector<chiaro_output> outputs;
    outputs.reserve(plan.symbols.size() + plan.placements.size());
    for (const ShaderSymbol &symbol : plan.symbols) {
      outputs.push_back({symbol.layer, symbol.name.c_str(), false});
    }
    for (const Placement &placement : plan.placements) {
      outputs.push_back(placement.output);
    }
    const chiaro_program_options options{width == 4 ? 8 : width,   outputs.data(),           outputs.size(),
                                         plan.entry_layers.data(), plan.entry_layers.size(), false};
    std::optional<ShadingContext> spare;
    ShadingContext &asking = context ? *context : spare.emplace(system, nullptr, nullptr);
    // Only texture_handle looks at `host`, and only during this call.
    const chiaro_services services = services_for(width, asking);
    if (system.passes(chiaro_group_compile(current, &options, &services, made.code.result()))) {
      system.groups_compiled++;
      for (const auto &[key, setting] : m_changes) {
        const chiaro_setting view = setting.view();
        system.passes(chiaro_program_set(made.code, key.first, &view));
      }
    }
    if (asking.thrown) {
      made.code = nullptr;
      asking.rethrow();
    }
  }
  m_ready[slot(width)].store(&made, std::memory_order_release);
  return made;
}

const Needs *ShaderGroup::needs() {
  const Lock lock(m_mutex);
  if (m_needs) {
    return &*m_needs;
  }
  const Program *any = std::find_if(m_programs.begin(), m_programs.end(),
                                    [](const Program &compiled) { return compiled.code != nullptr; });
  any = any == m_programs.end() ? program(system.width, nullptr) : any;
  if (!any) {
    return nullptr;
  }
  const chiaro_program_info &info = *chiaro_program_describe(any->code);
  Needs &found = m_needs.emplace();
  for (const chiaro_need *need = info.needs; need < info.needs + info.needs_count; need++) {
    Needs::List &list = found.by_kind[need->kind];
    list.has_unknown |= !need->is_known;
    if (need->is_known) {
      list.names.emplace_back(need->name);
      list.scopes.emplace_back(need->object);
      list.types.push_back(type_desc(need->type));
    }
  }
  const auto note = [&](const char *const *names, size_t count, int &bits) {
    for (size_t i = 0; i < count; i++) {
      const ustring global(names[i]);
      const int bit = int(ShadingSystem::globals_bit(global));
      if (bit & ~(found.globals_read | found.globals_written)) {
        found.globals.push_back(global);
      }
      bits |= bit;
    }
  };
  note(info.globals_read, info.globals_read_count, found.globals_read);
  note(info.globals_written, info.globals_written_count, found.globals_written);
  return &found;
}

OSL_NAMESPACE_END
