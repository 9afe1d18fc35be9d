#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>

#include "c_host.h"
#include "support.h"

namespace {
std::string describe(const chiaro_closure *closure) {
  if (!closure) {
    return "0";
  }
  if (closure->id == CHIARO_SUM) {
    const auto *sum = reinterpret_cast<const chiaro_sum *>(closure);
    CHECK(sum->first->id != CHIARO_SUM);
    return describe(sum->first) + "+" + describe(sum->rest);
  }
  const auto *component = reinterpret_cast<const chiaro_component *>(closure);
  std::ostringstream text;
  text << component->weight[1] << "*";
  if (closure->id == LAYER) {
    const auto *layer = reinterpret_cast<const Layer *>(component + 1);
    text << "layer(" << describe(layer->top) << "," << describe(layer->base) << ")";
  } else {
    const auto *lobe = reinterpret_cast<const Lobe *>(component + 1);
    CHECK(reinterpret_cast<uintptr_t>(lobe) % 64 == 0);
    text << "lobe(" << lobe->normal[2] << "," << lobe->roughness << "," << lobe->label.text << ")";
  }
  return text.str();
}
} // namespace

TEST_CASE("an error names its file, line and cause, and leaves the result alone") {
  chiaro_shader *shader = nullptr;
  const chiaro_error *error = chiaro_shader_compile("é.osl", "shader a() {\n  b = 1;\n}", nullptr, &shader);
  REQUIRE(error);
  REQUIRE(error->diagnostics_count == 1);
  CHECK(std::string(error->diagnostics[0].file) == "é.osl");
  CHECK(error->diagnostics[0].line == 2);
  CHECK(has(outcome(error), "é.osl:2:3: error:"));
  CHECK(!shader);
  CHECK(has(outcome(chiaro_shader_read("no such.oso", &shader)), "no such.oso"));
}

TEST_CASE("misuse is an error") {
  Host host;
  chiaro_group *group = nullptr;
  const char *text = nullptr;
  CHECK(has(outcome(chiaro_group_new(nullptr, "", &group), CHIARO_MISUSE), "chiaro_system"));
  CHECK(has(
      outcome(chiaro_group_serialize(reinterpret_cast<chiaro_group *>(host.system), &text), CHIARO_MISUSE),
      "chiaro_group"));
  OK(chiaro_group_new(host.system, nullptr, &group));
  chiaro_release(group);
  CHECK(has(outcome(chiaro_group_parse(group, ""), CHIARO_MISUSE), "not a live"));
  CHECK(has(outcome(chiaro_group_compile(host.group, nullptr, nullptr, &host.program)), "no shader"));
  host.add("a", "shader a() {}");
  const chiaro_program_options options{3, nullptr, 0, nullptr, 0, false};
  CHECK(has(outcome(chiaro_group_compile(host.group, &options, nullptr, &host.program), CHIARO_MISUSE),
            "not 3"));
  CHECK(has(outcome(host.shade(), CHIARO_MISUSE), "needs a context, a program"));
  const chiaro_closure_field outside{{{CHIARO_COLOR, 0}, nullptr}, 4, nullptr};
  const chiaro_closure_type closure{"c", 1, 12, 0, false, &outside, 1};
  chiaro_system_options wrong{};
  wrong.closures = &closure;
  wrong.closures_count = 1;
  chiaro_system *system = nullptr;
  CHECK(has(outcome(chiaro_system_new(&wrong, &system), CHIARO_MISUSE), "outside its struct"));
}

