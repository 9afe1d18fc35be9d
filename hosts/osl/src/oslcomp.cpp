#include <OSL/oslcomp.h>

#include "bindings.h"

OSL_NAMESPACE_BEGIN
namespace {
using pvt::Error;

struct Flags {
  std::vector<std::string> folders;
  std::vector<std::string> macros;
  std::string output;
  bool warnings_are_errors = false;

  /// Returns what is wrong with the options, or nothing.
  std::string read(const std::vector<std::string> &options) {
    for (size_t i = 0; i < options.size(); i++) {
      const std::string &option = options[i];
      const std::string flag = option.substr(0, 2);
      if (flag == "-I" || flag == "-D" || flag == "-U" || option == "-o") {
        if (option == flag && i + 1 == options.size()) {
          return "the option " + flag + " needs a value";
        }
        take(flag, option == flag ? options[++i] : option.substr(2));
      } else if (option == "-Werror") {
        warnings_are_errors = true;
      } else if (flag != "-O" && option != "-q" && option != "-v") {
        return "OSLCompiler does not support the option " + option + "; the command oslc may";
      }
    }
    return {};
  }

  void take(const std::string &flag, const std::string &value) {
    if (flag == "-o") {
      output = value;
    } else if (flag == "-I") {
      folders.push_back(value);
    } else {
      macros.push_back(flag == "-U" ? "!" + value : value);
    }
  }
};

bool passes(ErrorHandler &errors, const Error &error) {
  if (error) {
    errors(ErrorHandler::EH_ERROR, error->message);
  }
  return !error;
}

/// Null after a failure. Sets `output` to the name of the .oso file.
template <typename Compile>
pvt::Handle<chiaro_shader> run(ErrorHandler &errors, const std::vector<std::string> &options,
                               const std::string &prelude, std::string &output, Compile compile) {
  Flags flags;
  if (const std::string problem = flags.read(options); !problem.empty()) {
    errors(ErrorHandler::EH_ERROR, problem);
    return {};
  }
  const auto folders = pvt::c_strings(flags.folders);
  const auto macros = pvt::c_strings(flags.macros);
  const chiaro_compile_options settings{folders.data(), folders.size(),  macros.data(),
                                        macros.size(),  prelude.c_str(), flags.warnings_are_errors};
  pvt::Handle<chiaro_shader> shader;
  pvt::Result<chiaro_shader_info> info;
  if (!passes(errors, compile(&settings, shader.result())) ||
      !passes(errors, chiaro_shader_describe(shader, info.result()))) {
    return {};
  }
  if (*info->warnings) {
    errors(ErrorHandler::EH_WARNING, info->warnings);
  }
  output = flags.output.empty() ? info->name + std::string(".oso") : flags.output;
  return shader;
}
} // namespace

OSLCompiler::OSLCompiler(ErrorHandler *errors)
    : m_errors(errors ? errors : &ErrorHandler::default_handler()) {}

bool OSLCompiler::compile(string_view path, const std::vector<std::string> &options, string_view prelude) {
  const auto shader = run(*m_errors, options, prelude, m_output, [&](auto settings, auto result) {
    return chiaro_shader_compile_file(std::string(path).c_str(), settings, result);
  });
  return shader && passes(*m_errors, chiaro_shader_write(shader, m_output.c_str()));
}

bool OSLCompiler::compile_buffer(string_view source, std::string &oso,
                                 const std::vector<std::string> &options, string_view prelude,
                                 string_view name) {
  const std::string called = name.empty() ? "<buffer>" : name;
  const auto shader = run(*m_errors, options, prelude, m_output, [&](auto settings, auto result) {
    return chiaro_shader_compile(called.c_str(), std::string(source).c_str(), settings, result);
  });
  pvt::Result<char> text;
  if (!shader || !passes(*m_errors, chiaro_shader_oso(shader, text.result()))) {
    return false;
  }
  oso = text;
  return true;
}

OSL_NAMESPACE_END
