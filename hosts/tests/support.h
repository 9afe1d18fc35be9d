#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

/// OSL cannot index a function's result.
inline const std::string components = "float x_of(vector a) { return a[0]; } float y_of(vector a) { return "
                                      "a[1]; } float z_of(vector a) { return a[2]; }\n";

/// A folder for one test, whose name has a space and an accent.
struct Scratch {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("chiaro é " + std::to_string(getpid()));

  Scratch() { std::filesystem::create_directories(folder); }
  Scratch(const Scratch &) = delete;
  ~Scratch() { std::filesystem::remove_all(folder); }

  std::string path(const std::string &name) const { return folder / name; }

  std::string write(const std::string &name, const std::string &text) const {
    std::ofstream(path(name)) << text;
    return path(name);
  }

  std::string read(const std::string &name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
  }
};