TEST_CASE("a shader is compiled with options, saved, found by name and described") {
  const Scratch scratch;
  const std::string folder = scratch.folder;
  const std::string prelude = scratch.write("own.h", "#include \"stdosl.h\"\n#define HELP \"café\"\n");
  const std::string source =
      scratch.write("a.osl", "\xEF\xBB\xBF#ifdef GONE\r\n#error\r\n#endif\r\nsurface a [[ string help = HELP "
                             "]] (float f[] = {SIZE, 2} [[ int n = 3 ]], output point p = P) {}\r\n");
  const char *const macros[] = {"SIZE=7", "GONE", "!GONE"};
  const chiaro_compile_options options{nullptr, 0, macros, 3, prelude.c_str(), false};
  chiaro_shader *shader = nullptr;
  OK(chiaro_shader_compile_file(source.c_str(), &options, &shader));
  OK(chiaro_shader_write(shader, scratch.path("b.oso").c_str()));
  chiaro_release(shader);

  const char *const folders[] = {folder.c_str()};
  chiaro_system_options where{};
  where.shader_folders = folders;
  where.shader_folders_count = 1;
  const Host host(where);
  OK(chiaro_system_load(host.system, "b", &shader));
  const chiaro_shader_info *info = nullptr;
  OK(chiaro_shader_describe(shader, &info));
  CHECK(std::string(info->kind) == "surface");
  CHECK(std::string(*static_cast<const char *const *>(info->metadata[0].value.data)) == "café");
  REQUIRE(info->parameters_count == 2);
  const chiaro_parameter &f = info->parameters[0];
  CHECK(f.type.length == -1);
  CHECK(f.value.type.length == 2);
  CHECK(static_cast<const float *>(f.value.data)[0] == 7);
  CHECK(*static_cast<const int *>(f.metadata[0].value.data) == 3);
  CHECK((info->parameters[1].is_output && info->parameters[1].is_computed));
  chiaro_free(info);
  chiaro_release(shader);
}

TEST_CASE("a group keeps a layer whose setting it refuses, and can be serialized and parsed") {
  const Host host;
  chiaro_shader *shader = nullptr;
  OK(chiaro_shader_compile("a", "shader a(float x = 0, output float y = x) {}", nullptr, &shader));
  OK(chiaro_system_register(host.system, "a", shader));
  const float two = 2;
  const chiaro_setting settings[] = {{"z", {{CHIARO_FLOAT, 0}, &two}, false, false},
                                     {"x", {{CHIARO_FLOAT, 0}, &two}, false, false}};
  CHECK(has(outcome(chiaro_group_add_layer(host.group, "one", shader, settings, 2), CHIARO_REFUSED_SETTING),
            "z"));
  OK(chiaro_group_parse(host.group, "shader a two; connect one.y two.x;"));
  const char *text = nullptr;
  OK(chiaro_group_serialize(host.group, &text));
  CHECK(has(text, "param float x 2"));
  CHECK(has(text, "connect one.y two.x"));
  const chiaro_matches *matches = nullptr;
  OK(chiaro_group_find(host.group, "y", &matches));
  REQUIRE(matches->items_count == 2);
  CHECK(matches->items[0].layer == 1);
  chiaro_free(matches);
  chiaro_free(text);
  chiaro_release(shader);
}

TEST_CASE("each global is read from its own place, and an assignment is written back") {
  at_each_width([](int lanes) {
    Host host;
    host.add("a", R"(shader a(output vector t[14] = {0}, output float f[13] = {0}) {
      vector triples[14] = {P, Dx(P), Dy(P), I, Dx(I), Dy(I), N, Ng, dPdu, dPdv, dPdtime, Ps, Dx(Ps), Dy(Ps)};
      float floats[13] = {u, Dx(u), Dy(u), v, Dx(v), Dy(v), time, dtime, surfacearea(), backfacing(), raytype("shadow"), x_of(Dz(P)), z_of(calculatenormal(vector(u, v, 0))) < 0};
      t = triples; f = floats; P = 2 * P; N = 1;
    })");
    host.compile(lanes, 19, {{0, "t", false}, {0, "f", false}});
    std::array<float, CHIARO_SCALAR(flipHandedness)> numbers{};
    for (size_t i = 0; i < numbers.size(); i++) {
      numbers[i] = float(i);
    }
    chiaro_globals &last = host.globals.back();
    std::memcpy(&last, numbers.data(), sizeof numbers);
    last.backfacing = last.flipHandedness = 1;
    last.raytype = 2;
    std::vector<std::array<float, 42>> triples(19);
    std::vector<std::array<float, 13>> floats(19);
    OK(host.shade({array_of(triples), array_of(floats)}));
    const int firsts[] = {0, 3, 6, 12, 15, 18, 21, 24, 33, 36, 41, 44, 47, 50};
    for (int i = 0; i < 42; i++) {
      CHECK(triples[18][i] == numbers[firsts[i / 3] + i % 3]);
    }
    CHECK(floats[18] == std::array<float, 13>{27, 28, 29, 30, 31, 32, 39, 40, 53, 1, 1, 9, 0});
    CHECK(floats[17][0] == 17);
    CHECK((last.P[2] == 4 && last.dPdy[0] == 12 && last.N[1] == 1 && last.Ng[0] == 24));
  });
}

