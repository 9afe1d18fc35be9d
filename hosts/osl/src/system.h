// The state behind a ShadingSystem.
#pragma once

#include <OSL/genclosure.h>
#include <OSL/oslexec.h>
#include <OSL/rendererservices.h>

#include <deque>
#include <map>
#include <mutex>

#include "bindings.h"

OSL_NAMESPACE_BEGIN
namespace pvt {

struct Closure {
  ustring name;
  int id;
  /// With the row that ends them.
  std::vector<ClosureParam> params;
  PrepareClosureFunc prepare;
  SetupClosureFunc setup;
};

/// A value that a host has given, with its own copy of the data.
struct Value {
  chiaro_type type;
  std::vector<float> numbers;
  std::vector<ustring> strings;

  Value(chiaro_type of, const void *data);
  chiaro_value view() const;
};

/// The settings at one time. A chiaro_system cannot change, so each change leads to a new one.
struct Generation {
  int number = 0;
  Handle<chiaro_system> system;
  std::map<int, Closure> closures;
  std::mutex loading;
  std::map<std::string, Handle<chiaro_shader>> loaded;
};

class System {
public:
  System(RendererServices *services, TextureSystem *images, ErrorHandler *handler);

  /// Tells the error handler. A recent error or warning is not repeated.
  void tell(ErrorHandler::ErrCode kind, const std::string &text);
  bool fail(const std::string &text);
  bool passes(const Error &error) { return !error || fail(error->message); }

  bool set_attribute(const std::string &name, TypeDesc type, const void *value);
  bool get_attribute(const std::string &name, TypeDesc type, void *value);
  bool is_on(const std::string &option);
  void register_closure(Closure closure);
  bool register_shader(const std::string &name, const std::string &oso);

  /// Null after a failure.
  std::shared_ptr<Generation> generation();
  chiaro_shader *load(Generation &from, const std::string &name);

  RendererServices *const renderer;
  TextureSystem *const textures;
  /// The width that optimize_group compiles for.
  std::atomic<int> width{1};
  std::atomic<int> groups_begun{0};
  std::atomic<int> groups_compiled{0};

  /// Guards the members below.
  std::recursive_mutex mutex;
  std::vector<std::string> ray_types{"camera",  "shadow", "reflection", "refraction",
                                     "diffuse", "glossy", "subsurface", "displacement"};
  std::vector<ustring> renderer_outputs;
  std::vector<SymLocationDesc> symlocs;
  std::deque<Closure> closures;
  std::vector<std::weak_ptr<ShaderGroup>> groups;
  ShaderGroupRef last_group;

private:
  bool set_option(const std::string &name, const std::string &value);
  const chiaro_error *build(Generation &next);

  std::vector<std::pair<std::string, std::string>> m_options;
  std::vector<std::string> m_writable_folders;
  std::map<std::string, Handle<chiaro_shader>> m_registered;
  std::shared_ptr<Generation> m_generation;
  int m_generations = 0;

  std::mutex m_telling;
  ErrorHandler *m_errors;
  std::deque<std::string> m_recent;
};

/// The names in an attribute whose type is a string or an array of them.
std::vector<ustring> names_in(TypeDesc type, const void *value);

/// OpenImageIO's shared texture system.
TextureSystem *shared_textures();

} // namespace pvt
OSL_NAMESPACE_END
