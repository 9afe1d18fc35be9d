#pragma once

#include <OSL/shaderglobals.h>

#include <limits>

OSL_NAMESPACE_BEGIN

class ShaderSymbol;
struct ClosureParam;
struct PerThreadInfo;
template <int Width>
struct BatchedShaderGlobals;
template <typename T, int Width>
struct Wide;

namespace pvt {
class System;
}

using ShaderGroupRef = std::shared_ptr<ShaderGroup>;

/// Called on a closure's struct, before its parameters are filled in and after.
using PrepareClosureFunc = void (*)(RendererServices *, int id, void *data);
using SetupClosureFunc = PrepareClosureFunc;

/// A symloc may use Outputs and UserData, whose bases are given to execute.
enum class SymArena { Unknown, Absolute, Heap, Outputs, UserData, Interactive };

/// Puts a parameter, "NAME" or "LAYER.NAME", at its arena's base + offset + shade index * stride.
struct SymLocationDesc {
  using offset_t = int64_t;
  using stride_t = int64_t;
  static constexpr stride_t AutoStride = std::numeric_limits<stride_t>::min();

  ustring name;
  TypeDesc type;
  offset_t offset = -1;
  stride_t stride = AutoStride;
  SymArena arena = SymArena::Heap;
  bool derivs = false;

  SymLocationDesc() = default;
  SymLocationDesc(string_view path, TypeDesc of, bool with_derivs = false, SymArena in = SymArena::Heap,
                  offset_t at = -1, stride_t step = AutoStride)
      : name(path), type(of), offset(at), stride(step == AutoStride ? stride_t(of.size()) : step), arena(in),
        derivs(with_derivs) {}
};

enum class ParamHints : uint32_t { none = 0, interpolated = 1, interactive = 2 };

constexpr ParamHints operator|(ParamHints a, ParamHints b) { return ParamHints(uint32_t(a) | uint32_t(b)); }
constexpr ParamHints operator&(ParamHints a, ParamHints b) { return ParamHints(uint32_t(a) & uint32_t(b)); }
constexpr ParamHints operator~(ParamHints a) { return ParamHints(~uint32_t(a)); }
inline ParamHints &operator|=(ParamHints &a, ParamHints b) { return a = a | b; }
inline ParamHints &operator&=(ParamHints &a, ParamHints b) { return a = a & b; }
inline ParamHints &set(ParamHints &hints, ParamHints which, bool on = true) {
  return on ? hints |= which : hints &= ~which;
}

/// Builds shader groups and runs them. A function that returns false has told the error handler why,
/// unless it was only asked a question. An exception from a service is thrown again by execute.
class OSLEXECPUBLIC ShadingSystem {
public:
  ShadingSystem(RendererServices *renderer = nullptr, TextureSystem *textures = nullptr,
                ErrorHandler *errors = nullptr);
  ShadingSystem(const ShadingSystem &) = delete;
  ShadingSystem &operator=(const ShadingSystem &) = delete;
  ~ShadingSystem();

  RendererServices *renderer() const;
  TextureSystem *texturesys() const;
  std::string getstats(int level = 1) const;

  // ---- Attributes of a group, or with none of the system. A group keeps those it was compiled with.

  bool attribute(ShaderGroup *group, string_view name, TypeDesc type, const void *value);
  bool attribute(ShaderGroup *group, string_view name, int value) {
    return attribute(group, name, TypeInt, &value);
  }
  bool attribute(ShaderGroup *group, string_view name, float value) {
    return attribute(group, name, TypeFloat, &value);
  }
  bool attribute(ShaderGroup *group, string_view name, double value) {
    return attribute(group, name, float(value));
  }
  bool attribute(ShaderGroup *group, string_view name, string_view value) {
    const ustring kept(value);
    return attribute(group, name, TypeString, &kept);
  }
  bool attribute(string_view name, TypeDesc type, const void *value) {
    return attribute(nullptr, name, type, value);
  }
  template <typename Value>
  bool attribute(string_view name, const Value &value) {
    return attribute(static_cast<ShaderGroup *>(nullptr), name, value);
  }

  bool getattribute(ShaderGroup *group, string_view name, TypeDesc type, void *value);
  bool getattribute(ShaderGroup *group, string_view name, int &value) {
    return getattribute(group, name, TypeInt, &value);
  }
  bool getattribute(ShaderGroup *group, string_view name, float &value) {
    return getattribute(group, name, TypeFloat, &value);
  }
  bool getattribute(ShaderGroup *group, string_view name, ustring &value) {
    return getattribute(group, name, TypeString, &value);
  }
  bool getattribute(ShaderGroup *group, string_view name, char **value) {
    return getattribute(group, name, TypeString, static_cast<void *>(value));
  }
  bool getattribute(ShaderGroup *group, string_view name, double &value);
  bool getattribute(ShaderGroup *group, string_view name, std::string &value);
  bool getattribute(string_view name, TypeDesc type, void *value) {
    return getattribute(nullptr, name, type, value);
  }
  template <typename Value>
  bool getattribute(string_view name, Value &&value) {
    return getattribute(static_cast<ShaderGroup *>(nullptr), name, value);
  }