TEST_CASE("globals and outputs can lie in any way") {
  at_each_width([](int lanes) {
    Host host;
    host.add("a", "shader a(output color c = 0, output string s = \"\") { c = color(u, v, u * v); s = "
                  "format(\"é%g\", u); }");
    host.compile(lanes, 3, {{0, "c", true}, {0, "s", false}});
    const float u[] = {1, 2, 3};
    const float five = 5;
    chiaro_layout layout{};
    for (ptrdiff_t &offset : layout.offset) {
      offset = reinterpret_cast<ptrdiff_t>(&five);
    }
    layout.offset[CHIARO_SCALAR(u)] = reinterpret_cast<ptrdiff_t>(u);
    layout.stride[CHIARO_SCALAR(u)] = sizeof(float);
    float planes[9][3] = {};
    const int backwards[] = {2, 1, 0};
    std::vector<chiaro_string> strings(3);
    const chiaro_array outputs[] = {{planes, sizeof(float), sizeof planes[0], backwards}, array_of(strings)};
    const chiaro_points points{3, nullptr, &layout, outputs, 2, nullptr, nullptr};
    OK(chiaro_shade(host.context, host.program, &points));
    CHECK((planes[0][0] == 3 && planes[1][0] == 5 && planes[2][2] == 5));
    CHECK(planes[5][0] == 5 * 5 + 3 * 5);
    CHECK(std::string(strings[1].text) == "é2");
  });
}

TEST_CASE("closures arrive in the host's structs, with weights, keywords and nesting") {
  at_each_width([](int lanes) {
    Host host;
    host.add("a", R"(surface a() {
      closure color both = diffuse(normal(0, 0, u), "label", format("n%g", u)) + 2 * diffuse(N, "roughness", 0.25);
      if (u > 0) Ci = 3 * both + u * layer(both, 4 * diffuse(N));
    })");
    host.compile(lanes, 600);
    OK(host.shade());
    CHECK(describe(host.ci[0]) == "0");
    CHECK(describe(host.ci[2]) ==
          "3*lobe(2,0.5,n2)+6*lobe(0,0.25,)+2*layer(1*lobe(2,0.5,n2)+2*lobe(0,0.25,),4*lobe(0,0.5,))");
    CHECK(has(describe(host.ci[599]), "3*lobe(599,0.5,n599)"));
  });
}

TEST_CASE("a closure that is called wrongly or printed is served by Java, in the same records") {
  at_each_width([](int lanes) {
    Host host;
    const std::string printed =
        host.run(lanes, 1, R"(Ci = 2 * diffuse(N, "nonsense", 1) + emission(); printf("%s", Ci);)");
    CHECK(has(printed, "nonsense"));
    CHECK(has(printed, "'emission'"));
    CHECK(has(printed, "* diffuse"));
    CHECK(describe(host.ci[0]) == "2*lobe(0,0.5,)");
  });
}

