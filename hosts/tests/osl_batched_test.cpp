#include <OSL/batched_rendererservices.h>
#include <OSL/genclosure.h>
#include <OSL/oslclosure.h>

#include "osl_host.h"

using namespace OSL;

namespace {
template <int Width>
struct Batched : BatchedRendererServices<Width> {
  OSL_USING_DATA_WIDTH(Width)
  using BatchedRendererServices<Width>::get_matrix;

  Mask get_matrix(BatchedShaderGlobals *, Masked<Matrix44> result, Wide<const TransformationPtr>,
                  Wide<const float> time) override {
    result.mask().foreach (
        [&](ActiveLane lane) { result[lane] = Matrix44().setTranslation(Vec3(time[lane])); });
    return result.mask();
  }
  bool is_attribute_uniform(ustring, ustring name) override { return name == "shared"; }
  bool get_attribute_uniform(BatchedShaderGlobals *, ustringhash, ustringhash, RefData result) override {
    Ref<int>{result} = 7;
    return Ref<int>::is(result);
  }
  Mask get_attribute(BatchedShaderGlobals *, ustringhash, ustringhash name, MaskedData result) override {
    calls++;
    if (Masked<ustringhash>::is(result)) {
      assign_all(Masked<ustringhash>(result), name);
    } else if (Masked<Vec3[2]>::is(result)) {
      result.mask().foreach (
          [&](ActiveLane lane) { Masked<Vec3[2]>{result}[lane][1] = Vec3(0, 0, float(lane)); });
    }
    return result.mask();
  }
  Mask get_userdata(ustringhash, BatchedShaderGlobals *, MaskedData result) override {
    assign_all(Masked<float>(result), 2.0F);
    assign_all(MaskedDy<float>(result), 3.0F);
    return Mask(0b10);
  }
  void trace(TraceOpt &, BatchedShaderGlobals *, Masked<int> hits, Wide<const Vec3>, Wide<const Vec3>,
             Wide<const Vec3>, Wide<const Vec3> R, Wide<const Vec3>, Wide<const Vec3>) override {
    hits.mask().foreach ([&](ActiveLane lane) { hits[lane] = R[lane].x > 1; });
  }

  int calls = 0;
};

template <int Width>
struct BatchingRenderer : RendererServices {
  using RendererServices::batched;
  BatchedRendererServices<Width> *batched(WidthOf<Width>) override { return &services; }

  Batched<Width> services;
};

template <int Width>
struct Of {
  static constexpr int width = Width;
};
} // namespace

TEST_CASE_TEMPLATE("batches reach the batched services", Size, Of<4>, Of<8>, Of<16>) {
  constexpr int width = Size::width;
  const Scratch scratch;
  BatchingRenderer<width> renderer;
  OslHost host(&renderer);
  CHECK(!host.system.configure_batch_execution_at(width == 8 ? 16 : 8));
  REQUIRE(host.system.configure_batch_execution_at(width));
  struct Diffuse {
    Vec3 N;
  };
  const ClosureParam params[] = {CLOSURE_VECTOR_PARAM(Diffuse, N), CLOSURE_FINISH_PARAM(Diffuse)};
  host.system.register_closure("diffuse", 1, params, nullptr, nullptr);
  const ShaderGroupRef group =
      host.group("shader a(float given = 9 [[ int lockgeom = 0 ]], output color c = 0) { string file = \"" +
                 write_ramp(scratch, "ramp" + std::to_string(width) + ".exr") + R"(";
    string s; int shared, channels; vector pair[2];
    getattribute(u > 1 ? "high" : "low", s); getattribute("shared", shared); getattribute("pair", pair);
    gettextureinfo(file, "channels", channels);
    float t = texture(file, 0.3 + u / 10, 0.5, "interp", "linear", "wrap", "clamp");
    printf("%s %d %g %g %g %g %d %.2f %.3f %d %d;", s, shared, pair[1][2], given, Dy(given), x_of(transform("object", P)), trace(P, vector(u)), t, Dx(t), channels, raytype("shadow") + backfacing());
    c = color(u, surfacearea(), 0); N = u; Ci = u * diffuse(N);
  })");
  host.system.add_symlocs(group.get(), SymLocationDesc("c", TypeColor, false, SymArena::Outputs, 0));
  BatchedShaderGlobals<width> bsg{};
  Block<int, width> indices{};
  bsg.uniform.raytype = 2;
  assign_all(bsg.varying.P, Vec3(10));
  assign_all(bsg.varying.dudx, 0.1F);
  for (int lane = 0; lane < 3; lane++) {
    bsg.varying.u[lane] = bsg.varying.time[lane] = float(lane);
    bsg.varying.surfacearea[lane] = 5;
    bsg.varying.backfacing[lane] = lane / 2;
    indices[lane] = 3 - lane;
  }
  std::vector<Color3> colors(4, Color3(-1));
  REQUIRE(
      host.system.batched<width>().execute(*host.context, *group, 3, indices, bsg, nullptr, colors.data()));
  CHECK(host.log.take() ==
        "low 7 0 9 0 10 0 0.30 0.010 3 1;low 7 1 2 3 9 0 0.40 0.010 3 1;high 7 2 9 0 8 1 0.50 0.010 3 2;");
  CHECK(renderer.services.calls == 3);
  CHECK((colors[0] == Color3(-1) && colors[1] == Color3(2, 5, 0)));
  CHECK((!bsg.varying.Ci.get(0) && bsg.varying.Ci.get(2)->as_comp()->w.x == 2 &&
         bsg.varying.N.get(2) == Vec3(2)));
  const void *heap = host.system.symbol_address(*host.context, host.system.find_symbol(*group, ustring("c")));
  CHECK(static_cast<const Block<Color3, width> *>(heap)->get(1) == Color3(1, 5, 0));
}
