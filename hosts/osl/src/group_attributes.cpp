#include "group.h"

OSL_NAMESPACE_BEGIN
using namespace pvt;

namespace {
/// The answer to a query, which is only given if the host has asked for a fitting type.
struct Answer {
  TypeDesc type;
  void *value;

  bool number(size_t given) const {
    if (type == TypeInt) {
      *static_cast<int *>(value) = int(given);
    }
    return type == TypeInt;
  }

  bool names(const std::vector<ustring> &given) const {
    for (size_t i = 0; type.basetype == TypeDesc::STRING && i < type.numelements(); i++) {
      static_cast<ustring *>(value)[i] = i < given.size() ? given[i] : ustring();
    }
    return type.basetype == TypeDesc::STRING;
  }

  template <typename Item>
  bool pointer(const std::vector<Item> &given) const {
    if (type.basetype == TypeDesc::PTR) {
      *static_cast<const Item **>(value) = given.empty() ? nullptr : given.data();
    }
    return type.basetype == TypeDesc::PTR;
  }
};

/// The names of the attributes that tell of one kind of need.
struct Queries {
  chiaro_need_kind kind;
  string_view count, names, unknown, types, scopes;
};

const Queries queries[] = {
    {CHIARO_NEED_TEXTURE, "num_textures_needed", "textures_needed", "unknown_textures_needed", {}, {}},
    {CHIARO_NEED_CLOSURE, "num_closures_needed", "closures_needed", "unknown_closures_needed", {}, {}},
    {CHIARO_NEED_USER_DATA, "num_userdata", "userdata_names", {}, "userdata_types", {}},
    {CHIARO_NEED_ATTRIBUTE, "num_attributes_needed", "attributes_needed", "unknown_attributes_needed",
     "attribute_types", "attribute_scopes"},
};
} // namespace

bool ShaderGroup::set_attribute(const std::string &attribute, TypeDesc type, const void *value) {
  if (type.basetype != TypeDesc::STRING || (attribute != "renderer_outputs" && attribute != "entry_layers")) {
    return system.fail("a group has no " + std::string(type.c_str()) + " attribute \"" + attribute +
                       "\" to set");
  }
  const std::lock_guard lock(m_mutex);
  if (!may_change()) {
    return false;
  }
  (attribute == "entry_layers" ? m_entry_layers : m_renderer_outputs) = names_in(type, value);
  return true;
}

bool ShaderGroup::get_attribute(const std::string &attribute, TypeDesc type, void *value) {
  const std::lock_guard lock(m_mutex);
  const Answer answer{type, value};
  if (attribute == "groupname") {
    return answer.names({name});
  }
  if (attribute == "group_id") {
    return answer.number(id);
  }
  if (attribute == "num_layers" || attribute == "layer_names") {
    return attribute == "num_layers" ? answer.number(layers().size()) : answer.names(layers());
  }
  for (const auto &[called, list] :
       {std::pair{"renderer_outputs", &m_renderer_outputs}, {"entry_layers", &m_entry_layers}}) {
    if (attribute == called || attribute == std::string("num_") + called) {
      return attribute == called ? answer.names(*list) : answer.number(list->size());
    }
  }
  if (attribute == "pickle") {
    Result<char> text;
    return system.passes(chiaro_group_serialize(handle, text.result())) && answer.names({ustring(text)});
  }
  return get_need(attribute, type, value);
}

bool ShaderGroup::get_need(const std::string &attribute, TypeDesc type, void *value) {
  const Answer answer{type, value};
  const Needs *needed = attribute.empty() ? nullptr : needs();
  if (!needed) {
    return false;
  }
  for (const Queries &query : queries) {
    const Needs::List &list = needed->by_kind[query.kind];
    if (attribute == query.count || attribute == query.unknown) {
      return answer.number(attribute == query.count ? list.names.size() : list.has_unknown);
    }
    if (attribute == query.names || attribute == query.scopes) {
      return answer.pointer(attribute == query.names ? list.names : list.scopes);
    }
    if (attribute == query.types) {
      return answer.pointer(list.types);
    }
  }
  if (attribute == "num_globals_needed" || attribute == "globals_needed") {
    return attribute == "globals_needed" ? answer.pointer(needed->globals)
                                         : answer.number(needed->globals.size());
  }
  if (attribute == "globals_read" || attribute == "globals_write") {
    return answer.number(attribute == "globals_read" ? needed->globals_read : needed->globals_written);
  }
  if (attribute == "raytype_queries") {
    return answer.number(needed->by_kind[CHIARO_NEED_RAY_TYPE].has_unknown ? ~0U : 0);
  }
  return false;
}

OSL_NAMESPACE_END
