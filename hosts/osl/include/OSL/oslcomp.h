#pragma once

#include <OSL/oslconfig.h>

OSL_NAMESPACE_BEGIN

/// Compiles source to .oso. The options are oslc's -I, -D, -U, -o and -Werror. It accepts -O0 to -O2,
/// -q and -v, which change nothing, and refuses the others. `prelude` is a header to include first.
class OSLEXECPUBLIC OSLCompiler {
public:
  OSLCompiler(ErrorHandler *errors = nullptr);

  /// Writes the file that -o names, or else SHADER.oso.
  bool compile(string_view path, const std::vector<std::string> &options, string_view prelude = {});

  bool compile_buffer(string_view source, std::string &oso, const std::vector<std::string> &options,
                      string_view prelude = {}, string_view name = {});

  string_view output_filename() const { return m_output; }

private:
  ErrorHandler *m_errors;
  std::string m_output;
};

OSL_NAMESPACE_END
