#include <cstring>

#include "c_host.h"
#include "support.h"

namespace {
/// Answers the points whose number is odd, or for `all` each point.
template <typename Answer>
unsigned answer(const chiaro_call *call, bool all, Answer give) {
  unsigned answered = 0;
  for (int i = 0; i < call->count; i++) {
    if (all || call->points[i] % 2) {
      give(i, float(call->points[i]));
      answered |= 1U << i;
    }
  }
  return answered;
}

bool is(chiaro_string string, const char *text) { return std::strcmp(string.text, text) == 0; }
} // namespace

TEST_CASE("attributes and user data, with derivatives, strings and names that vary") {
  at_each_width([](int lanes) {
    Host host;
    host.services.attribute = [](const chiaro_call *call, const chiaro_question *question, void *answers) {
      return answer(call, true, [&](int i, float point) {
        void *own = static_cast<char *>(answers) + question->size * i;
        if (question->type.base == CHIARO_STRING) {
          *static_cast<chiaro_string *>(own) = is(question->object, "") ? question->name : question->object;
          return;
        }
        CHECK(question->has_derivatives == is(question->name, "slope"));
        static_cast<float *>(own)[question->has_derivatives ? 2 : 0] = point + float(question->index);
      });
    };
    host.services.user_data = [](const chiaro_call *call, const chiaro_question *, void *answers) {
      return answer(call, false, [&](int i, float point) { static_cast<float *>(answers)[i] = 10 * point; });
    };
    CHECK(host.run(lanes, 2, R"(
      string s, t; float f, g;
      getattribute(format("n%g", u), s); getattribute("thing", "name", t); getattribute("f", 5, f); getattribute("slope", g);
      printf("%s %s %g %g %g;", s, t, f, Dy(g), given);)") == "0P:n0 thing 5 -1 -1;1P:n1 thing 6 0 10;");
    const chiaro_program_info *info = chiaro_program_describe(host.program);
    CHECK(info->needs_count == 5);
    CHECK(std::string(info->globals_read[0]) == "u");
  });
}

TEST_CASE("each point has its own spaces, which are inverted unless the host does that") {
  at_each_width([](int lanes) {
    for (const bool inverts : {false, true}) {
      Host host;
      host.services.to_common = [](const chiaro_call *call, chiaro_string space, chiaro_matrix *answers) {
        return answer(call, is(space, "object"), [&](int i, float point) {
          answers[i] = {{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, point, 0, 0, 1}};
        });
      };
      host.services.from_common = inverts ? host.services.to_common : nullptr;
      const std::string printed = host.run(lanes, 2, R"(
        string any = u > 0 ? "world" : "common";
        printf("%g %g %g;", x_of(point("object", 1, 0, 0)), x_of(transform("object", point(3, 0, 0))), x_of(transform(any, "odd", point(3, 0, 0))));)");
      CHECK(has(printed, "0E:Unknown transformation \"odd\""));
      CHECK(has(printed, inverts ? "0P:2 6 3;1P:3 7 7;" : "0P:2 1.5 3;1P:3 1 1;"));
    }
  });
}

TEST_CASE("the host is not asked for a space whose matrix is not used") {
  Host host;
  CHECK(host.run(1, 1, R"(point unused = transform("unknown", P); printf("done");)") == "0P:done");
  CHECK(chiaro_program_describe(host.program)->needs_count == 0);
}

TEST_CASE("rays, and messages about them") {
  at_each_width([](int lanes) {
    Host host;
    host.services.trace = [](const chiaro_call *call, const chiaro_trace_options *options,
                             const chiaro_ray *rays) {
      return answer(call, false, [&](int i, float point) {
        CHECK((rays[i].direction[1] == point && options->max_distance == point + 1 &&
               is(options->trace_set, "set")));
      });
    };
    host.services.trace_message = [](const chiaro_call *call, const chiaro_question *, void *answers) {
      return answer(call, false, [&](int i, float point) { static_cast<float *>(answers)[i] = point; });
    };
    CHECK(host.run(lanes, 4, R"(
      float d = 9; int hit = trace(P, vector(0, u, 0), "maxdist", u + 1, "traceset", "set");
      printf("%d%d", hit, getmessage("trace", "hitdist", d)); printf("%g", d);)") ==
          "0P:000P:91P:111P:12P:002P:93P:113P:3");
  });
}

TEST_CASE("the host's textures, with handles and problems") {
  at_each_width([](int lanes) {
    Host host;
    host.services.texture_handle = [](void *self, chiaro_string file) {
      return is(file, "known") ? self : nullptr;
    };
    host.services.texture = [](const chiaro_call *call, const chiaro_texture_options *options,
                               chiaro_lookup *lookups) {
      for (chiaro_lookup *lookup = lookups; lookup < lookups + call->count; lookup++) {
        lookup->channels[0] = options->missing ? options->missing[0]
                                               : lookup->point[0] + lookup->blur[1] + float(options->kind);
        lookup->channels[1] = is(options->wrap[1], "clamp");
        lookup->channels_dy[0] = options->has_derivatives;
        lookup->problem.text = options->handle || options->missing ? nullptr : "lost";
      }
    };
    host.services.texture_info = [](const chiaro_call *call, const chiaro_question *, void *handle,
                                    const float *, void *answers) {
      return handle ? answer(call, true, [&](int i, float) { static_cast<int *>(answers)[i] = 4; }) : 0;
    };
    const std::string printed = host.run(lanes, 2, R"(
      float alpha; string problem; int channels;
      float a = texture("known", u, v, "tblur", 0.5, "twrap", "clamp", "alpha", alpha);
      float b = texture3d("other", point(u), "errormessage", problem), c = environment("other", I);
      float d = texture("other", u, v, "missingcolor", color(7));
      int known = gettextureinfo("known", "channels", channels) + gettextureinfo("other", "channels", channels);
      printf("%g %g %g %g %s %g %g %d %d;", a, Dy(a), alpha, b, problem, c, d, known, channels);)");
    CHECK(printed == "0E:lost0P:0.5 1 1 1 lost 2 7 1 4;1P:1.5 1 1 2 lost 2 7 1 4;");
  });
}

TEST_CASE("without those, Chiaro reads the images") {
  const Scratch scratch;
  const std::string image =
      scratch.write("two.hdr", std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n") +
                                   "\x80\x80\x80\x81" + "\x80\x80\x80\x82");
  at_each_width([&](int lanes) {
    CHECK(Host().run(lanes, 2,
                     "printf(\"%.0f\", (float)texture(\"" + image +
                         R"(", 0.25 + u / 2, 0.5, "interp", "closest"));)") == "0P:11P:2");
  });
}

