// A shader group, and the programs that it is compiled to.
#pragma once

#include <array>

#include "system.h"

OSL_NAMESPACE_BEGIN

/// An output, which each context keeps in its heap.
class ShaderSymbol {
public:
  int layer;
  ustring name;
  TypeDesc type;
  /// For one point. A batch's is its width times this.
  size_t offset;
};

namespace pvt {

struct Setting {
  ustring name;
  Value value;
  ParamHints hints;

  chiaro_setting view() const;
};

/// An output's place in the host's arena.
struct Placement {
  chiaro_output output;
  SymLocationDesc::offset_t offset;
  SymLocationDesc::stride_t stride;
};

/// What all programs of a group have in common. Their outputs are the symbols, then the placements.
struct Outline {
  std::vector<ShaderSymbol> symbols;
  size_t heap_bytes = 0;
  std::vector<Placement> placements;
  /// Under their parameters' own names.
  std::vector<SymLocationDesc> user_data;
  std::vector<int> entry_layers;
};

struct Program {
  /// Null if the group could not be compiled.
  Owned<chiaro_program, chiaro_program_free> code;
  std::shared_ptr<Generation> generation;
  int generation_number = 0;
  const Outline *outline = nullptr;
};

/// The lists that group attributes hand out pointers to.
struct Needs {
  struct List {
    std::vector<ustring> names;
    std::vector<ustring> scopes;
    std::vector<TypeDesc> types;
    bool has_unknown = false;
  };
  std::array<List, CHIARO_NEED_RAY_TYPE + 1> by_kind;
  std::vector<ustring> globals;
  int globals_read = 0;
  int globals_written = 0;
};

} // namespace pvt

class ShaderGroup {
public:
  ShaderGroup(pvt::System &owner, string_view called);

  bool parse(const std::string &text);
  bool add_layer(const std::string &shader, const std::string &layer);
  bool connect(const std::string &from_layer, const std::string &from, const std::string &to_layer,
               const std::string &to);
  /// False, and an error, once the group's outline is fixed.
  bool may_change();
  bool change(int layer, const pvt::Setting &setting);

  const std::vector<ustring> &layers() const;
  /// The last layer of that name, or -1.
  int find_layer(ustring layer) const;
  const pvt::Outline &outline() const;

  /// The program for a width, which is compiled if need be. Null if that has failed.
  const pvt::Program *program(int width, ShadingContext *context) {
    const pvt::Program *ready = m_ready[slot(width)].load(std::memory_order_acquire);
    ready = ready ? ready : &compile(width, context);
    return ready->code ? ready : nullptr;
  }
  bool is_compiled(int width) const { return m_ready[slot(width)].load(std::memory_order_acquire); }

  bool set_attribute(const std::string &attribute, TypeDesc type, const void *value);
  bool get_attribute(const std::string &attribute, TypeDesc type, void *value);

  pvt::System &system;
  const ustring name;
  const int id;
  /// Null after a failure.
  pvt::Handle<chiaro_group> handle;
  /// The parameters for the next layer.
  std::vector<pvt::Setting> pending;
  std::vector<SymLocationDesc> symlocs;
  int raytypes_on = 0;
  int raytypes_off = 0;
  std::atomic<bool> is_complete{false};

private:
  static size_t slot(int width) { return width == 1 ? 0 : width / 8 + 1; }
  const pvt::Program &compile(int width, ShadingContext *context);
  void add_outputs(pvt::Outline &made, ustring path, const SymLocationDesc *place) const;
  void add_user_data(pvt::Outline &made, SymLocationDesc place) const;
  const pvt::Needs *needs();
  bool get_need(const std::string &attribute, TypeDesc type, void *value);

  std::shared_ptr<pvt::Generation> m_generation;
  std::vector<ustring> m_renderer_outputs;
  std::vector<ustring> m_entry_layers;

  mutable std::recursive_mutex m_mutex;
  mutable std::vector<ustring> m_layers;
  mutable std::optional<pvt::Outline> m_outline;
  std::optional<pvt::Needs> m_needs;
  /// By layer and name, for the widths that are compiled later.
  std::map<std::pair<int, std::string>, pvt::Setting> m_changes;
  /// For the widths 1, 4, 8 and 16.
  std::array<pvt::Program, 4> m_programs;
  std::array<std::atomic<const pvt::Program *>, 4> m_ready{};
};

OSL_NAMESPACE_END