TEST_CASE("lobes are outputs") {
  at_each_width([](int lanes) {
    Host host;
    host.add(
        "a",
        R"(surface a() { Ci = 2 * diffuse(normal(u)); if (u > 1) Ci += layer(diffuse(N, "label", "top"), Ci * 0); })");
    host.compile(lanes, 3, {}, {}, true);
    const chiaro_program_info *info = chiaro_program_describe(host.program);
    REQUIRE((info->is_flat && info->lobes_count == 3));
    const chiaro_lobe *lobes = info->lobes;
    CHECK((lobes[1].id == LAYER && lobes[2].parent == 1 && lobes[2].parent_field == 0));
    std::vector<std::array<float, 3>> normals(3);
    std::vector<std::array<float, 3>> weights(3);
    std::vector<chiaro_string> labels(3);
    std::vector<chiaro_array> outputs(info->outputs_count);
    outputs[lobes[0].first_output + 1] = array_of(normals);
    outputs[lobes[1].first_output] = array_of(weights);
    outputs[lobes[2].first_output + 3] = array_of(labels);
    OK(host.shade(outputs));
    CHECK((normals[2][0] == 2 && weights[1][0] == 0 && weights[2][0] == 1));
    CHECK(std::string(labels[2].text) == "top");
  });
}

TEST_CASE("entry layers run when they are asked for, and share what feeds them") {
  at_each_width([](int lanes) {
    Host host;
    host.add(
        "s",
        R"(shader s(output float y = 0) { printf("s"); y = u + 1; setmessage(concat("m", u < 0 ? "" : "n"), 7); })");
    host.add(
        "a",
        R"(shader a(float x = 0, output float y = 0, output string t = "") { printf("a"); y = 2 * x; t = "set"; N = 3; })");
    host.add(
        "b",
        R"(shader b(float x = 0, output float y = 0) { printf("b"); y = 3 * x; int m; getmessage("mn", m); y += m; Ci = diffuse(N); })");
    OK(chiaro_group_connect(host.group, "s", "y", "a", "x"));
    OK(chiaro_group_connect(host.group, "s", "y", "b", "x"));
    host.compile(lanes, 1, {{1, "y", false}, {2, "y", false}, {1, "t", false}}, {1, 2});
    std::vector<float> a{-1};
    std::vector<float> b{-1};
    std::vector<chiaro_string> t{{"unset"}};
    const std::vector<chiaro_array> outputs{array_of(a), array_of(b), array_of(t)};
    const chiaro_points points = host.points(outputs);
    OK(chiaro_shade_begin(host.context, host.program, &points));
    OK(chiaro_shade_layer(host.context, 2, &points));
    CHECK((a[0] == -1 && b[0] == 10 && std::string(t[0].text) == "unset"));
    CHECK(describe(host.ci[0]) == "1*lobe(0,0.5,)");
    OK(chiaro_shade_layer(host.context, 1, &points));
    OK(chiaro_shade_layer(host.context, 1, &points));
    CHECK((a[0] == 2 && host.globals[0].N[0] == 3 && std::string(t[0].text) == "set"));
    CHECK(host.printed == "0P:b0P:s0P:a");
    CHECK(has(outcome(chiaro_shade_layer(host.context, 0, &points), CHIARO_MISUSE), "not an entry layer"));
    OK(host.shade(outputs));
    CHECK(describe(host.ci[0]) == "1*lobe(3,0.5,)");
    CHECK(has(outcome(chiaro_shade_layer(host.context, 1, &points), CHIARO_MISUSE), "chiaro_shade_begin"));
  });
}

TEST_CASE("an interactive parameter changes whole, while other threads shade") {
  Host host;
  const float first[] = {1, 1, 1};
  host.add("a",
           "shader a(color k = 0, string name = \"a\" [[ int interactive = 1 ]], float fixed = 0, output "
           "color c = k, output string s = name) {}",
           {{"k", {{CHIARO_COLOR, 0}, first}, false, true}});
  host.compile(1, 2000, {{0, "c", false}, {0, "s", false}});
  std::thread setter([&] {
    for (int i = 2; i <= 300; i++) {
      const float next[] = {float(i), float(i), float(i)};
      const chiaro_setting setting{"k", {{CHIARO_COLOR, 0}, next}, false, false};
      chiaro_free(chiaro_program_set(host.program, 0, &setting));
    }
  });
  std::vector<std::array<float, 3>> colors(2000);
  std::vector<chiaro_string> names(2000);
  for (int turn = 0; turn < 50; turn++) {
    CHECK(outcome(host.shade({array_of(colors)})) == "");
    CHECK(std::all_of(colors.begin(), colors.end(), [](const auto &color) { return color[0] == color[2]; }));
  }
  setter.join();
  const char *const name = "new";
  chiaro_setting setting{"name", {{CHIARO_STRING, 0}, static_cast<const void *>(&name)}, false, false};
  OK(chiaro_program_set(host.program, 0, &setting));
  OK(host.shade({array_of(colors), array_of(names)}));
  CHECK((colors[0][1] == 300 && std::string(names[0].text) == "new"));
  setting = {"fixed", {{CHIARO_FLOAT, 0}, first}, false, false};
  CHECK(has(outcome(chiaro_program_set(host.program, 0, &setting)), "not an interactive"));
}

