// The functions of ShadingSystem that build groups and look into them.
#include <OSL/oslquery.h>

#include "context.h"

OSL_NAMESPACE_BEGIN
using namespace pvt;
using Lock = std::lock_guard<std::recursive_mutex>;

namespace {
/// In the order of their SGBits.
const char *const global_names[] = {"P",    "I",    "N",     "Ng",      "u",  "v", "dPdu",
                                    "dPdv", "time", "dtime", "dPdtime", "Ps", "Ci"};

std::optional<Setting> setting_of(System &system, string_view name, TypeDesc type, const void *value,
                                  ParamHints hints) {
  const auto known = chiaro_type_of(type);
  if (!known || known->base == CHIARO_CLOSURE || !value) {
    system.fail("the parameter \"" + std::string(name) + "\" cannot be given " +
                (value ? std::string("a ") + type.c_str() : "a null value"));
    return {};
  }
  return Setting{ustring(name), Value(*known, value), hints};
}

/// Calls `action` with the group that was begun last.
template <typename Action>
bool with_last_group(System &system, Action action) {
  ShaderGroupRef group;
  {
    const Lock lock(system.mutex);
    group = system.last_group;
  }
  return group ? action(*group) : system.fail("no group has been begun");
}
} // namespace

ShadingSystem::ShadingSystem(RendererServices *renderer, TextureSystem *textures, ErrorHandler *errors) {
  static RendererServices plain;
  renderer = renderer ? renderer : &plain;
  m_system = std::make_unique<System>(renderer, textures ? textures : renderer->texturesys(), errors);
}

ShadingSystem::~ShadingSystem() = default;

RendererServices *ShadingSystem::renderer() const { return m_system->renderer; }

TextureSystem *ShadingSystem::texturesys() const { return m_system->textures; }

std::string ShadingSystem::getstats(int level) const {
  return level <= 0 ? ""
                    : OSL_INTRO_STRING "\n  Groups begun: " + std::to_string(m_system->groups_begun) +
                          "\n  Programs compiled: " + std::to_string(m_system->groups_compiled) + "\n";
}

bool ShadingSystem::attribute(ShaderGroup *group, string_view name, TypeDesc type, const void *value) {
  return group ? group->set_attribute(name, type, value) : m_system->set_attribute(name, type, value);
}

bool ShadingSystem::getattribute(ShaderGroup *group, string_view name, TypeDesc type, void *value) {
  return group ? group->get_attribute(name, type, value) : m_system->get_attribute(name, type, value);
}

bool ShadingSystem::getattribute(ShaderGroup *group, string_view name, double &value) {
  float single = 0;
  const bool is_known = getattribute(group, name, single);
  value = is_known ? single : value;
  return is_known;
}

bool ShadingSystem::getattribute(ShaderGroup *group, string_view name, std::string &value) {
  ustring text;
  const bool is_known = getattribute(group, name, text);
  value = is_known ? text.string() : value;
  return is_known;
}

void ShadingSystem::register_closure(string_view name, int id, const ClosureParam *params,
                                     PrepareClosureFunc prepare, SetupClosureFunc setup) {
  Closure closure{ustring(name), id, {}, prepare, setup};
  for (; params && params->type != TypeDesc(); params++) {
    if (!chiaro_type_of(params->type) || size_t(params->field_size) < params->type.size()) {
      m_system->fail("closure \"" + std::string(name) + "\" has a field that cannot hold a " +
                     params->type.c_str());
      return;
    }
    closure.params.push_back({params->type, params->offset,
                              params->key ? ustring(params->key).c_str() : nullptr, params->field_size});
  }
  closure.params.push_back(params ? *params : ClosureParam{});
  m_system->register_closure(std::move(closure));
}

bool ShadingSystem::query_closure(const char **name, int *id, const ClosureParam **params) {
  const Lock lock(m_system->mutex);
  for (const Closure &closure : m_system->closures) {
    if (name && *name ? closure.name == *name : id && closure.id == *id) {
      if (name) {
        *name = closure.name.c_str();
      }
      if (id) {
        *id = closure.id;
      }
      if (params) {
        *params = closure.params.data();
      }
      return true;
    }
  }
  return false;
}

