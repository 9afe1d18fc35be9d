// A small host of the C++ API.
#pragma once

#include <OSL/oslcomp.h>
#include <OSL/oslexec.h>
#include <OSL/rendererservices.h>
#include <OpenImageIO/imageio.h>
#include <doctest/doctest.h>

#include <utility>

#include "support.h"

struct Log : OSL::ErrorHandler {
  std::string text;

  void operator()(int code, const std::string &message) override {
    text += code == EH_MESSAGE ? message : (code == EH_ERROR ? "<error " : "<warning ") + message + ">";
  }
  std::string take() { return std::exchange(text, {}); }
  bool took(const std::string &part) {
    const std::string all = take();
    INFO(all);
    CHECK(all.find(part) != std::string::npos);
    return all.find(part) != std::string::npos;
  }
};

struct OslHost {
  Log log;
  OSL::ShadingSystem system;
  OSL::PerThreadInfo *thread = system.create_thread_info();
  OSL::ShadingContext *context = system.get_context(thread);
  OSL::ShaderGlobals sg{};

  explicit OslHost(OSL::RendererServices *renderer = nullptr) : system(renderer, nullptr, &log) {}
  ~OslHost() {
    system.release_context(context);
    system.destroy_thread_info(thread);
    CHECK(log.text == "");
  }

  void load(const std::string &name, const std::string &source) {
    std::string oso;
    const bool compiles = OSL::OSLCompiler(&log).compile_buffer(components + source, oso, {});
    REQUIRE_MESSAGE(compiles, log.take());
    REQUIRE(system.LoadMemoryCompiledShader(name, oso));
  }

  /// A group of one layer, "only".
  OSL::ShaderGroupRef group(const std::string &source) {
    const std::string name = "shader" + std::to_string(m_shaders++);
    load(name, source);
    OSL::ShaderGroupRef made = system.ShaderGroupBegin(name);
    REQUIRE(system.Shader(*made, "surface", name, "only"));
    REQUIRE(system.ShaderGroupEnd(*made));
    return made;
  }

  void names(OSL::ShaderGroup *group, const char *attribute, const std::vector<const char *> &list) {
    REQUIRE(system.attribute(group, attribute, OSL::TypeDesc(OSL::TypeDesc::STRING, int(list.size())),
                             static_cast<const void *>(list.data())));
  }

  /// What a shader's body prints.
  std::string run(const std::string &body) {
    CHECK(system.execute(*context, *group("shader a() {" + body + "}"), sg));
    return log.take();
  }

private:
  int m_shaders = 0;
};

/// Writes an image whose red is its s, 4 texels wide.
inline std::string write_ramp(const Scratch &scratch, const std::string &name) {
  const float texels[4][3] = {{0.125F, 1, 0}, {0.375F, 1, 0}, {0.625F, 1, 0}, {0.875F, 1, 0}};
  const auto file = OIIO::ImageOutput::create(name);
  REQUIRE((file->open(scratch.path(name), OIIO::ImageSpec(4, 1, 3, OSL::TypeDesc::FLOAT)) &&
           file->write_image(OSL::TypeDesc::FLOAT, texels) && file->close()));
  return scratch.path(name);
}
