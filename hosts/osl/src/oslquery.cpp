#include <OSL/oslquery.h>
#include <OpenImageIO/filesystem.h>

#include <utility>

#include "bindings.h"

OSL_NAMESPACE_BEGIN
namespace {
using Parameter = OSLQuery::Parameter;

void point_at_default(Parameter &parameter) {
  if (!parameter.idefault.empty()) {
    parameter.data = parameter.idefault.data();
  } else if (!parameter.fdefault.empty()) {
    parameter.data = parameter.fdefault.data();
  } else {
    parameter.data = parameter.sdefault.empty() ? nullptr : parameter.sdefault.data();
  }
}

template <typename From, typename To>
void copy(const chiaro_value &value, std::vector<To> &list) {
  for (size_t i = 0; value.data && i < pvt::type_desc(value.type).basevalues(); i++) {
    list.emplace_back(static_cast<const From *>(value.data)[i]);
  }
}

Parameter parameter_of(const char *name, const chiaro_value &value) {
  Parameter parameter;
  parameter.name = ustring(name);
  parameter.type = pvt::type_desc(value.type);
  parameter.validdefault = value.data;
  if (value.type.base == CHIARO_INT) {
    copy<int>(value, parameter.idefault);
  } else if (value.type.base == CHIARO_STRING) {
    copy<const char *>(value, parameter.sdefault);
  } else {
    copy<float>(value, parameter.fdefault);
  }
  point_at_default(parameter);
  return parameter;
}

std::vector<Parameter> metadata_of(const chiaro_metadata *items, size_t count) {
  std::vector<Parameter> metadata;
  metadata.reserve(count);
  for (size_t i = 0; i < count; i++) {
    metadata.push_back(parameter_of(items[i].name, items[i].value));
  }
  return metadata;
}

Parameter parameter_of(const chiaro_parameter &given) {
  Parameter parameter = parameter_of(given.name, given.value);
  parameter.type = pvt::type_desc(given.type);
  parameter.isoutput = given.is_output;
  parameter.validdefault &= !given.is_computed;
  parameter.varlenarray = given.type.length < 0;
  parameter.isstruct = given.type.base == CHIARO_STRUCT;
  parameter.isclosure = given.type.base == CHIARO_CLOSURE;
  parameter.structname = ustring(given.struct_name);
  for (size_t i = 0; i < given.fields_count; i++) {
    parameter.fields.emplace_back(given.fields[i]);
  }
  parameter.metadata = metadata_of(given.metadata, given.metadata_count);
  return parameter;
}

bool passes(const pvt::Error &error, std::string &message) {
  if (error) {
    message = error->message;
  }
  return !error;
}
} // namespace

Parameter &Parameter::operator=(const Parameter &other) {
  if (this != &other) {
    const auto members = [](auto &p) {
      return std::tie(p.name, p.type, p.isoutput, p.validdefault, p.varlenarray, p.isstruct, p.isclosure,
                      p.idefault, p.fdefault, p.sdefault, p.spacename, p.fields, p.structname, p.metadata);
    };
    members(*this) = members(other);
    point_at_default(*this);
  }
  return *this;
}

bool OSLQuery::open(string_view shader, string_view searchpath) {
  const std::string file = std::string(shader) + (OIIO::Strutil::ends_with(shader, ".oso") ? "" : ".oso");
  std::vector<std::string> folders;
  for (const string_view &folder : OIIO::Strutil::splitsv(searchpath, ":")) {
    folders.emplace_back(folder);
  }
  const std::string found = OIIO::Filesystem::searchpath_find(file, folders);
  pvt::Handle<chiaro_shader> read;
  return passes(chiaro_shader_read((found.empty() ? file : found).c_str(), read.result()), m_error) &&
         describe(read);
}

bool OSLQuery::open_bytecode(string_view oso) {
  pvt::Handle<chiaro_shader> read;
  return passes(chiaro_shader_parse("<buffer>", std::string(oso).c_str(), read.result()), m_error) &&
         describe(read);
}

bool OSLQuery::describe(chiaro_shader *shader) {
  pvt::Result<chiaro_shader_info> info;
  if (!passes(chiaro_shader_describe(shader, info.result()), m_error)) {
    return false;
  }
  m_name = ustring(info->name);
  m_kind = ustring(info->kind);
  m_metadata = metadata_of(info->metadata, info->metadata_count);
  m_parameters.clear();
  for (size_t i = 0; i < info->parameters_count; i++) {
    m_parameters.push_back(parameter_of(info->parameters[i]));
  }
  return true;
}

const Parameter *OSLQuery::getparam(ustring name) const {
  const auto found =
      std::find_if(cbegin(), cend(), [&](const Parameter &parameter) { return parameter.name == name; });
  return found == cend() ? nullptr : &*found;
}

std::string OSLQuery::geterror(bool clear) { return clear ? std::exchange(m_error, {}) : m_error; }

OSL_NAMESPACE_END