int ShadingSystem::raytype_bit(ustring name) {
  const Lock lock(m_system->mutex);
  const auto &names = m_system->ray_types;
  const auto found = std::find(names.begin(), names.end(), name.string());
  return found == names.end() ? 0 : int(1U << (found - names.begin()));
}

void ShadingSystem::set_raytypes(ShaderGroup *group, int on, int off) {
  if (group) {
    group->raytypes_on = on;
    group->raytypes_off = off;
  }
}

SGBits ShadingSystem::globals_bit(ustring name) {
  const auto *found = std::find(std::begin(global_names), std::end(global_names), name.string());
  return found == std::end(global_names) ? SGBits::None : SGBits(1 << (found - global_names));
}

ustring ShadingSystem::globals_name(SGBits bit) {
  for (const char *name : global_names) {
    if (globals_bit(ustring(name)) == bit) {
      return ustring(name);
    }
  }
  return {};
}

bool ShadingSystem::LoadMemoryCompiledShader(string_view name, string_view oso) {
  return m_system->register_shader(name, oso);
}

ShaderGroupRef ShadingSystem::ShaderGroupBegin(string_view name) {
  auto group = std::make_shared<ShaderGroup>(*m_system, name);
  const Lock lock(m_system->mutex);
  auto &groups = m_system->groups;
  if (groups.size() == groups.capacity()) {
    groups.erase(
        std::remove_if(groups.begin(), groups.end(), [](const auto &known) { return known.expired(); }),
        groups.end());
  }
  groups.push_back(group);
  group->symlocs = m_system->symlocs;
  m_system->last_group = group;
  return group;
}

ShaderGroupRef ShadingSystem::ShaderGroupBegin(string_view name, string_view /*usage*/,
                                               string_view serialized) {
  ShaderGroupRef group = ShaderGroupBegin(name);
  return serialized.empty() || group->parse(serialized) ? group : nullptr;
}

bool ShadingSystem::Parameter(ShaderGroup &group, string_view name, TypeDesc type, const void *value,
                              ParamHints hints) {
  auto setting = setting_of(*m_system, name, type, value, hints);
  if (setting) {
    group.pending.push_back(std::move(*setting));
  }
  return setting.has_value();
}

bool ShadingSystem::Shader(ShaderGroup &group, string_view /*usage*/, string_view shader, string_view layer) {
  return group.add_layer(shader, layer);
}

bool ShadingSystem::ConnectShaders(ShaderGroup &group, string_view from_layer, string_view from,
                                   string_view to_layer, string_view to) {
  return group.connect(from_layer, from, to_layer, to);
}

bool ShadingSystem::ShaderGroupEnd(ShaderGroup &group) {
  group.is_complete = true;
  const Lock lock(m_system->mutex);
  const bool is_well = group.handle;
  if (m_system->last_group.get() == &group) {
    m_system->last_group.reset();
  }
  return is_well;
}

bool ShadingSystem::Parameter(string_view name, TypeDesc type, const void *value, ParamHints hints) {
  return with_last_group(*m_system,
                         [&](ShaderGroup &group) { return Parameter(group, name, type, value, hints); });
}

bool ShadingSystem::Shader(string_view usage, string_view shader, string_view layer) {
  return with_last_group(*m_system, [&](ShaderGroup &group) { return Shader(group, usage, shader, layer); });
}

bool ShadingSystem::ConnectShaders(string_view from_layer, string_view from, string_view to_layer,
                                   string_view to) {
  return with_last_group(
      *m_system, [&](ShaderGroup &group) { return ConnectShaders(group, from_layer, from, to_layer, to); });
}

bool ShadingSystem::ShaderGroupEnd() {
  return with_last_group(*m_system, [&](ShaderGroup &group) { return ShaderGroupEnd(group); });
}

bool ShadingSystem::ReParameter(ShaderGroup &group, string_view layer, string_view name, TypeDesc type,
                                const void *value) {
  const int index = group.find_layer(ustring(layer));
  if (index < 0) {
    return m_system->fail("no layer is called \"" + std::string(layer) + "\"");
  }
  const auto setting = setting_of(*m_system, name, type, value, ParamHints::none);
  return setting && group.change(index, *setting);
}

