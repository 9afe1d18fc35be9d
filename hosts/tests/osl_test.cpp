#include <OSL/genclosure.h>
#include <OSL/oslclosure.h>
#include <OSL/oslquery.h>

#include <thread>

#include "osl_host.h"

using namespace OSL;

TEST_CASE("a file is compiled and queried") {
  const Scratch scratch;
  Log log;
  OSLCompiler compiler(&log);
  scratch.write("own.h", "struct pair { int a; string b; };");
  const std::string source = scratch.write(
      "a.osl", "#include <own.h>\nsurface named [[ int n = N1 ]] (color c = 2 [[ string help = \"é\" ]], "
               "float f[] = {1, 2}, pair p = {3, \"x\"}, output closure color out = 0, point at = P) {}");
  REQUIRE(compiler.compile(
      source, {"-I" + scratch.folder.string(), "-D", "N1=4", "-O2", "-o", scratch.path("b.oso")}));
  CHECK(compiler.output_filename() == scratch.path("b.oso"));

  const OSLQuery query = [&] { // A copy must not point into its original.
    const OSLQuery original("b", "/nowhere:" + scratch.folder.string());
    return OSLQuery(original);
  }();
  CHECK((query.shadername() == "named" && query.shadertype() == "surface" &&
         query.metadata().at(0).idefault.at(0) == 4));
  const OSLQuery::Parameter &color = *query.getparam(std::string("c"));
  CHECK((color.type == TypeColor && color.validdefault && static_cast<const float *>(color.data)[2] == 2));
  CHECK(color.metadata.at(0).sdefault.at(0) == "é");
  CHECK((query.getparam(1)->varlenarray && query.getparam(1)->fdefault.size() == 2));
  CHECK((query.getparam(2)->isstruct && query.getparam(2)->structname == "pair" &&
         query.getparam(2)->fields.size() == 2));
  CHECK(query.getparam(ustring("p.b"))->sdefault.at(0) == "x");
  CHECK((query.getparam(ustring("out"))->isclosure && query.getparam(ustring("out"))->isoutput));
  CHECK((!query.getparam(ustring("at"))->validdefault && !query.getparam(ustring("none"))));

  CHECK(!compiler.compile(source, {}));
  log.took("a.osl:2:");
  CHECK(!compiler.compile(source, {"-E"}));
  log.took("does not support the option -E");
  OSLQuery absent("absent");
  CHECK(absent.geterror().find("absent.oso") != std::string::npos);
}

TEST_CASE("attributes are checked, and count for the groups that are compiled after them") {
  OslHost host;
  int level = 0;
  std::string space;
  CHECK((host.system.getattribute("optimize", level) && level == 2));
  CHECK(host.system.attribute("options", "optimize=1,llvm_jit_fma=1"));
  CHECK((host.system.getattribute("optimize", level) && level == 1));
  CHECK(!host.system.attribute("optimise", 1));
  host.log.took("no option is called 'optimise'");
  CHECK(!host.system.attribute("colorspace", "sepia"));
  host.log.took("sepia");

  const ShaderGroupRef early = host.group(R"(shader a() { printf("%d", raytype("shadow")); })");
  host.sg.raytype = 2;
  CHECK(host.system.execute(*host.context, *early, host.sg));
  host.names(nullptr, "raytypes", {"shadow", "camera"});
  CHECK(host.system.attribute("commonspace", "stage"));
  CHECK((host.system.getattribute("commonspace", space) && space == "stage"));
  CHECK(host.system.raytype_bit(ustring("camera")) == 2);
  CHECK(host.run(R"(printf("%d%g", raytype("shadow"), x_of(transform("stage", point(3))));)") == "103");
  host.system.set_raytypes(early.get(), 0, 2);
  CHECK(host.system.execute(*host.context, *early, host.sg));
  CHECK((host.log.take() == "0" && host.sg.raytype == 2));
}

TEST_CASE("mistakes in a group are told, and a broken group does not run") {
  OslHost host;
  host.load("a", "shader a(float x = 0, output float y = 0) {}");
  CHECK(!host.system.Shader("surface", "a", "early"));
  host.log.took("no group has been begun");
  const ShaderGroupRef group = host.system.ShaderGroupBegin("g");
  CHECK(!host.system.execute(*host.context, *host.system.ShaderGroupBegin("empty"), host.sg));
  CHECK(!host.system.Shader(*group, "surface", "absent", "one"));
  host.log.took("cannot find shader \"absent\"");
  CHECK(host.system.Parameter(*group, "x", ustring("text")));
  CHECK(host.system.Shader(*group, "surface", "a", "one"));
  host.log.took("<warning parameter one.x has type float");
  CHECK(!host.system.ConnectShaders(*group, "one", "y", "two", "x"));
  host.log.took("\"two\"");
  host.system.optimize_group(group.get(), nullptr);
  CHECK(!host.system.Shader(*group, "surface", "a", "late"));
  host.log.took("already compiled");
  CHECK(!host.system.ShaderGroupBegin("text", "surface", "shader"));
  host.log.took("<error");
}