  // ---- Closures, ray types and globals

  void register_closure(string_view name, int id, const ClosureParam *params, PrepareClosureFunc prepare,
                        SetupClosureFunc setup);
  /// Finds a closure by *name if that is given, or else by *id, and fills in the others.
  bool query_closure(const char **name, int *id, const ClosureParam **params);

  int raytype_bit(ustring name);
  /// Bits that the group always sees as set, and as clear.
  void set_raytypes(ShaderGroup *group, int on, int off);

  static SGBits globals_bit(ustring name);
  static ustring globals_name(SGBits bit);

  // ---- Building a group. Parameters come before the Shader that they belong to.

  bool LoadMemoryCompiledShader(string_view name, string_view oso);

  ShaderGroupRef ShaderGroupBegin(string_view name = {});
  ShaderGroupRef ShaderGroupBegin(string_view name, string_view usage, string_view serialized = {});
  bool Shader(ShaderGroup &group, string_view usage, string_view shader, string_view layer);
  bool ConnectShaders(ShaderGroup &group, string_view from_layer, string_view from, string_view to_layer,
                      string_view to);
  bool ShaderGroupEnd(ShaderGroup &group);

  bool Parameter(ShaderGroup &group, string_view name, TypeDesc type, const void *value,
                 ParamHints hints = ParamHints::none);
  bool Parameter(ShaderGroup &group, string_view name, TypeDesc type, const void *value, bool lockgeom) {
    return Parameter(group, name, type, value, hints_of(lockgeom));
  }
  bool Parameter(ShaderGroup &group, string_view name, int value, ParamHints hints = ParamHints::none) {
    return Parameter(group, name, TypeInt, &value, hints);
  }
  bool Parameter(ShaderGroup &group, string_view name, float value, ParamHints hints = ParamHints::none) {
    return Parameter(group, name, TypeFloat, &value, hints);
  }
  bool Parameter(ShaderGroup &group, string_view name, ustring value, ParamHints hints = ParamHints::none) {
    return Parameter(group, name, TypeString, &value, hints);
  }
  bool Parameter(ShaderGroup &group, string_view name, const std::string &value,
                 ParamHints hints = ParamHints::none) {
    return Parameter(group, name, ustring(value), hints);
  }
  template <typename Value, typename Flag, typename = std::enable_if_t<std::is_integral_v<Flag>>>
  bool Parameter(ShaderGroup &group, string_view name, const Value &value, Flag lockgeom) {
    return Parameter(group, name, value, hints_of(lockgeom));
  }

  // The same for the group that was begun last, from one thread.
  bool Parameter(string_view name, TypeDesc type, const void *value, ParamHints hints = ParamHints::none);
  bool Parameter(string_view name, TypeDesc type, const void *value, bool lockgeom) {
    return Parameter(name, type, value, hints_of(lockgeom));
  }
  bool Shader(string_view usage, string_view shader, string_view layer);
  bool ConnectShaders(string_view from_layer, string_view from, string_view to_layer, string_view to);
  bool ShaderGroupEnd();

  /// Changes an interactive parameter.
  bool ReParameter(ShaderGroup &group, string_view layer, string_view name, TypeDesc type, const void *value);
  bool ReParameter(ShaderGroup &group, string_view layer, string_view name, int value) {
    return ReParameter(group, layer, name, TypeInt, &value);
  }
  bool ReParameter(ShaderGroup &group, string_view layer, string_view name, float value) {
    return ReParameter(group, layer, name, TypeFloat, &value);
  }
  bool ReParameter(ShaderGroup &group, string_view layer, string_view name, ustring value) {
    return ReParameter(group, layer, name, TypeString, &value);
  }
  bool ReParameter(ShaderGroup &group, string_view layer, string_view name, const std::string &value) {
    return ReParameter(group, layer, name, ustring(value));
  }

  // ---- Symlocs. A new group starts with the system's, and a null group means the system.

  void add_symlocs(ShaderGroup *group, cspan<SymLocationDesc> symlocs);
  void add_symlocs(cspan<SymLocationDesc> symlocs) { add_symlocs(nullptr, symlocs); }
  void clear_symlocs(ShaderGroup *group = nullptr);
  /// With the arena Unknown, any arena.
  const SymLocationDesc *find_symloc(const ShaderGroup *group, ustring name,
                                     SymArena arena = SymArena::Unknown) const;
  const SymLocationDesc *find_symloc(ustring name, SymArena arena = SymArena::Unknown) const {
    return find_symloc(nullptr, name, arena);
  }

  // ---- Compiling, which otherwise happens when a group is first needed

  void optimize_group(ShaderGroup *group, ShadingContext *context, bool do_jit = true);
  void optimize_group(ShaderGroup *group, int raytypes_on, int raytypes_off, ShadingContext *context,
                      bool do_jit = true);
  /// With 0 threads, one for each processor.
  void optimize_all_groups(int threads = 0, bool do_jit = true);