void ShadingSystem::add_symlocs(ShaderGroup *group, cspan<SymLocationDesc> symlocs) {
  if (group && !group->may_change()) {
    return;
  }
  const Lock lock(m_system->mutex);
  for (const SymLocationDesc &added : symlocs) {
    if (added.arena != SymArena::Outputs && added.arena != SymArena::UserData) {
      m_system->fail("the symloc \"" + added.name.string() + "\" must be in the arena Outputs or UserData");
    } else if (const SymLocationDesc *replaced = find_symloc(group, added.name, added.arena)) {
      *const_cast<SymLocationDesc *>(replaced) = added;
    } else {
      (group ? group->symlocs : m_system->symlocs).push_back(added);
    }
  }
}

void ShadingSystem::clear_symlocs(ShaderGroup *group) {
  if (!group || group->may_change()) {
    const Lock lock(m_system->mutex);
    (group ? group->symlocs : m_system->symlocs).clear();
  }
}

const SymLocationDesc *ShadingSystem::find_symloc(const ShaderGroup *group, ustring name,
                                                  SymArena arena) const {
  for (const SymLocationDesc &known : group ? group->symlocs : m_system->symlocs) {
    if (known.name == name && (arena == SymArena::Unknown || known.arena == arena)) {
      return &known;
    }
  }
  return nullptr;
}

int ShadingSystem::find_layer(const ShaderGroup &group, ustring layer) const {
  return group.find_layer(layer);
}

bool OSLQuery::init(const ShaderGroup *group, int layer) {
  Handle<chiaro_shader> shader;
  const Error error = chiaro_group_shader(group ? static_cast<chiaro_group *>(group->handle) : nullptr, layer,
                                          shader.result());
  if (error) {
    m_error = "the group has no layer " + std::to_string(layer);
  }
  return !error && describe(shader);
}

OSLQuery ShadingSystem::oslquery(const ShaderGroup &group, int layer) { return {&group, layer}; }

bool ShadingSystem::archive_shadergroup(ShaderGroup &group, string_view path) {
  return m_system->passes(chiaro_group_archive(group.handle, std::string(path).c_str()));
}

const ShaderSymbol *ShadingSystem::find_symbol(const ShaderGroup &group, ustring layer, ustring name) const {
  const ShaderSymbol *last = nullptr;
  for (const ShaderSymbol &symbol : group.outline().symbols) {
    if (symbol.name == name && (layer.empty() || group.layers()[symbol.layer] == layer) &&
        (!last || symbol.layer > last->layer)) {
      last = &symbol;
    }
  }
  return last;
}

const ShaderSymbol *ShadingSystem::find_symbol(const ShaderGroup &group, ustring path) const {
  // A layer's name may have dots, and so does that of a struct's field.
  const ShaderSymbol *found = nullptr;
  for (size_t dot = path.find('.'); !found && dot != ustring::npos; dot = path.find('.', dot + 1)) {
    found = find_symbol(group, path.substr(0, dot), path.substr(dot + 1));
  }
  return found ? found : find_symbol(group, ustring(), path);
}

TypeDesc ShadingSystem::symbol_typedesc(const ShaderSymbol *symbol) const {
  return symbol ? symbol->type : TypeDesc();
}

const void *ShadingSystem::symbol_address(const ShadingContext &context, const ShaderSymbol *symbol) const {
  return symbol ? context.address_of(*symbol) : nullptr;
}

const void *ShadingSystem::get_symbol(const ShadingContext &context, ustring layer, ustring name,
                                      TypeDesc &type) const {
  const ShaderSymbol *symbol = context.group ? find_symbol(*context.group, layer, name) : nullptr;
  type = symbol_typedesc(symbol);
  return symbol_address(context, symbol);
}

const void *ShadingSystem::get_symbol(const ShadingContext &context, ustring path, TypeDesc &type) const {
  const ShaderSymbol *symbol = context.group ? find_symbol(*context.group, path) : nullptr;
  type = symbol_typedesc(symbol);
  return symbol_address(context, symbol);
}

OSL_NAMESPACE_END