TEST_CASE("no shader can hang or exhaust its host, and the context goes on") {
  const std::pair<const char *, const char *> bombs[] = {
      {"string s = \"x\"; for (int i = 0; i < 99 - 98 * u; i++) s = concat(s, s); printf(\"%d\", strlen(s));",
       "strings"},
      {"Ci = diffuse(N); for (int i = 0; i < 40 - 39 * u; i++) Ci = Ci + Ci;", "parts"},
      {"Ci = diffuse(N); for (int i = 0; i < 999 - 998 * u; i++) Ci = layer(Ci, Ci * 0);", "nest"},
      {"for (int i = 0; i < 1e9 * (1 - u); i++) Ci += diffuse(N);", "closures"}};
  for (const auto &[body, limit] : bombs) {
    Host host;
    host.add("a", std::string("surface a() {") + body + "}");
    host.compile(1, 1);
    CHECK(has(outcome(host.shade()), limit));
    host.globals[0].u = 1;
    OK(host.shade());
  }
}

TEST_CASE("another thread can cancel an endless loop") {
  at_each_width([](int lanes) {
    Host host;
    static std::atomic<bool> has_begun;
    has_begun = false;
    host.services.user_data = [](const chiaro_call *, const chiaro_question *, void *) {
      return unsigned(has_begun = true);
    };
    host.add("a", "shader a(float x = 0 [[ int lockgeom = 0 ]], output float y = 0) { while (y >= x) y = "
                  "abs(sin(y + u + 1)); }");
    host.compile(lanes, 1, {{0, "y", false}});
    std::thread canceller([&] {
      while (!has_begun) {
        std::this_thread::yield();
      }
      chiaro_context_cancel(host.context);
    });
    CHECK(has(outcome(host.shade(), CHIARO_CANCELLED), "cancelled"));
    canceller.join();
  });
}

TEST_CASE("one context serves programs of several systems, and strings across many calls") {
  Host first;
  Host second;
  first.add("a", "surface a(output string s = \"\") { s = format(\"%2000g\", u + v); Ci = diffuse(N); }");
  second.add("b", "surface b() { Ci = 2 * diffuse(N, \"label\", format(\"%g\", u)); }");
  first.compile(16, 100, {{0, "s", false}});
  second.compile(1, 1);
  std::vector<chiaro_string> strings(100);
  for (int turn = 0; turn < 30; turn++) {
    for (chiaro_globals &point : first.globals) {
      point.v = float(100 * turn);
    }
    OK(first.shade({array_of(strings)}));
    for (int i = 0; i < 100; i++) {
      REQUIRE(std::stoi(strings[i].text) == 100 * turn + i);
    }
    if (turn % 12 == 11) {
      const chiaro_points points = second.points({});
      OK(chiaro_shade(first.context, second.program, &points));
      CHECK(describe(second.ci[0]) == "2*lobe(0,0.5,0)");
    }
  }
}

TEST_CASE("a shader writes files only where the host allows") {
  const Scratch scratch;
  const std::string body = "fprintf(\"" + scratch.path("log") + "\", \"%g;\", u);";
  CHECK(has(Host().run(1, 2, body), "0E:fprintf cannot write"));
  const std::string folder = scratch.folder;
  const char *const folders[] = {folder.c_str()};
  chiaro_system_options options{};
  options.writable_folders = folders;
  options.writable_folders_count = 1;
  CHECK(Host(options).run(8, 2, body) == "");
  CHECK(scratch.read("log") == "0;1;");
}
