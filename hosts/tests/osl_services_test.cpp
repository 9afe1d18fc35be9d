#include "osl_host.h"

using namespace OSL;

namespace {
struct Renderer : RendererServices {
  bool get_matrix(ShaderGlobals *, Matrix44 &result, TransformationPtr xform, float time) override {
    if (xform) {
      result.setTranslation(Vec3(*static_cast<const float *>(xform) * time));
    }
    return xform;
  }
  bool get_matrix(ShaderGlobals *, Matrix44 &result, ustringhash space, float) override {
    result.setScale(2.0F);
    return ustring_from(space) == "camera";
  }
  bool get_attribute(ShaderGlobals *sg, bool, ustringhash, TypeDesc type, ustringhash name,
                     void *data) override {
    if (ustring_from(name) == "throw") {
      throw std::range_error("from a service");
    }
    if (type == TypeString) {
      *static_cast<ustringhash *>(data) = ustring(static_cast<const char *>(sg->renderstate)).uhash();
    }
    return type == TypeString;
  }
  bool get_array_attribute(ShaderGlobals *, bool, ustringhash, TypeDesc, ustringhash, int index,
                           void *data) override {
    *static_cast<int *>(data) = 2 * index;
    return true;
  }
  bool trace(TraceOpt &options, ShaderGlobals *, const Vec3 &, const Vec3 &, const Vec3 &, const Vec3 &R,
             const Vec3 &, const Vec3 &) override {
    distance = R.y + options.mindist;
    return true;
  }
  bool getmessage(ShaderGlobals *, ustringhash source, ustringhash, TypeDesc, void *data, bool) override {
    *static_cast<float *>(data) = distance;
    return ustring_from(source) == "trace";
  }
  int pointcloud_search(ShaderGlobals *sg, ustringhash file, const Vec3 &center, float radius, int limit,
                        bool sort, int *indices, float *distances, int offset) override {
    if (ustring_from(file) != "own") {
      return RendererServices::pointcloud_search(sg, file, center, radius, limit, sort, indices, distances,
                                                 offset);
    }
    *indices = 0;
    *distances = center.length();
    return 1;
  }
  int pointcloud_get(ShaderGlobals *, ustringhash, const int *, int, ustringhash, TypeDesc,
                     void *data) override {
    *static_cast<Vec3 *>(data) = Vec3(0);
    return 1;
  }

  float distance = 0;
};
} // namespace

TEST_CASE("shaders reach the renderer's services") {
  Renderer renderer;
  OslHost host(&renderer);
  const float speed = 3;
  char state[] = "état";
  host.sg.object2common = &speed;
  host.sg.renderstate = state;
  host.sg.time = 2;
  host.sg.P = Vec3(0, 4, 0);
  host.sg.dPdx = Vec3(0, 0.5F, 0);
  CHECK(
      host.run(
          R"(printf("%g %g %g", x_of(transform("object", "camera", point(0))), y_of(transform("object", P)), y_of(transform("shader", P)));)") ==
      "3 -2 4");
  CHECK(host.run(R"(point p = transform("nowhere", P); printf("%g", p[1]);)") ==
        "<error Unknown transformation \"nowhere\">4");
  CHECK(
      host.run(
          R"(string s; int i; float f = 7; getattribute("s", s); getattribute("i", 4, i); printf("%s %d %d", s, i, getattribute("f", f)); printf(" %g", f);)") ==
      "état 8 0 7");
  CHECK(host.run(
            R"(float d; trace(P, P, "mindist", 1); getmessage("trace", "hitdist", d); printf("%g", d);)") ==
        "5");
  CHECK(
      host.run(
          R"(float d[1]; pointcloud_search("own", P, 9, 1, "distance", d); printf("%g %g", d[0], Dx(d[0]));)") ==
      "4 0.5");
  CHECK(host.run(R"(printf("%d", pointcloud_search("absent.geo", P, 9, 1));)").find("cannot be opened") !=
        std::string::npos);
  CHECK(host.run(R"(warning("w"); error("e"); error("e");)") ==
        "<warning Shader warning [a]: w><error Shader error [a]: e>");
}

TEST_CASE("a service's exception comes out of execute, and the context goes on") {
  Renderer renderer;
  OslHost host(&renderer);
  const ShaderGroupRef group = host.group(R"(shader a() { float f; getattribute("throw", f); P = f; })");
  CHECK_THROWS_AS(host.system.execute(*host.context, *group, host.sg), std::range_error);
  CHECK(host.run("printf(\"on\");") == "on");
}

TEST_CASE("textures go to OpenImageIO by default") {
  const Scratch scratch;
  OslHost host;
  const std::string file = "string file = \"" + write_ramp(scratch, "ramp.exr") + "\";";
  host.sg.u = 0.5F;
  host.sg.dudx = 0.01F;
  CHECK(
      host.run(
          file +
          R"(float a; color c = texture(file, u, 0.5, "interp", "linear", "wrap", "clamp", "fill", 0.75, "alpha", a); printf("%.3f %.3f %.3f %.2f", c[0], c[1], Dx(c[0]), a);)") ==
      "0.500 1.000 0.010 0.75");
  CHECK(
      host.run(
          file +
          R"(printf("%.3f", (float)texture(file, u + 0.6, 0.5, "wrap", "periodic", "interp", "closest"));)") ==
      "0.125");
  CHECK(
      host.run(
          file +
          R"(int size[2]; string kind; gettextureinfo(file, "resolution", size); gettextureinfo(file, u, v, "fileformat", kind); printf("%d %s", size, kind);)") ==
      "4 1 openexr");
  CHECK(host.run(R"(printf("%g", (float)texture("absent1.tx", u, v, "missingcolor", color(3)));)") == "3");
  CHECK(
      host.run(
          R"(string e; float f = texture("absent2.tx", u, v, "errormessage", e); printf("%d", e != "");)") ==
      "1");
  CHECK(host.run(R"(P = texture("absent3.tx", u, v);)").find("absent3.tx") != std::string::npos);
}
