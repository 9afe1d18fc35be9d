#include "system.h"

#include <algorithm>
#include <cstring>

OSL_NAMESPACE_BEGIN
namespace pvt {
namespace {
using Lock = std::lock_guard<std::recursive_mutex>;

constexpr size_t remembered_complaints = 25;

/// What getattribute says of an option that was never set.
const std::map<std::string, std::string> usual_options = {{"colorspace", "Rec709"},
                                                          {"commonspace", "world"},
                                                          {"debug_nan", "0"},
                                                          {"debug_uninit", "0"},
                                                          {"error_repeats", "0"},
                                                          {"greedyjit", "0"},
                                                          {"lazyglobals", "1"},
                                                          {"lazylayers", "1"},
                                                          {"lazyunconnected", "1"},
                                                          {"lockgeom", "1"},
                                                          {"max_warnings_per_thread", "100"},
                                                          {"optimize", "2"},
                                                          {"range_checking", "1"},
                                                          {"searchpath:shader", ""},
                                                          {"strict_messages", "1"},
                                                          {"unknown_coordsys_error", "1"}};

std::vector<std::string> texts_of(const std::vector<ustring> &names) {
  std::vector<std::string> texts;
  texts.reserve(names.size());
  for (const ustring &name : names) {
    texts.push_back(name.string());
  }
  return texts;
}

/// A closure as the C API takes it. A keyword's default is what `prepare` leaves in the struct.
class ClosureDescription {
public:
  ClosureDescription(const Closure &closure, RendererServices *renderer) {
    const ClosureParam &end = closure.params.back();
    struct alignas(64) Line {
      char bytes[64];
    };
    std::vector<Line> prepared(end.offset / sizeof(Line) + 1);
    if (closure.prepare) {
      closure.prepare(renderer, closure.id, prepared.data());
    }
    for (const ClosureParam *param = closure.params.data(); param != &end; param++) {
      const char *data = reinterpret_cast<const char *>(prepared.data()) + param->offset;
      std::vector<ustring> strings;
      for (size_t i = 0;
           param->key && param->type.basetype == TypeDesc::STRING && i < param->type.numelements(); i++) {
        strings.push_back(ustring_from(reinterpret_cast<const ustringhash *>(data)[i]));
      }
      const bool has_default = param->key && param->type.basetype != TypeDesc::PTR;
      const void *value = strings.empty() ? static_cast<const void *>(data) : strings.data();
      m_defaults.emplace_back(chiaro_type_of(param->type).value_or(chiaro_type{CHIARO_STRUCT, 0}),
                              has_default ? value : nullptr);
      m_fields.push_back({m_defaults.back().view(), param->offset, param->key});
    }
    type = {
        closure.name.c_str(), closure.id,     end.offset, end.field_size, closure.prepare || closure.setup,
        m_fields.data(),      m_fields.size()};
  }