TEST_CASE("the host's point clouds, beside Chiaro's") {
  at_each_width([](int lanes) {
    Host host;
    host.services.cloud_search = [](const chiaro_call *, const chiaro_cloud_search *search) {
      search->indices[0] = int(search->center[0]) + 4;
      search->distances[0] = search->radius;
      return is(search->cloud, "own") ? 1 : -1;
    };
    host.services.cloud_get = [](const chiaro_call *, const chiaro_question *question, const int *indices,
                                 int count, void *answers) {
      for (int i = 0; i < count; i++) {
        static_cast<chiaro_string *>(answers)[i].text = indices[i] == 5 ? "five" : "other";
      }
      return is(question->object, "own") ? 1 : -1;
    };
    host.services.cloud_write = [](const chiaro_call *, chiaro_string, const float *,
                                   const chiaro_cloud_attribute *attributes, int count) {
      return int(count == 2 && static_cast<const float *>(attributes[0].data)[2] == 3 &&
                 is(*static_cast<const chiaro_string *>(attributes[1].data), "x"));
    };
    const std::string printed = host.run(lanes, 2, R"(
      float apart[2] = {0, 0}; string name[2];
      int count = pointcloud_search(u > 0 ? "own" : "absent.geo", point(u), 2, 2, "distance", apart, "name", name);
      printf("%d %g %s %d;", count, apart[0], name[0], pointcloud_write("own", P, "c", color(1, 2, 3), "s", "x"));)");
    CHECK(has(printed, "\"absent.geo\" cannot be opened"));
    CHECK(has(printed, "0P:0 0  1;1P:1 2 five 1;"));
  });
}

TEST_CASE("a service can shade with another context, but not with its own") {
  static Host *inner;
  Host other;
  inner = &other;
  other.run(1, 1, "printf(\"in\");");
  Host host;
  host.services.trace = [](const chiaro_call *call, const chiaro_trace_options *, const chiaro_ray *) {
    CHECK(has(outcome(static_cast<Host *>(call->host)->shade(), CHIARO_MISUSE), "already shading"));
    return unsigned(outcome(inner->shade()).empty());
  };
  CHECK(host.run(1, 1, "printf(\"%d\", trace(P, N));") == "0P:1");
  CHECK(other.printed == "0P:in0P:in");
  inner = nullptr;
}