  // ---- Looking into a group. Its symbols are its renderer outputs, and its symlocs in Outputs.

  int find_layer(const ShaderGroup &group, ustring layer) const;
  OSLQuery oslquery(const ShaderGroup &group, int layer);
  bool archive_shadergroup(ShaderGroup &group, string_view path);
  bool archive_shadergroup(ShaderGroup *group, string_view path) {
    return group && archive_shadergroup(*group, path);
  }

  const ShaderSymbol *find_symbol(const ShaderGroup &group, ustring layer, ustring name) const;
  const ShaderSymbol *find_symbol(const ShaderGroup &group, ustring path) const;
  TypeDesc symbol_typedesc(const ShaderSymbol *symbol) const;
  /// The value from the context's last run. After a batch it is a Block for each element.
  const void *symbol_address(const ShadingContext &context, const ShaderSymbol *symbol) const;
  const void *get_symbol(const ShadingContext &context, ustring layer, ustring name, TypeDesc &type) const;
  const void *get_symbol(const ShadingContext &context, ustring path, TypeDesc &type) const;

  // ---- Shading. Each thread has its own PerThreadInfo, and takes contexts from that.

  PerThreadInfo *create_thread_info();
  void destroy_thread_info(PerThreadInfo *thread);
  ShadingContext *get_context(PerThreadInfo *thread, TextureSystem::Perthread *texture_thread = nullptr);
  void release_context(ShadingContext *context);

  /// Runs the group at one point. Without `run`, it only makes the group ready.
  bool execute(ShadingContext &context, ShaderGroup &group, int thread_index, int shade_index,
               ShaderGlobals &sg, void *userdata, void *outputs, bool run = true);
  bool execute(ShadingContext &context, ShaderGroup &group, ShaderGlobals &sg, bool run = true) {
    return execute(context, group, 0, 0, sg, nullptr, nullptr, run);
  }
  bool execute(ShadingContext *context, ShaderGroup &group, ShaderGlobals &sg, bool run = true) {
    return execute(*context, group, sg, run);
  }

  /// Begins a point, whose entry layers can then be run in any order. It reads the globals.
  bool execute_init(ShadingContext &context, ShaderGroup &group, int thread_index, int shade_index,
                    ShaderGlobals &sg, void *userdata, void *outputs, bool run = true);
  bool execute_init(ShadingContext &context, ShaderGroup &group, ShaderGlobals &sg, bool run = true) {
    return execute_init(context, group, 0, 0, sg, nullptr, nullptr, run);
  }

  /// A layer is given by its number, its name or one of its symbols.
  struct Layer {
    Layer(int index) : number(index) {}
    Layer(ustring called) : name(called) {}
    Layer(const ShaderSymbol *owned) : symbol(owned) {}

    int number = -1;
    ustring name;
    const ShaderSymbol *symbol = nullptr;
  };
  bool execute_layer(ShadingContext &context, int thread_index, int shade_index, ShaderGlobals &sg,
                     void *userdata, void *outputs, Layer layer);
  bool execute_layer(ShadingContext &context, ShaderGlobals &sg, Layer layer) {
    return execute_layer(context, 0, 0, sg, nullptr, nullptr, layer);
  }
  bool execute_cleanup(ShadingContext &context);

  /// Whether the renderer has services of this width: 4, 8 or 16. Groups are then compiled for it.
  bool configure_batch_execution_at(int width);

  /// The functions above, for the first `count` lanes of a batch.
  template <int Width>
  class OSLEXECPUBLIC BatchedExecutor {
  public:
    explicit BatchedExecutor(ShadingSystem &system) : m_system(system) {}

    void jit_group(ShaderGroup *group, ShadingContext *context);
    void jit_all_groups(int threads = 0);
    bool execute(ShadingContext &context, ShaderGroup &group, int count, Wide<const int, Width> shade_indices,
                 BatchedShaderGlobals<Width> &bsg, void *userdata, void *outputs, bool run = true);
    bool execute_init(ShadingContext &context, ShaderGroup &group, int count,
                      Wide<const int, Width> shade_indices, BatchedShaderGlobals<Width> &bsg, void *userdata,
                      void *outputs, bool run = true);
    bool execute_layer(ShadingContext &context, int count, Wide<const int, Width> shade_indices,
                       BatchedShaderGlobals<Width> &bsg, void *userdata, void *outputs, Layer layer);

  private:
    ShadingSystem &m_system;
  };

  template <int Width>
  BatchedExecutor<Width> batched() {
    return BatchedExecutor<Width>(*this);
  }

  /// Copies a value as an attribute of one type would fill a variable of another, and says whether
  /// it can. With a null pointer it only says.
  static bool convert_value(void *to, TypeDesc to_type, const void *from, TypeDesc from_type);

private:
  static ParamHints hints_of(bool lockgeom) { return lockgeom ? ParamHints::none : ParamHints::interpolated; }

  std::unique_ptr<pvt::System> m_system;
};

OSL_NAMESPACE_END