TEST_CASE("a group says what it needs") {
  OslHost host;
  host.load(
      "a",
      R"(shader a(color tint = 1 [[ int lockgeom = 0 ]], output color c = 0) { float f; getattribute("thing", "size", f); c = f * tint * texture("a.tx", u, 0); N = 1; })");
  const ShaderGroupRef group =
      host.system.ShaderGroupBegin("g", "surface", "param color tint 1 2 3; shader a first;");
  host.names(group.get(), "renderer_outputs", {"c"});
  const auto number = [&](const char *name) {
    int value = -1;
    CHECK(host.system.getattribute(group.get(), name, value));
    return value;
  };
  const auto first = [&](const char *name) {
    const ustring *list = nullptr;
    REQUIRE(host.system.getattribute(group.get(), name, TypeDesc::PTR, static_cast<void *>(&list)));
    return *list;
  };
  CHECK((number("num_layers") == 1 && number("num_renderer_outputs") == 1 && number("num_userdata") == 1 &&
         number("unknown_textures_needed") == 0));
  CHECK((first("textures_needed") == "a.tx" && first("attributes_needed") == "size" &&
         first("attribute_scopes") == "thing" && first("userdata_names") == "tint"));
  CHECK(((number("globals_read") & int(SGBits::u)) && number("globals_write") == int(SGBits::N)));
  std::string text;
  CHECK((host.system.getattribute(group.get(), "pickle", text) &&
         text.find("tint 1 2 3") != std::string::npos));
  CHECK(!host.system.getattribute(group.get(), "ptx_compiled_version", text));
  CHECK(host.system.oslquery(*group, host.system.find_layer(*group, ustring("first"))).nparams() == 2);
}

TEST_CASE("outputs reach symbols and symlocs, and user data comes from symlocs") {
  OslHost host;
  const ShaderGroupRef group = host.group(
      R"(shader a(float gain = 1 [[ int lockgeom = 0 ]], output float y = 0, output string s = "") { y = gain * u; s = format("%g", y); })");
  host.names(group.get(), "renderer_outputs", {"only.s"});
  const SymLocationDesc places[] = {{"y", TypeFloat, true, SymArena::Outputs, 4, 16},
                                    {"only.gain", TypeFloat, false, SymArena::UserData, 0}};
  host.system.add_symlocs(group.get(), places);
  float gains[] = {2, 3};
  float outputs[2][4] = {};
  host.sg.u = 5;
  host.sg.dudy = 1;
  CHECK(host.system.execute(*host.context, *group, 0, 1, host.sg, gains, outputs));
  CHECK((outputs[0][1] == 0 && outputs[1][1] == 15 && outputs[1][3] == 3));
  TypeDesc type;
  CHECK(ustring_from(*static_cast<const ustringhash *>(
            host.system.get_symbol(*host.context, ustring("only.s"), type))) == "15");
  CHECK(type == TypeString);
  CHECK(*static_cast<const float *>(
            host.system.symbol_address(*host.context, host.system.find_symbol(*group, ustring("y")))) == 15);
  CHECK(!host.system.find_symbol(*group, ustring("gain")));
}

TEST_CASE("entry layers and interactive parameters") {
  OslHost host;
  host.load("a", R"(shader a(string word = "") { printf("%s", word); })");
  const ShaderGroupRef group = host.system.ShaderGroupBegin();
  for (const char *name : {"one", "two", "three"}) {
    host.system.Parameter("word", TypeString, static_cast<const void *>(&name), ParamHints::interactive);
    host.system.Shader("surface", "a", name);
  }
  host.system.ShaderGroupEnd();
  host.names(group.get(), "entry_layers", {"one", "three"});
  CHECK(host.system.ReParameter(*group, "one", "word", std::string("ONE")));
  CHECK(host.system.execute_init(*host.context, *group, host.sg));
  CHECK(host.system.execute_layer(*host.context, host.sg, 2));
  CHECK(host.system.execute_layer(*host.context, host.sg, ustring("one")));
  CHECK(host.system.execute_cleanup(*host.context));
  CHECK(host.system.execute(*host.context, *group, host.sg));
  CHECK(host.log.take() == "threeONEthree");
  CHECK(!host.system.execute_layer(*host.context, host.sg, 1));
  host.log.took("only an entry layer");
}

