// A small host of the C API.
#pragma once

#include <chiaro.h>
#include <doctest/doctest.h>

#include <array>
#include <string>
#include <vector>

#include "support.h"

/// The message, or "" for success. It frees the error.
inline std::string outcome(const chiaro_error *error, chiaro_failure expected = CHIARO_BAD_INPUT) {
  std::string message = error ? error->message : "";
  CHECK((!error || error->kind == expected));
  chiaro_free(error);
  return message;
}

#define OK(call) REQUIRE(outcome(call) == "")

inline bool has(const std::string &text, const std::string &part) {
  return text.find(part) != std::string::npos;
}

struct Lobe {
  float normal[3];
  float roughness;
  chiaro_string label;
};

struct Layer {
  const chiaro_closure *top;
  const chiaro_closure *base;
};

enum : char { LOBE = 3, LAYER = 4 };

struct Host {
  chiaro_system *system = nullptr;
  chiaro_group *group = nullptr;
  chiaro_program *program = nullptr;
  chiaro_context *context = nullptr;
  chiaro_services services{};
  std::vector<chiaro_globals> globals;
  std::vector<const chiaro_closure *> ci;
  std::string printed;

  explicit Host(chiaro_system_options options = {}) {
    static const float half = 0.5F;
    static const char *const rays[] = {"camera", "shadow", "shadow"};
    static const chiaro_closure_field lobe[] = {
        {{{CHIARO_NORMAL, 0}, nullptr}, offsetof(Lobe, normal), nullptr},
        {{{CHIARO_FLOAT, 0}, &half}, offsetof(Lobe, roughness), "roughness"},
        {{{CHIARO_STRING, 0}, nullptr}, offsetof(Lobe, label), "label"}};
    static const chiaro_closure_field layer[] = {
        {{{CHIARO_CLOSURE, 0}, nullptr}, offsetof(Layer, top), nullptr},
        {{{CHIARO_CLOSURE, 0}, nullptr}, offsetof(Layer, base), nullptr}};
    static const chiaro_closure_type closures[] = {{"diffuse", LOBE, sizeof(Lobe), 64, false, lobe, 3},
                                                   {"layer", LAYER, sizeof(Layer), 0, false, layer, 2}};
    options.closures = closures;
    options.closures_count = 2;
    options.ray_types = rays;
    options.ray_types_count = 3;
    OK(chiaro_system_new(&options, &system));
    OK(chiaro_group_new(system, "group", &group));
    OK(chiaro_context_new(&context));
    services.host = this;
    services.report = [](const chiaro_call *call, chiaro_report_kind kind, const char *text) {
      static_cast<Host *>(call->host)->printed += std::to_string(call->points[0]) + "PWE"[kind] + ":" + text;
    };
  }
  Host(const Host &) = delete;
  ~Host() {
    chiaro_release(system);
    chiaro_release(group);
    chiaro_program_free(program);
    chiaro_context_free(context);
  }

  void add(const char *name, const std::string &source,
           const std::vector<chiaro_setting> &settings = {}) const {
    chiaro_shader *shader = nullptr;
    OK(chiaro_shader_compile(name, (components + source).c_str(), nullptr, &shader));
    OK(chiaro_group_add_layer(group, name, shader, settings.data(), settings.size()));
    chiaro_release(shader);
  }

  /// Compiles, and makes `count` points whose u is their number.
  void compile(int lanes, int count, const std::vector<chiaro_output> &outputs = {},
               const std::vector<int> &entries = {}, bool flattens = false) {
    const chiaro_program_options options{lanes,          outputs.data(), outputs.size(),
                                         entries.data(), entries.size(), flattens};
    OK(chiaro_group_compile(group, &options, &services, &program));
    globals.resize(count);
    ci.resize(count);
    for (int i = 0; i < count; i++) {
      globals[i].u = float(i);
    }
  }

  chiaro_points points(const std::vector<chiaro_array> &outputs) {
    return {int(globals.size()), globals.data(), nullptr, outputs.data(), outputs.size(), ci.data(), nullptr};
  }

  const chiaro_error *shade(const std::vector<chiaro_array> &outputs = {}) {
    const chiaro_points all = points(outputs);
    return chiaro_shade(context, program, &all);
  }

  /// What a shader's body prints at some points.
  std::string run(int lanes, int count, const std::string &body) {
    add("test", "shader test(float given = -1 [[ int lockgeom = 0 ]]) {" + body + "}");
    compile(lanes, count);
    OK(shade());
    return printed;
  }
};

template <typename T>
chiaro_array array_of(std::vector<T> &items) {
  return {items.data(), sizeof(T), 0, nullptr};
}

/// Runs a test once for each number of lanes.
template <typename Test>
void at_each_width(Test test) {
  for (const int lanes : {1, 8, 16}) {
    CAPTURE(lanes);
    test(lanes);
  }
}
