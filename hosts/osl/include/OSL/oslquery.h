#pragma once

#include <OSL/oslconfig.h>

struct chiaro_shader;

OSL_NAMESPACE_BEGIN

/// The name, parameters and metadata of a compiled shader.
class OSLEXECPUBLIC OSLQuery {
public:
  /// A parameter, or an item of metadata.
  struct OSLEXECPUBLIC Parameter {
    ustring name;
    TypeDesc type;
    bool isoutput = false;
    /// False if the default is computed.
    bool validdefault = false;
    bool varlenarray = false;
    bool isstruct = false;
    bool isclosure = false;
    /// The start of whichever list of defaults is used.
    void *data = nullptr;
    std::vector<int> idefault;
    std::vector<float> fdefault;
    std::vector<ustring> sdefault;
    /// Always empty: a default in a named space is computed.
    std::vector<ustring> spacename;
    std::vector<ustring> fields;
    ustring structname;
    std::vector<Parameter> metadata;

    Parameter() = default;
    Parameter(const Parameter &other) { *this = other; }
    Parameter(Parameter &&) = default;
    Parameter &operator=(const Parameter &other);
    Parameter &operator=(Parameter &&) = default;
  };

  OSLQuery() = default;
  OSLQuery(string_view shader, string_view searchpath = {}) { open(shader, searchpath); }
  /// The shader of a group's layer. This form and init are in liboslexec.
  OSLQuery(const ShaderGroup *group, int layer) { init(group, layer); }

  /// Reads SHADER.oso, from the folders of a list with colons.
  bool open(string_view shader, string_view searchpath = {});
  bool open_bytecode(string_view oso);
  bool init(const ShaderGroup *group, int layer);

  ustring shadertype() const { return m_kind; }
  ustring shadername() const { return m_name; }
  size_t nparams() const { return m_parameters.size(); }
  const std::vector<Parameter> &parameters() const { return m_parameters; }
  const std::vector<Parameter> &metadata() const { return m_metadata; }

  /// Null if there is none.
  const Parameter *getparam(size_t index) const { return index < nparams() ? &m_parameters[index] : nullptr; }
  const Parameter *getparam(ustring name) const;
  const Parameter *getparam(const std::string &name) const { return getparam(ustring(name)); }

  std::string geterror(bool clear = true);

  auto begin() { return m_parameters.begin(); }
  auto end() { return m_parameters.end(); }
  auto cbegin() const { return m_parameters.cbegin(); }
  auto cend() const { return m_parameters.cend(); }

private:
  bool describe(chiaro_shader *shader);

  ustring m_name;
  ustring m_kind;
  std::string m_error;
  std::vector<Parameter> m_parameters;
  std::vector<Parameter> m_metadata;
};

OSL_NAMESPACE_END