TEST_CASE("closures are the host's structs, which its hooks prepare and set up") {
  struct Base {
    int hooks;
  };
  struct Diffuse : Base {
    Vec3 N;
    float rough;
    ustringhash label;
  };
  const ClosureParam params[] = {
      CLOSURE_VECTOR_PARAM(Diffuse, N), CLOSURE_FLOAT_KEYPARAM(Diffuse, rough, "rough"),
      CLOSURE_STRING_KEYPARAM(Diffuse, label, "label"), CLOSURE_FINISH_PARAM(Diffuse)};
  OslHost host;
  host.system.register_closure(
      "diffuse", 7, params,
      [](RendererServices *, int, void *data) {
        *static_cast<Diffuse *>(data) = {{1}, Vec3(0), 0.25F, ustring("plain").uhash()};
      },
      [](RendererServices *, int id, void *data) { static_cast<Diffuse *>(data)->hooks += id; });
  host.sg.N = Vec3(0, 0, 1);
  CHECK(host.run(R"(Ci = color(1, 2, 3) * diffuse(N) + diffuse(-N, "label", "back", "rough", 1.0);)") == "");
  REQUIRE((host.sg.Ci && host.sg.Ci->id == ClosureColor::ADD));
  const ClosureComponent *front = host.sg.Ci->as_add()->closureA->as_comp();
  const Diffuse &back = *host.sg.Ci->as_add()->closureB->as_comp()->as<Diffuse>();
  CHECK((front->id == 7 && front->w == Vec3(1, 2, 3) && front->as<Diffuse>()->hooks == 8));
  CHECK((front->as<Diffuse>()->rough == 0.25F && ustring_from(front->as<Diffuse>()->label) == "plain"));
  CHECK((back.N.z == -1 && back.rough == 1 && ustring_from(back.label) == "back"));
  const char *name = nullptr;
  int id = 7;
  CHECK((host.system.query_closure(&name, &id, nullptr) && std::string(name) == "diffuse"));
}

TEST_CASE("groups are built, compiled and run on many threads") {
  OslHost host;
  host.load("a", "shader a(float k = 0) { P = k * u; }");
  host.system.attribute("greedyjit", 1);
  std::vector<ShaderGroupRef> groups(12);
  const auto on_threads = [&](auto work) {
    std::vector<std::thread> threads;
    threads.reserve(groups.size());
    for (size_t i = 0; i < groups.size(); i++) {
      threads.emplace_back(work, i);
    }
    for (std::thread &thread : threads) {
      thread.join();
    }
  };
  on_threads([&](size_t i) {
    groups[i] = host.system.ShaderGroupBegin();
    host.system.Parameter(*groups[i], "k", float(i));
    host.system.Shader(*groups[i], "surface", "a", "");
    host.system.ShaderGroupEnd(*groups[i]);
  });
  on_threads([&](size_t) {
    ShadingContext *context = host.system.get_context(nullptr);
    ShaderGlobals sg{};
    sg.u = 2;
    for (size_t i = 0; i < groups.size(); i++) {
      CHECK((host.system.execute(*context, *groups[i], sg) && sg.P.x == float(2 * i)));
    }
    host.system.release_context(context);
  });
  int compiled = 0;
  CHECK((host.system.getattribute("stat:groups_compiled", compiled) && compiled == 12));
}

TEST_CASE("values convert as attributes do") {
  const float pair[] = {1.5F, 2};
  const int three = 3;
  Vec3 triple(9);
  int whole = 0;
  CHECK((ShadingSystem::convert_value(&triple, TypePoint, pair, TypeDesc(TypeDesc::FLOAT, 2)) &&
         triple == Vec3(1.5F, 2, 0)));
  CHECK((ShadingSystem::convert_value(&triple, TypeColor, &three, TypeInt) && triple == Vec3(3)));
  CHECK((ShadingSystem::convert_value(&whole, TypeInt, pair, TypeFloat) && whole == 1));
  CHECK(ShadingSystem::convert_value(nullptr, TypeNormal, nullptr, TypeColor));
  CHECK(!ShadingSystem::convert_value(nullptr, TypeFloat, nullptr, TypeColor));
  CHECK(!ShadingSystem::convert_value(nullptr, TypeString, nullptr, TypeInt));
}