  chiaro_closure_type type{};

private:
  std::deque<Value> m_defaults;
  std::vector<chiaro_closure_field> m_fields;
};
} // namespace

std::vector<ustring> names_in(TypeDesc type, const void *value) {
  const auto *texts = static_cast<const char *const *>(value);
  std::vector<ustring> names;
  for (size_t i = 0; texts && i < type.numelements(); i++) {
    names.emplace_back(texts[i]);
  }
  return names;
}

TextureSystem *shared_textures() {
  // OpenImageIO 3 gives a shared_ptr, and keeps one of its own.
  return &*TextureSystem::create(true);
}

Value::Value(chiaro_type of, const void *data) : type(of) {
  if (of.base == CHIARO_STRING) {
    strings = names_in(type_desc(of), data);
  } else if (data && of.base != CHIARO_CLOSURE && of.base != CHIARO_STRUCT) {
    numbers.resize(type_desc(of).basevalues());
    std::memcpy(numbers.data(), data, sizeof(float) * numbers.size());
  }
}

chiaro_value Value::view() const {
  // A ustring is a pointer to its characters.
  return {type, strings.empty() ? static_cast<const void *>(numbers.data()) : strings.data()};
}

System::System(RendererServices *services, TextureSystem *images, ErrorHandler *handler)
    : renderer(services), textures(images), m_errors(handler ? handler : &ErrorHandler::default_handler()) {}

void System::tell(ErrorHandler::ErrCode kind, const std::string &text) {
  const bool may_repeat = kind == ErrorHandler::EH_MESSAGE || is_on("error_repeats");
  const std::lock_guard lock(m_telling);
  if (!may_repeat) {
    if (std::find(m_recent.begin(), m_recent.end(), text) != m_recent.end()) {
      return;
    }
    m_recent.push_front(text);
    m_recent.resize(std::min(m_recent.size(), remembered_complaints));
  }
  (*m_errors)(kind, text);
}

bool System::fail(const std::string &text) {
  tell(ErrorHandler::EH_ERROR, text);
  return false;
}

bool System::set_attribute(const std::string &name, TypeDesc type, const void *value) {
  const Lock lock(mutex);
  if (type.basetype == TypeDesc::STRING && (name == "raytypes" || name == "chiaro:allow_writes")) {
    if (name == "raytypes" && type.numelements() > 32) {
      return fail("there can be at most 32 ray types");
    }
    (name == "raytypes" ? ray_types : m_writable_folders) = texts_of(names_in(type, value));
    m_generation.reset();
    return true;
  }
  if (type.basetype == TypeDesc::STRING && name == "renderer_outputs") {
    renderer_outputs = names_in(type, value);
    return true;
  }
  if (type == TypeString) {
    return set_option(name, names_in(type, value).at(0).string());
  }
  if (type == TypeInt || type == TypeFloat) {
    return set_option(name, type == TypeInt ? OIIO::Strutil::to_string(*static_cast<const int *>(value))
                                            : OIIO::Strutil::to_string(*static_cast<const float *>(value)));
  }
  return fail("the attribute \"" + name + "\" takes no " + type.c_str());
}

bool System::set_option(const std::string &name, const std::string &value) {
  // A system with only this option says whether there is such a one.
  const chiaro_option option{name.c_str(), value.c_str()};
  chiaro_system_options alone{};
  alone.options = &option;
  alone.options_count = 1;
  Handle<chiaro_system> trial;
  Result<char> warnings;
  if (!passes(chiaro_system_new(&alone, trial.result())) ||
      !passes(chiaro_system_warnings(trial, warnings.result()))) {
    return false;
  }
  if (*warnings) {
    tell(ErrorHandler::EH_WARNING, std::string(warnings));
    // The other options of a list still count.
    if (name != "options") {
      return false;
    }
  }
  const auto same = std::find_if(m_options.begin(), m_options.end(), [&](const auto &given) {
    return given.first == name && (name != "options" || given.second == value);
  });
  if (same == m_options.end() || same->second != value || same + 1 != m_options.end()) {
    m_generation.reset();
  }
  if (same != m_options.end()) {
    m_options.erase(same);
  }
  m_options.emplace_back(name, value);
  return !*warnings;
}

bool System::get_attribute(const std::string &name, TypeDesc type, void *value) {
  const Lock lock(mutex);
  std::optional<std::string> text;
  if (const auto usual = usual_options.find(name); usual != usual_options.end()) {
    text = usual->second;
  } else if (name == "stat:groups" || name == "stat:groups_compiled") {
    text = std::to_string(name == "stat:groups" ? groups_begun : groups_compiled);
  }
  for (const auto &[option, given] : m_options) {
    if (option == name) {
      text = given;
    }
    for (const string_view &item :
         option == "options" ? OIIO::Strutil::splitsv(given, ",") : std::vector<string_view>()) {
      const auto parts = OIIO::Strutil::splitsv(item, "=", 2);
      if (parts.size() == 2 && OIIO::Strutil::strip(parts[0]) == name) {
        text = std::string(OIIO::Strutil::strip(parts[1], " \"'"));
      }
    }
  }
  if (text && type == TypeString) {
    *static_cast<ustring *>(value) = ustring(*text);
  } else if (text && type == TypeInt && OIIO::Strutil::string_is_int(*text)) {
    *static_cast<int *>(value) = OIIO::Strutil::stoi(*text);
  } else if (text && type == TypeFloat && OIIO::Strutil::string_is_float(*text)) {
    *static_cast<float *>(value) = OIIO::Strutil::stof(*text);
  } else {
    return false;
  }
  return true;
}

bool System::is_on(const std::string &option) {
  int value = 0;
  return get_attribute(option, TypeInt, &value) && value != 0;
}

void System::register_closure(Closure closure) {
  const Lock lock(mutex);
  const auto replaced = std::find_if(closures.begin(), closures.end(),
                                     [&](const Closure &known) { return known.name == closure.name; });
  (replaced == closures.end() ? closures.emplace_back() : *replaced) = std::move(closure);
  m_generation.reset();
}

bool System::register_shader(const std::string &name, const std::string &oso) {
  Handle<chiaro_shader> shader;
  if (!passes(chiaro_shader_parse(name.c_str(), oso.c_str(), shader.result()))) {
    return false;
  }
  const Lock lock(mutex);
  if (m_registered.count(name)) {
    if (!is_on("allow_shader_replacement")) {
      return false;
    }
    m_generation.reset();
  }
  if (m_generation && !passes(chiaro_system_register(m_generation->system, name.c_str(), shader))) {
    return false;
  }
  m_registered[name] = std::move(shader);
  return true;
}

const chiaro_error *System::build(Generation &next) {
  std::vector<chiaro_option> options;
  options.reserve(m_options.size());
  for (const auto &[name, value] : m_options) {
    options.push_back({name.c_str(), value.c_str()});
  }
  std::deque<ClosureDescription> descriptions;
  std::vector<chiaro_closure_type> types;
  for (const Closure &closure : closures) {
    types.push_back(descriptions.emplace_back(closure, renderer).type);
    next.closures[closure.id] = closure;
  }
  const auto rays = c_strings(ray_types);
  const auto writable = c_strings(m_writable_folders);
  chiaro_system_options settings{};
  settings.options = options.data();
  settings.options_count = options.size();
  settings.writable_folders = writable.data();
  settings.writable_folders_count = writable.size();
  settings.ray_types = rays.data();
  settings.ray_types_count = rays.size();
  settings.closures = types.data();
  settings.closures_count = types.size();
  settings.ignores_sources = true;
  const chiaro_error *error = chiaro_system_new(&settings, next.system.result());
  for (auto shader = m_registered.begin(); !error && shader != m_registered.end(); ++shader) {
    error = chiaro_system_register(next.system, shader->first.c_str(), shader->second);
  }
  return error;
}

std::shared_ptr<Generation> System::generation() {
  const Lock lock(mutex);
  if (!m_generation) {
    // What shaders have added to point clouds is saved once nothing can add more.
    const std::shared_ptr<Generation> next(new Generation, [](Generation *ended) {
      if (const Error error = ended->system ? chiaro_system_save_clouds(ended->system) : nullptr;
          error && error->kind == CHIARO_BAD_INPUT) {
        ErrorHandler::default_handler()(ErrorHandler::EH_ERROR, error->message);
      }
      delete ended;
    });
    next->number = ++m_generations;
    if (renderer->supports("OptiX")) {
      fail("Chiaro's C++ API shades on the CPU, and this renderer asks for OptiX");
    } else if (passes(build(*next))) {
      m_generation = next;
    }
  }
  return m_generation;
}

chiaro_shader *System::load(Generation &from, const std::string &name) {
  Error error;
  chiaro_shader *found = nullptr;
  {
    const std::lock_guard lock(from.loading);
    Handle<chiaro_shader> &shader = from.loaded[name];
    error = shader ? nullptr : chiaro_system_load(from.system, name.c_str(), shader.result());
    found = shader;
  }
  return passes(error) ? found : nullptr;
}

} // namespace pvt
OSL_NAMESPACE_END
